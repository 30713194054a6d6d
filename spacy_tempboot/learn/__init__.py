"""Learning from seeds and from labelled documents."""
