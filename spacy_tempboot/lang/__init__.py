"""Written knowledge of a language, as data in a folder named after its code."""
