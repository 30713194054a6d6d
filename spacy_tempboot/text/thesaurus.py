"""A distributional thesaurus (Lin 1998): built from a corpus, or read from Lin's own files."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from ..errors import TempbootError
from .pieces import Pieces

Thesaurus = dict[str, dict[str, float]]
"""For each lemma, the similar ones with their similarity, best first."""

OPEN_CLASSES = frozenset({"NOUN", "VERB", "ADJ"})
"""The parts of speech that the thesaurus covers."""
_OFFSETS = (-2, -1, 1, 2)
_LIN_ENTRY = re.compile(r'\("?(.+?)"? \(desc [\d.e+-]+\).*')
_LIN_NEIGHBOUR = re.compile(r'"?(.+?)"?\s+(\d*\.?\d+(?:e-?\d+)?)')


def count_contexts(
    texts: Iterable[Pieces], words: Sequence[str], contexts: Sequence[str]
) -> sparse.csr_array:
    """How often each word has each context lemma at each distance.

    The shape depends on the two lists alone, so the counts of shards add up and cannot outgrow it.
    """
    row_of = {word: row for row, word in enumerate(words)}
    column_of = {lemma: column for column, lemma in enumerate(contexts)}
    counts: Counter[tuple[int, int]] = Counter()
    for pieces in texts:
        tokens = pieces.annotation.tokens if pieces.annotation else []
        rows = [row_of.get(lemma) if pos in OPEN_CLASSES else None for _, _, lemma, pos in tokens]
        columns = [column_of.get(lemma) for _, _, lemma, _ in tokens]
        for number, offset in enumerate(_OFFSETS):
            pairs = zip(rows, columns[offset:]) if offset > 0 else zip(rows[-offset:], columns)
            counts.update(
                (row, column * len(_OFFSETS) + number)
                for row, column in pairs
                if row is not None and column is not None
            )
    places = np.array(list(counts), dtype=np.int64).reshape(-1, 2).T
    shape = (len(words), len(contexts) * len(_OFFSETS))
    return sparse.csr_array((list(counts.values()), tuple(places)), shape=shape, dtype=np.int64)


def build_thesaurus(counts: sparse.csr_array, words: Sequence[str], size: int) -> Thesaurus:
    """Each word's `size` nearest by Lin's measure: the share of two words' information that both have."""
    cells = counts.tocoo()
    expected = counts.sum(axis=1)[cells.row] * (counts.sum(axis=0)[cells.col] / max(counts.sum(), 1))
    information = np.maximum(np.log(cells.data / expected), 0)
    weights = sparse.csr_array((information, (cells.row, cells.col)), shape=counts.shape)
    weights.eliminate_zeros()
    present = weights.sign()
    totals = weights.sum(axis=1)
    thesaurus: Thesaurus = {}
    # In blocks, since the whole table of pairs would be quadratic in memory.
    for first in range(0, len(words), 256):
        block = slice(first, first + 256)
        shared = (weights[block] @ present.T + present[block] @ weights.T).toarray()
        similarities = (shared / np.maximum(totals[block, None] + totals, 1e-9)).round(4)
        for row, scores in enumerate(similarities, first):
            scores[row] = 0
            nearest = np.argsort(-scores, kind="stable")[:size]
            if similar := {words[other]: float(scores[other]) for other in nearest if scores[other]}:
                thesaurus[words[row]] = similar
    return thesaurus


def read_lin(folder: Path, words: Collection[str], size: int) -> Thesaurus:
    """The `size` nearest of these words, from simN.lsp, simV.lsp and simA.lsp."""
    paths = sorted(folder.glob("sim*.lsp"))
    if not paths:
        raise TempbootError(f"{folder}: no thesaurus files (simN.lsp, simV.lsp, simA.lsp) are there.")
    thesaurus: Thesaurus = {}
    for path in paths:
        for word, neighbour, similarity in _lin_pairs(path, words):
            if neighbour != word:
                similar = thesaurus.setdefault(word, {})
                similar[neighbour] = max(similarity, similar.get(neighbour, 0))
    return {
        word: dict(sorted(similar.items(), key=lambda pair: -pair[1])[:size])
        for word, similar in thesaurus.items()
    }


def _lin_pairs(path: Path, words: Collection[str]) -> Iterator[tuple[str, str, float]]:
    word = None
    # Every byte is valid Latin-1, so a wrong file is refused by its syntax, with a line number.
    with path.open(encoding="latin-1") as lines:
        for number, line in enumerate(map(str.strip, lines), 1):
            if line in ("", "))"):
                word = None
            elif word is None and (entry := _LIN_ENTRY.fullmatch(line)):
                word = entry[1].lower()
            elif word is not None and word not in words:
                continue
            elif word is not None and (pair := _LIN_NEIGHBOUR.fullmatch(line)):
                yield word, pair[1].lower(), float(pair[2])
            else:
                raise TempbootError(f"{path}, line {number}: this is not the format of Lin's thesaurus.")


def similarity_class(
    word: str, thesaurus: Mapping[str, Mapping[str, float]], size: int, share: float
) -> list[str]:
    """The word, and those of its `size` nearest that reach `share` of the nearest one's similarity."""
    similar = list(thesaurus.get(word, {}).items())[:size]
    return [word, *(other for other, score in similar if score >= share * similar[0][1])]
