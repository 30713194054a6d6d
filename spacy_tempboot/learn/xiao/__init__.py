"""Learning from labelled documents: the cascade of soft patterns and GRID, after Xiao et al. (2004)."""
