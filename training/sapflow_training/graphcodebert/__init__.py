"""GraphCodeBERT (Guo et al., ICLR 2021) and its heads."""
