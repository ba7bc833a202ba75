"""Files on disk, open buffers, the index over both, and its cache."""
