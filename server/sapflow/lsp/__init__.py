"""The Language Server Protocol front. Only this package imports pygls and lsprotocol."""
