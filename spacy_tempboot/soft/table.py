"""Candidate spans, and their features as hashes."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

import numpy as np

from ..text.spans import Extent
from .matched import MatchedText

if TYPE_CHECKING:
    from .scorer import Scorer


class Table(NamedTuple):
    """The candidates of one text. Each distinct feature is hashed once, and candidates refer to it."""

    extents: list[Extent]
    hashes: np.ndarray
    """In ascending order."""
    codes: np.ndarray
    """Indices into `hashes`: the features of the first candidate, then of the second, and so on."""
    lengths: np.ndarray
    """How many features each candidate has."""
    families: np.ndarray | None = None
    """The family number of each of `hashes`."""
    mentions: tuple[np.ndarray, np.ndarray] | None = None
    """For each candidate, a number for its text and one for its head word."""


class Source(Protocol):
    """Proposes candidates and names their features."""

    scorer_class: ClassVar[type["Scorer"]]

    @property
    def layers(self) -> tuple[str, ...]:
        """The annotation layers that it reads."""

    def describe(self, text: MatchedText, /) -> tuple[list[Extent], list[list[str]]]: ...

    def table(self, text: MatchedText, /, remember: bool = False) -> Table:
        """With `remember`, a source that is slow may keep the table for the next call."""

    def to_record(self) -> dict[str, Any]: ...


def hash_names(names: Iterable[str]) -> np.ndarray:
    """`feature_hash` of each name. spaCy's own function is several times as fast, which training needs."""
    from spacy.strings import hash_string  # type: ignore[attr-defined]

    return np.fromiter(map(hash_string, names), np.uint64)


def numbered(keys: Iterable[Hashable]) -> np.ndarray:
    """A number for each key, the same for equal ones, counting from 0."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)


def tabulate(extents: list[Extent], features: Sequence[Sequence[str]]) -> Table:
    hashes, codes = np.unique(hash_names(chain.from_iterable(features)), return_inverse=True)
    lengths = np.fromiter(map(len, features), np.int32)
    return Table(extents, hashes, codes.astype(np.min_scalar_type(len(hashes))), lengths)


def rows_of(hashes: np.ndarray, known: np.ndarray) -> np.ndarray:
    """Each hash's row in a model whose features are `known`. Row 0 is for every unknown feature."""
    if not len(known):
        return np.zeros(len(hashes), np.int32)
    places = np.minimum(np.searchsorted(known, hashes), len(known) - 1)
    return np.where(known[places] == hashes, places + 1, 0).astype(np.int32)
