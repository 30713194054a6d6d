"""The pattern language, rule files and the matcher."""
