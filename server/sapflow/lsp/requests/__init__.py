"""One file for each request: convert the position, call a feature, convert the result."""
