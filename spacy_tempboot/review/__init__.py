"""Seeing why a model tags what it does, and correcting it."""
