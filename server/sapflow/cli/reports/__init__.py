"""The formats of `sapflow clones`."""
