"""Keeping expressions whole. A part of a longer match means something else, and would get a wrong value."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from operator import itemgetter

from ...patterns.tagger import Match, Matches, Tagger, choose, surviving
from ...text.spans import PieceSpan
from ..examples import LabelledText

_LEAST_DIVISIONS = 3
_start = itemgetter(0)


def _parts(whole: Match, spans: Sequence[tuple], starts: list[int]) -> slice | None:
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
        if _parts(m, spans, starts) and m.rule.label == label and m.rule.id not in divisible
    ]
    if not broken:
        return spans
    spans, own = list(spans), {match[:2] for match in matches.tags if match.rank}
    for whole in sorted(surviving(broken, matches.vetoes), key=lambda match: match.start - match.end):
        parts = _parts(whole, spans, starts)
        if parts and all(span.label == label and span[:2] not in own for span in spans[parts]):
            score = max(span.score for span in spans[parts])
            spans[parts], starts[parts] = [PieceSpan(*whole[:2], label, whole.rule.id, score)], [whole.start]
    return spans


def divided_rules(tagger: Tagger, examples: Iterable[LabelledText], label: str) -> frozenset[str]:
    """The rules of whose matches the examples usually label only a part, as some conventions do."""
    divided: Counter[str] = Counter()
    whole: Counter[str] = Counter()
    for example in examples:
        spans = sorted(span for span in example.spans if span[2] == label)
        starts, extents = list(map(_start, spans)), {span[:2] for span in spans}
        matches = tagger.match(example.pieces)
        for match in choose(surviving(matches.tags, matches.vetoes)):
            divided[match.rule.id] += bool(_parts(match, spans, starts))
            whole[match.rule.id] += match[:2] in extents
    return frozenset(rule for rule, count in divided.items() if count >= max(_LEAST_DIVISIONS, whole[rule]))
