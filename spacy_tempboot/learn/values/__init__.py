"""What documents with labelled values teach: meanings, and the weights that choose among values."""
