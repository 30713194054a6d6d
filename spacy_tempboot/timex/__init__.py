"""TIMEX3 types and values: parsing an expression, and anchoring it in its document."""
