"""Expressions that count from an event, the names of events, and their dates."""
