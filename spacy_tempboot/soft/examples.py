"""Tagged texts, and what they say about each candidate."""

import re
from collections.abc import Container, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

import numpy as np

from ..lang.knowledge import written_knowledge
from ..patterns.elements import phrase_text
from ..patterns.tagger import edit_edges, resolve
from ..text.pieces import Pieces, split_phrase
from ..text.spans import Extent, PieceSpan
from .matched import SOFT, MatchedText
from .phrases.suggesters import MAX_CANDIDATE_PIECES


@cache
def _postmodifier(lang: str) -> re.Pattern[str]:
    words = map(phrase_text, written_knowledge(lang, "heads.txt").classes.get("after-head", ()))
    return re.compile("|".join([r"[,(\[]", *(f" {re.escape(word)} " for word in words)]))


@lru_cache(maxsize=50_000)
def head_word(phrase: str, lang: str = "en") -> str:
    """The word by which two mentions count as one filler: the last before any postmodifier."""
    core = _postmodifier(lang).split(" ".join(phrase.lower().split()))[0]
    return (re.findall(r"\w+", core) or [""])[-1]


@dataclass(frozen=True, eq=False)
class LabelledText:
    pieces: Pieces
    spans: Sequence[tuple[int, int, str]] = ()
    """Start, end and label, in pieces."""
    ignore: Sequence[Extent] = ()
    """Candidates that overlap these teach nothing."""
    weight: float = 1.0
    fillers: Mapping[str, Sequence[Sequence[str]]] = field(default_factory=dict)
    """For labels given without offsets, the names of each filler. `spans` then holds all their mentions."""
    lang: str = "en"

    def answer(self, start: int, end: int, label: str) -> Hashable:
        """What a span claims. Spans with equal answers count once."""
        return (
            head_word(self.pieces.surface(start, end), self.lang) if label in self.fillers else (start, end)
        )

    def ignores(self, start: int, end: int) -> bool:
        return any(first < end and start < last for first, last in self.ignore)

    def wanted(self, label: str) -> set[frozenset[Hashable]]:
        """For each thing to be found, the answers that find it."""
        if label in self.fillers:
            return {frozenset(head_word(name, self.lang) for name in names) for names in self.fillers[label]}
        return {frozenset([span[:2]]) for span in self.spans if span[2] == label}


def mentions(pieces: Pieces, fillers: Mapping[str, Sequence[Sequence[str]]]) -> list[tuple[int, int, str]]:
    """Every place where a filler's name occurs, in any letter case and across wrapped lines."""
    words = [piece.lower for piece in pieces.all()]

    def places(name: str) -> Iterator[Extent]:
        phrase = [piece.lower for piece in split_phrase(name)]
        for start, word in enumerate(words if phrase else ()):
            end = start + len(phrase)
            if word == phrase[0] and words[start:end] == phrase and pieces.can_span(start, end):
                yield start, end

    named = {(name, label) for label, entities in fillers.items() for names in entities for name in names}
    return sorted({(*place, label) for name, label in named for place in places(name)})


def targets(
    example: LabelledText, matched: MatchedText, extents: list[Extent], labels: Sequence[str]
) -> tuple[np.ndarray, np.ndarray]:
    """A row of truths for each candidate, with a column for each label, and each candidate's weight."""
    truths = np.zeros((len(extents), len(labels)), np.float32)
    weights = np.full(len(extents), example.weight, np.float32)
    rows = {extent: row for row, extent in enumerate(extents)}
    for start, end, label in example.spans:
        if label not in labels:
            continue
        if label in example.fillers:
            nearest = nearest_mention(example, rows, start, end, label)
            found = [rows[nearest]] if nearest else []
        else:
            found = _before_edits(matched, rows, start, end, label)
        truths[found, labels.index(label)] = 1
    if example.ignore:
        ignored = {position for extent in example.ignore for position in range(*extent)}
        weights[[row for extent, row in rows.items() if not ignored.isdisjoint(range(*extent))]] = 0
        weights[truths.any(axis=1)] = example.weight
    return truths / np.maximum(truths.sum(axis=1, keepdims=True), 1), weights


def nearest_mention(
    example: LabelledText, extents: Container[Extent], start: int, end: int, label: str
) -> Extent | None:
    """A filler's name need not be a candidate, as when it leaves out "the". Its head word will do."""
    if (start, end) in extents:
        return start, end
    head = example.answer(start, end, label)
    near = [
        (abs(first - start) + abs(last - end), first, last)
        for last in range(start + 1, end + 1)
        for first in range(max(start - MAX_CANDIDATE_PIECES, 1), last)
        if (first, last) in extents and example.answer(first, last, label) == head
    ]
    return min(near)[1:] if near else None


def _before_edits(
    matched: MatchedText, rows: dict[Extent, int], start: int, end: int, label: str
) -> list[int]:
    """The candidates that give a span: itself, or else those that `extend` and `trim` rules turn into it."""
    if (start, end) in rows:
        return [rows[start, end]]
    edits = [edit for edit in matched.matches.edits if edit.start <= end and start <= edit.end]
    if not edits:
        return []
    nearby = [match for match in matched.matches.tags if match.start < end and start < match.end]
    local = matched.matches._replace(tags=nearby, edits=edits)
    parts = resolve(local._replace(edits=[]))
    singles = [
        [PieceSpan(*extent, label, SOFT, 1.0)] for extent in rows if extent[0] < end and start < extent[1]
    ]
    for spans in (parts, *singles):
        if [span[:3] for span in edit_edges(spans, local)] == [(start, end, label)]:
            return [rows[span[:2]] for span in spans if span[:2] in rows]
    return []
