"""The soft model that judges the matches of rules."""
