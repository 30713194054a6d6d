"""The context of a span as units, and their substitutions (Xiao et al., section 3.1 and Table 1)."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ...text.cache import Memo
from ...text.pieces import BREAK
from ...text.spans import Extent
from .layout import Layout

LEFT, RIGHT = -1, 1
_MODIFIERS = ("ADJP", "ADVP")


class Unit(NamedTuple):
    start: int
    end: int
    tag: str
    """What Table 1 puts in its place. Empty for a modifier, which is deleted."""


class Units:
    """Cuts a text into entities, else chunks, else single pieces."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._edges: dict[int, dict[int, Unit]] = {LEFT: {}, RIGHT: {}}
        self._tags: dict[Extent, str] = {}
        self._steps: Memo[tuple[int, int], tuple[str, int]] = Memo(self._step)
        taken: set[int] = set()
        for start, end, tag in self._phrases():
            self._tags.setdefault((start, end), tag)
            if start < end and taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                self._edges[RIGHT][start] = self._edges[LEFT][end] = Unit(start, end, tag)

    def _phrases(self) -> Iterator[tuple[int, int, str]]:
        layout = self.layout
        for start, end in sorted(layout.class_matches, key=lambda extent: (extent[0] - extent[1], extent)):
            yield start, end, f"NP_{layout.class_matches[start, end][0].upper()}"
        for (start, end), label in layout.entities.items():
            yield start, end, f"NP_{label}"
        for (start, end), (kind, head) in layout.chunks.items():
            if kind != "PP":
                yield start, end, "" if kind in _MODIFIERS else f"{kind}_{head}"

    def outwards(self, edge: int, side: int) -> Iterator[Unit]:
        """The units from the boundary before the piece `edge`, to the start or end of the text."""
        forms, whole = self.layout.forms, self._edges[side]
        while 0 < edge < len(forms):
            piece = edge - (side == LEFT)
            unit = whole.get(edge) or Unit(piece, piece + 1, forms[piece])
            yield unit
            edge = unit.start if side == LEFT else unit.end

    def substituted(self, edge: int, side: int, window: int) -> tuple[list[str], int]:
        """The tags of the nearest units, outwards, and the boundary beyond them."""
        tags = []
        for _ in range(window):
            tag, edge = self._steps[edge, side]
            tags.append(tag)
        return tags, edge

    def _step(self, key: tuple[int, int]) -> tuple[str, int]:
        """The next tag from a boundary, and the boundary after it."""
        edge, side = key
        units = list(islice((unit for unit in self.outwards(edge, side) if unit.tag), 2))
        if not units:
            return BREAK, edge
        # A preposition is one unit with its noun phrase, unless that is the slot itself or an entity.
        joined = len(units) > 1 and self._is_prepositional(*units[::side])
        return "PP" if joined else units[0].tag, units[joined].start if side == LEFT else units[joined].end

    def _is_prepositional(self, first: Unit, second: Unit) -> bool:
        chunks = self.layout.chunks
        preposition, phrase = chunks.get(first[:2]), chunks.get(second[:2])
        return bool(preposition and phrase and preposition[0] == "PP" and second.tag == f"NP_{phrase[1]}")

    def filler(self, start: int, end: int) -> str:
        """The tag of a slot's own content. What is no entity or chunk goes by its shapes."""
        return self._tags.get((start, end)) or " ".join(self.layout.shapes[start:end])
