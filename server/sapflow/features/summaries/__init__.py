"""What the summariser's output is used for: sentences, doc comments and names."""
