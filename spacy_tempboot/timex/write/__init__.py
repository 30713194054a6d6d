"""Writing: the fields of a record, from the chosen candidate and its rivals."""
