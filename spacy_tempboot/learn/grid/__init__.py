"""GRID: inducing hard rules from tagged spans (Xiao et al., section 3.3)."""
