"""Linking: how the expressions of a text complete each other. It knows nothing of their values."""
