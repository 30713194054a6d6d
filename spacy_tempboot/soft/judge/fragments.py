"""Keeping expressions whole. A part of a longer match means something else, and would get a wrong value."""

from bisect import bisect_left
from collections.abc import Container, Sequence
from operator import itemgetter

from ...patterns.tagger import Match, Matches, surviving
from ...text.spans import PieceSpan

_start = itemgetter(0)


def parts_in(whole: Match, spans: Sequence[tuple], starts: list[int]) -> slice | None:
    """The spans, which are in text order, inside a match. None if one is all of it, or reaches beyond it."""
    start, end, _, _ = whole
    first = bisect_left(starts, start)
    if first == len(starts) or starts[first] >= end or (starts[first] == start and spans[first][1] >= end):
        return None
    last = bisect_left(starts, end, first)
    return None if spans[last - 1][1] > end or (first and spans[first - 1][1] > start) else slice(first, last)


def made_whole(
    spans: list[PieceSpan], matches: Matches, label: str, divisible: Container[str]
) -> list[PieceSpan]:
    """The spans, with each `tag` match in place of its fragments. The user's own spans stay as they are."""
    starts = list(map(_start, spans))
    broken = [
        m
        for m in matches.tags
        if parts_in(m, spans, starts) and m.rule.label == label and m.rule.id not in divisible
    ]
    if not broken:
        return spans
    spans, own = list(spans), {match[:2] for match in matches.tags if match.rank}
    for whole in sorted(surviving(broken, matches.vetoes), key=lambda match: match.start - match.end):
        parts = parts_in(whole, spans, starts)
        if parts and all(span.label == label and span[:2] not in own for span in spans[parts]):
            score = max(span.score for span in spans[parts])
            spans[parts], starts[parts] = [PieceSpan(*whole[:2], label, whole.rule.id, score)], [whole.start]
    return spans
