"""Trains GraphCodeBERT and TreeBERT on the encodings that the server uses."""
