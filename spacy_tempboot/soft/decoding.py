"""How the spans of a soft model combine with those of the hard rules."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from ..patterns.tagger import (
    Match,
    Matches,
    as_found,
    choose,
    edit_edges,
    resolve,
    surviving,
    without_overlap,
)
from ..text.spans import PieceSpan
from .matched import MatchedText


class Decider(ABC):
    """What tagging asks of a scorer."""

    labels: tuple[str, ...]
    judged: frozenset[str]

    @property
    def layers(self) -> tuple[str, ...]:
        """The annotation layers that its features need."""
        return ()

    @abstractmethod
    def accepted(self, text: MatchedText) -> list[PieceSpan]:
        """The candidates that are likely enough and that no veto forbids, the best first. Some overlap."""

    def unbeaten(self, standing: list[Match], accepted: list[PieceSpan]) -> list[Match]:
        """Return the firm rule matches that take priority over this scorer's spans."""
        return standing

    def mended(self, spans: list[PieceSpan], matches: Matches) -> list[PieceSpan]:
        """Post-process the final spans, which are in text order and do not overlap."""
        return spans


def decode(deciders: Sequence[Decider], text: MatchedText) -> list[PieceSpan]:
    matches = text.matches
    if not deciders:
        return resolve(matches)
    if len(deciders) == 1:
        return _decode(deciders[0], text, matches.tags)
    spans: list[PieceSpan] = []
    for decider in deciders:
        # Rules for a label that no decider has go with the first.
        others = {label for each in deciders for label in each.labels}.difference(decider.labels)
        tags = [match for match in matches.tags if match.rule.label not in others]
        found = _decode(decider, text, tags)
        spans += [span for span in found if span.label in decider.labels or decider is deciders[0]]
    return sorted(spans)


def _places(matches: list[Match]) -> set[tuple[int, int, str]]:
    return {(match.start, match.end, match.rule.label) for match in matches}


def _decode(decider: Decider, text: MatchedText, tags: list[Match]) -> list[PieceSpan]:
    matches, judged = text.matches, decider.judged
    spans = decider.accepted(text)
    if matches.disabled:
        off = _places(matches.disabled) - _places(tags)
        spans = [span for span in spans if span[:3] not in off]
    surviving_tags = surviving(tags, matches.vetoes)
    if firm := [match for match in surviving_tags if match[3] or match[2].id not in judged]:
        # What the rules alone would choose stands. A firm match that lost to a judged one fills gaps.
        standing = [match for match in choose(surviving_tags) if match[3] or match[2].id not in judged]
        unbeaten = decider.unbeaten(standing, spans)
        spares = choose(firm) if len(unbeaten) < len(firm) else []
        spans = [*map(as_found, unbeaten), *spans, *map(as_found, spares)]
    return edit_edges(decider.mended(without_overlap(spans), matches), matches)
