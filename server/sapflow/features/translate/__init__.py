"""Java and C# translation: rules for what they know, and the model's checked proposals for the gaps."""
