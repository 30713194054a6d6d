"""Soft patterns: candidate spans, their features, and the models that score them."""
