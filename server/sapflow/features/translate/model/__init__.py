"""Translation by the model, and the check that its output must pass."""
