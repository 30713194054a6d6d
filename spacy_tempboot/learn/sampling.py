"""A part of a corpus, for passes whose time and memory must not follow its size."""

from math import ceil

from ..runs.shards import Corpus, Shard


def spread_shards(corpus: Corpus, words: int) -> list[Shard]:
    """Shards from all over the corpus, with about this many words."""
    size = len(corpus.shards)
    wanted = min(size, max(1, ceil(size * words / max(corpus.words, 1))))
    return [corpus.shards[number * size // wanted] for number in range(wanted)]
