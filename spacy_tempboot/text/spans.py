"""Stretches of a text. Rules and models count in pieces; documents and their readers count in characters."""

from collections.abc import Callable
from functools import partial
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


# From one tuple of the fields. These are three times as fast as calling the classes, which runs Python code.
new_piece_span: Callable[[tuple[int, int, str, str, float]], PieceSpan] = partial(tuple.__new__, PieceSpan)
new_char_span: Callable[[tuple[int, int, str, str, float]], CharSpan] = partial(tuple.__new__, CharSpan)
