"""Text, trees, functions and data flow. Nothing here does I/O."""
