"""Passes over a corpus: shards, executors, the cache and checkpoints."""
