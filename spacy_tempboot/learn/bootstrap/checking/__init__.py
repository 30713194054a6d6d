"""The steps that end a run: they check the rules against raw text, and find what they miss."""
