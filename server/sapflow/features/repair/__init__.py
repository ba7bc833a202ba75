"""Suggests a fix for a Java method. What the model proposes is checked, and laid out like the code around it."""
