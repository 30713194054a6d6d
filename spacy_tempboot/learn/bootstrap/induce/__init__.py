"""The default steps: generalise the seeds, then induce classes, patterns, boundaries and vetoes."""
