"""The default steps of learning from seeds: classes, paths and vetoes, and the checks that end a run."""
