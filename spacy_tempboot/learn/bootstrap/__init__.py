"""The loop that learns rules from seeds and raw text."""
