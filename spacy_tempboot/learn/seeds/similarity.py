"""How alike two words are, going by their neighbours in the corpus and by word vectors if there are any."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
from scipy import sparse
from spacy.vocab import Vocab

from ...runs.shards import Corpus, Shard
from .sightings import SYMBOLS
from .vocabulary import Vocabulary

_NEIGHBOURS = 2000
"""The most frequent symbols are told apart as neighbours, and the rest count as one."""
_PAIRED_NEIGHBOURS = 300
_SINGLES, _PAIRS = _NEIGHBOURS + 1, (_PAIRED_NEIGHBOURS + 1) ** 2
_MIN_CONTEXT_COUNT = 10
_MOST_CELLS = 1_500_000
_SHRINKAGE = 10.0
"""Added to a word's length, so that a word seen in two or three contexts is close to nothing."""
_NEUTRAL_COSINE = 0.6
_VECTOR_WEIGHT = 0.8


class Similarity:
    def __init__(self, corpus: Corpus, vocabulary: Vocabulary, vocab: Vocab) -> None:
        self.words = list(vocabulary.counts)
        self.row = {word: row for row, word in enumerate(self.words)}
        counts = _count_contexts([], self.row)
        for more in corpus.map(_count_shard, self.row, description="Comparing words"):
            counts = _pruned(counts + more)
        self._profiles = profiles(counts)
        self._by_context = self._profiles.T.tocsr()
        self._vectors = _unit_vectors(self.words, vocab) if vocab.vectors.shape[0] else None

    def to_all(self, words: Sequence[str]) -> np.ndarray:
        """For each of these words, its similarity to each of `self.words`."""
        rows = [self.row[word] for word in words]
        scores = (self._profiles[rows] @ self._by_context).toarray()
        if self._vectors is not None:
            # Vectors only strengthen or weaken what the corpus shows: alone, they join all words of a topic.
            cosines = self._vectors[rows] @ self._vectors.T
            scores *= np.where(cosines == 0, 1, 1 + _VECTOR_WEIGHT * (cosines - _NEUTRAL_COSINE))
        # Rounding keeps the order of near ties the same on every machine.
        return scores.round(4)


def profiles(counts: sparse.csr_array) -> sparse.csr_array:
    """Each word's contexts, weighted by positive mutual information times log count, at about unit length."""
    cells = counts.tocoo()
    per_word, per_context = counts.sum(axis=1), counts.sum(axis=0)
    information = np.log(cells.data * float(counts.sum()) / per_word[cells.row] / per_context[cells.col])
    weights = (
        np.maximum(information, 0) * np.log1p(cells.data) * (per_context[cells.col] >= _MIN_CONTEXT_COUNT)
    )
    lengths = np.sqrt(np.bincount(cells.row, weights**2, counts.shape[0]) + _SHRINKAGE**2)
    scaled = sparse.csr_array((weights / lengths[cells.row], (cells.row, cells.col)), shape=counts.shape)
    scaled.eliminate_zeros()
    return scaled


def _unit_vectors(words: Sequence[str], vocab: Vocab) -> np.ndarray:
    vectors = np.zeros((len(words), vocab.vectors.shape[1]), np.float32)
    for row, word in enumerate(words):
        vectors[row] = vocab.get_vector(word if vocab.has_vector(word) else word.title())
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def _pruned(counts: sparse.csr_array) -> sparse.csr_array:
    """Past a fixed size, the rarest cells go."""
    if counts.nnz > _MOST_CELLS:
        counts.data[counts.data <= np.quantile(counts.data, 0.25)] = 0
        counts.eliminate_zeros()
    return counts


def _count_shard(shard: Shard, row: dict[str, int]) -> sparse.csr_array:
    symbols = [symbol for pieces in shard.texts() for symbol in map(SYMBOLS.__getitem__, pieces.spaced)]
    return _count_contexts(symbols, row)


def _count_contexts(symbols: list[str], row: dict[str, int]) -> sparse.csr_array:
    """The contexts of a word are the symbol and the pair of symbols on either side of it."""
    rare = len(row) + _SINGLES
    ids = np.array([rare, rare, *map(row.get, symbols, repeat(rare)), rare, rare], np.int32)
    single, paired = np.minimum(ids, _NEIGHBOURS), np.minimum(ids, _PAIRED_NEIGHBOURS)
    pairs = paired[:-1] * (_PAIRED_NEIGHBOURS + 1) + paired[1:]
    known = ids[2:-2] < len(row)
    contexts = [
        single[1:-3],
        _SINGLES + single[3:-1],
        2 * _SINGLES + pairs[:-3],
        2 * _SINGLES + _PAIRS + pairs[3:],
    ]
    columns = np.concatenate([context[known] for context in contexts])
    cells = (np.ones(len(columns), np.int32), (np.tile(ids[2:-2][known], len(contexts)), columns))
    return sparse.csr_array(cells, shape=(len(row), 2 * _SINGLES + 2 * _PAIRS))
