"""The tempboot program, one file per command."""
