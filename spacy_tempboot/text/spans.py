"""Stretches of a text. Rules and models count in pieces; documents and their readers count in characters."""

from typing import NamedTuple

Extent = tuple[int, int]
"""The start and the end of some pieces."""


class PieceSpan(NamedTuple):
    start: int
    end: int
    label: str
    rule: str
    """The id of the rule that gave it, or "soft"."""
    score: float


class CharSpan(NamedTuple):
    """A `PieceSpan` with the offsets of its characters."""

    start: int
    end: int
    label: str
    rule: str
    score: float
