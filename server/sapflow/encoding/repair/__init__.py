"""What the repair model reads: a Java method's tokens, abstracted as in Bugs2Fix, and exact clues about each."""
