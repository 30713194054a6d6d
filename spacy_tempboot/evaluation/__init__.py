"""Scoring predictions, and choosing seeds from labelled documents."""
