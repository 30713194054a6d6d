"""The judge's candidates, and how each stands to those that it overlaps."""

from collections.abc import Iterator

from ...patterns.rules import TAG
from ...patterns.tagger import Match, Matches, surviving

Overlaps = tuple[str, str, bool, bool, bool, bool]
"""A match's rule id and action, and whether a `tag` match holds it, some match reaches further left, some
further right, and it holds a `tag` match."""


def candidates(matches: Matches, label: str) -> list[Match]:
    """One surviving match for each extent, a `tag` before a `maybe`. A match comes after all that hold it."""
    survivors = surviving(matches.tags + matches.maybes, matches.vetoes)
    leading = {(match[0], -match[1]): match for match in reversed(survivors) if match[2].label == label}
    return list(map(leading.__getitem__, sorted(leading)))


def with_overlaps(ordered: list[Match], settled: list[int]) -> Iterator[tuple[Match, Overlaps]]:
    """Leaves out the matches that end by `settled[0]`, which the caller may raise as it goes."""
    size = len(ordered)
    furthest = furthest_tag = furthest_earlier = latest_start = 0
    for index, match in enumerate(ordered, 1):
        start, end, rule, _ = match
        if start != latest_start:
            furthest_earlier, latest_start = furthest, start
        if end <= settled[0]:
            continue
        holds, right = False, furthest > end
        while index < size and not (holds and right) and (other := ordered[index])[0] < end:
            if other[1] > end:
                right = True
            elif other[2].action == TAG:
                holds = True
            index += 1
        yield match, (rule.id, rule.action, furthest_tag >= end, furthest_earlier > start, right, holds)
        if end > furthest:
            furthest = end
        if end > furthest_tag and rule.action == TAG:
            furthest_tag = end
