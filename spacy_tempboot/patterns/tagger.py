"""Applying a rule set: from all its matches to spans that do not overlap."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from ..text.cache import Memo
from ..text.pieces import Pieces
from ..text.spans import PieceSpan, new_piece_span
from .matcher import Matcher
from .rules import ALSO, EXTEND, MAYBE, TAG, TRIM, VETO, Rule, RuleSet
from .stored_states import StateTable


class Match(NamedTuple):
    """A rule's match, in pieces."""

    start: int
    end: int
    rule: Rule
    rank: int = 0
    """0 for a learned rule. The user's rules count up from 1, and a higher rank wins."""


# Three times as fast as calling the class, which runs Python code.
_new_match = partial(tuple.__new__, Match)


Spanning = TypeVar("Spanning", Match, PieceSpan)


class Matches(NamedTuple):
    """What the rules say about a text. Of equal extent, action and label, only the leading rule is listed."""

    tags: list[Match]
    maybes: list[Match]
    vetoes: list[Match]
    edits: list[Match]
    disabled: list[Match]


_LISTS = {TAG: 0, ALSO: 0, MAYBE: 1, VETO: 2, EXTEND: 3, TRIM: 3}
_DISABLED = 4


class Tagger:
    def __init__(self, rule_set: RuleSet, stored: StateTable | None = None) -> None:
        self.rule_set = rule_set
        own = enumerate(rule_set.corrections.rules, 1)
        self._ranked = [(rule, 0 if rule.action == ALSO else rank) for rank, rule in own][::-1]
        self._ranked += [(rule, 0) for rule in rule_set.rules]
        with_meaning = [(rule.id, place) for place, (rule, _) in enumerate(self._ranked) if rule.meaning]
        self._places = dict(reversed(with_meaning))
        self._disabled = set(rule_set.corrections.disabled)
        self.matcher = Matcher(
            [rule.pattern for rule, _ in self._ranked], rule_set.corrected_classes(), stored
        )
        self._leading: Memo[tuple[int, ...], list[tuple[int, Rule, int]]] = Memo(self._leading_rules)

    def __reduce__(self) -> tuple[type, tuple[RuleSet]]:
        return Tagger, (self.rule_set,)

    def _leading_rules(self, numbers: tuple[int, ...]) -> list[tuple[int, Rule, int]]:
        leading: dict[tuple[int, str, str], tuple[int, Rule, int]] = {}
        ranked = map(self._ranked.__getitem__, numbers)
        for rule, rank in sorted(ranked, key=lambda pair: (-pair[1], not pair[0].meaning)):
            place = _DISABLED if rule.id in self._disabled else _LISTS[rule.action]
            leading.setdefault((place, rule.action, rule.label), (place, rule, rank))
        return list(leading.values())

    def match(self, pieces: Pieces) -> Matches:
        """All matches, before vetoes."""
        matches = Matches([], [], [], [], [])
        meaningful = False
        for start, end, numbers in self.matcher(pieces):
            for place, rule, rank in self._leading[numbers]:
                matches[place].append(_new_match((start, end, rule, rank)))
                if rule.meaning:
                    meaningful = True
        if meaningful:
            # Of two matches of the same pieces the first leads, and only its rule's meaning applies.
            for found in (matches.tags, matches.maybes):
                found.sort(key=lambda match: self._places.get(match[2].id, len(self._ranked)))
        return matches

    def __call__(self, pieces: Pieces) -> list[PieceSpan]:
        """The spans of the rules alone, in pieces."""
        return resolve(self.match(pieces))


def resolve(matches: Matches) -> list[PieceSpan]:
    chosen = choose(surviving(matches.tags, matches.vetoes))
    return edit_edges([as_found(match) for match in chosen], matches)


def as_found(match: Match) -> PieceSpan:
    start, end, rule, _ = match
    return new_piece_span((start, end, rule.label, rule.id, float(rule.stats.get("precision", 1.0))))


class Vetoes:
    """The veto matches of a text, indexed by piece."""

    def __init__(self, vetoes: Iterable[Match]) -> None:
        self.at: dict[int, list[Match]] = {}
        for veto in vetoes:
            for position in range(veto.start, veto.end):
                self.at.setdefault(position, []).append(veto)

    def against(self, start: int, end: int, label: str, rank: int = 0) -> Match | None:
        """A veto that forbids this span, if there is one."""
        if start in self.at or end - 1 in self.at:
            for veto in self.at.get(start, []) + self.at.get(end - 1, []):
                holds_more = start <= veto.start and veto.end <= end and end - start > veto.end - veto.start
                if not holds_more and veto.rank >= rank and veto.rule.label == label:
                    return veto
        return None


def surviving(matches: list[Match], vetoes: list[Match]) -> list[Match]:
    if not vetoes or not matches:
        return matches
    index = Vetoes(vetoes)
    at, against = index.at, index.against
    return [
        match
        for match in matches
        if (match[0] not in at and match[1] - 1 not in at)
        or not against(*match[:2], match.rule.label, match.rank)
    ]


def choose(matches: list[Match]) -> list[Match]:
    """Matches that do not overlap, in text order: the user's first, then the longest, then the leftmost."""
    return without_overlap(sorted(matches, key=lambda m: (not m[3], m[0] - m[1], -m[3], m[0])))


def without_overlap(spans: Iterable[Spanning]) -> list[Spanning]:
    """Each span that overlaps none kept before it, in text order."""
    taken: set[int] = set()
    kept = []
    for span in spans:
        extent = range(span[0], span[1])
        if taken.isdisjoint(extent):
            taken.update(extent)
            kept.append(span)
    # No two start at the same piece, so the starts alone decide the order.
    return sorted(kept)


def edit_edges(spans: list[PieceSpan], matches: Matches) -> list[PieceSpan]:
    """Apply the `trim` and `extend` rules to spans in text order. The user's `tag` rules keep their edges."""
    if not matches.edits or not spans:
        return spans
    fixed = {match.rule.id for match in matches.tags if match.rank}
    edits = sorted(
        matches.edits, key=lambda edit: (edit.rank > 0, edit.rule.action != TRIM, edit.start, -edit.end)
    )
    starting = {span.start: span for span in spans}
    ending = {span.end: span for span in spans}
    covered = {position for span in spans for position in range(span.start, span.end)}

    def editable(span: PieceSpan | None, edit: Match) -> PieceSpan | None:
        return (
            span if span and span.label == edit.rule.label and (edit.rank or span.rule not in fixed) else None
        )

    def replace(old: list[PieceSpan], start: int, end: int) -> None:
        for span in old:
            del starting[span.start], ending[span.end]
            covered.difference_update(range(span.start, span.end))
        starting[start] = ending[end] = old[0]._replace(start=start, end=end)
        covered.update(range(start, end))

    for edit in edits:
        if edit.rule.action == TRIM:
            if (span := editable(starting.get(edit.start), edit)) and edit.end < span.end:
                replace([span], edit.end, span.end)
            elif (span := editable(ending.get(edit.end), edit)) and span.start < edit.start:
                replace([span], span.start, edit.start)
        elif covered.isdisjoint(range(edit.start, edit.end)):
            # A prefix describes the span on the left, and a postfix the span on the right.
            pattern = edit.rule.pattern
            left = editable(ending.get(edit.start), edit) if pattern.prefix or not pattern.postfix else None
            right = editable(starting.get(edit.end), edit) if pattern.postfix or not pattern.prefix else None
            if left or right:
                replace(
                    [s for s in (left, right) if s],
                    left.start if left else edit.start,
                    right.end if right else edit.end,
                )
    return sorted(starting.values())
