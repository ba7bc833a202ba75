"""Model inputs as NumPy arrays, shared by training and serving."""
