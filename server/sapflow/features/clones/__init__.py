"""Copied functions."""
