"""What the words of one expression mean."""
