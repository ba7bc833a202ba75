"""TreeBERT (Jiang et al., UAI 2021) and its heads."""
