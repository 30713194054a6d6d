"""`tempboot serve`: a page for seeing and fixing, and JSON calls."""
