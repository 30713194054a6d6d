"""Bringing a model that holds the English grammar of format 1 onto the current grammar."""
