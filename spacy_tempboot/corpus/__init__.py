"""Reading and writing documents, and passes over a corpus."""
