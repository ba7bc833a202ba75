"""Java and C# translation: rules for declarations, the model for code, and a check after it."""
