"""Mending a mistake by example, and keeping the example as a test."""
