"""Finding code by what it does, by its name, or by other code."""
