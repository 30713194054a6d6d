"""Tagging a text without spaCy. The components wrap what is here."""
