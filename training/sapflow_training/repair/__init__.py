"""GraphCodeBERT's code refinement: Bugs2Fix, injected bugs, and the model that mends both."""
