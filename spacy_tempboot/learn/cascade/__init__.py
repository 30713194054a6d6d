"""Learning from labelled documents with soft patterns and hard rules in turn (Xiao et al.)."""
