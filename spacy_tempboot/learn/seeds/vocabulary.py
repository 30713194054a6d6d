"""How often each symbol occurs in the corpus."""

from collections import Counter
from dataclasses import dataclass

from ...runs.shards import Corpus, Shard
from .sightings import SYMBOLS

MIN_DOCUMENTS = 3
"""A word enters a rule only if this many documents have it, so a model holds no names or other rare words."""
FEW_DOCUMENTS = 10
_MIN_COUNT_IN_FEW = 5
_MOST_COUNTED = 150_000
_MOST_KEPT = 30_000


@dataclass(frozen=True)
class Vocabulary:
    counts: dict[str, int]
    """The symbols that are common enough to be learned, the most frequent first."""
    total: int
    words: dict[str, int]
    """The rare words too. They show how words inflect, and never enter a rule."""

    @classmethod
    def of(cls, corpus: Corpus) -> "Vocabulary":
        counts: Counter[str] = Counter()
        documents: Counter[str] = Counter()
        total = 0
        for shard_counts, shard_documents in corpus.map(_count_shard, description="Counting words"):
            counts.update(shard_counts)
            documents.update(shard_documents)
            total += shard_counts.total()
            if len(counts) > _MOST_COUNTED:
                counts = Counter(dict(counts.most_common(_MOST_COUNTED // 2)))
                documents = Counter({symbol: documents[symbol] for symbol in counts})
        few = corpus.documents < FEW_DOCUMENTS
        common = [
            (symbol, count)
            for symbol, count in counts.most_common()
            if (count >= _MIN_COUNT_IN_FEW if few else documents[symbol] >= MIN_DOCUMENTS)
        ]
        words = {symbol: count for symbol, count in counts.items() if symbol[0].isalpha()}
        return cls(dict(common[:_MOST_KEPT]), total, words)


def _count_shard(shard: Shard) -> tuple[Counter[str], Counter[str]]:
    counts: Counter[str] = Counter()
    documents: Counter[str] = Counter()
    for pieces in shard.texts():
        symbols = list(map(SYMBOLS.__getitem__, pieces.spaced))
        counts.update(symbols)
        documents.update(set(symbols))
    return counts, documents
