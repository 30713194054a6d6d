"""The one window of time that a typed phrase names."""
