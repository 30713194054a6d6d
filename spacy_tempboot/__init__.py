"""Find time expressions with spaCy, and learn new ones from a few examples and raw text."""
