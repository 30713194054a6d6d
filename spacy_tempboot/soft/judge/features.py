"""Rule matches as candidates. This is the path that the bundled model takes, so it is built for speed."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import repeat
from math import inf
from typing import NamedTuple

from spacy.strings import hash_string  # type: ignore[attr-defined]

from ...patterns.keys import Lexicon
from ...patterns.rules import TAG
from ...patterns.tagger import Match, Matches, Tagger, surviving
from ...text.cache import Memo
from ...text.pieces import PIECES
from ...text.shapes import BUILT_IN_CLASSES, letter_case
from ...text.spans import Extent
from ..table import MatchedText

LONGEST_TAG = "longest match of a tag rule"
_CASES = ("lower", "capitalised", "upper")
_NUMBER_KINDS = ("year", "clock", "numeric-date", "day", "digits", "numeral")
_LEAST_MEMBERS = 4
_SLOTS = ("-2", "-1", "+1", "+2")

Overlaps = tuple[str, str, bool, bool, bool, bool]
"""A match's rule id and action, and whether a `tag` match holds it, some match reaches further left, some
further right, and it holds a `tag` match."""


def rule_feature(rule_id: str) -> str:
    return f"rule {rule_id}"


class _Word(NamedTuple):
    form: str
    kind: str
    """Its narrowest class, or else its form."""
    case: str
    marks: tuple[str, ...]
    """Its form and all its classes."""


class _Names:
    """The feature names of a match, in groups that each depend on little, so their sums can be cached."""

    def __init__(self, tagger: Tagger) -> None:
        self._lexicon: Lexicon = tagger.matcher.lexicon
        # A class of two or three members says little more than the word itself.
        self._sizes = {
            name: len(members) if len(members) >= _LEAST_MEMBERS else inf
            for name, members in tagger.rule_set.classes.items()
        }
        self.words: Memo[str, _Word] = Memo(self._word)

    def _word(self, spaced: str) -> _Word:
        # Most neighbours of a match are plain words, which need no describing.
        text = spaced[1:]
        if spaced[:1] == " " and text.isascii() and text.isalpha():
            form = text.lower()
            if not self._lexicon.lists(form):
                return _Word(form, form, case := letter_case(text), (form, f"<{case}>"))
        piece = PIECES[spaced]
        shapes = piece.shapes
        case = next((case for case in _CASES if case in shapes), "other")
        layout = [f"<{shape}>" for shape in ("glued", "line-start") if shape in shapes]
        if piece.form.isalpha() and not self._lexicon.lists(piece.form):
            return _Word(piece.form, piece.form, case, (piece.form, f"<{case}>", *layout))
        listed = [name for name in self._lexicon.classes(piece) if name not in BUILT_IN_CLASSES]
        numbers = [name for name in _NUMBER_KINDS if name in shapes]
        kind = numbers[0] if numbers else min(listed, key=lambda name: self._sizes.get(name, inf), default="")
        marks = (piece.form, *(f"<{name}>" for name in (case, *(numbers or listed))), *layout)
        return _Word(piece.form, f"<{kind}>" if kind else piece.form, case, marks)

    def inside(self, key: tuple[str, ...]) -> list[str]:
        """For a rule's id followed by the pieces that it matched."""
        rule, *spaced = key
        words = [self.words[piece] for piece in spaced]
        first, last = words[0], words[-1]
        forms = " ".join([word.form for word in words])
        return [
            f"text {forms}",
            f"text {forms}, {first.case}",
            f"classes {' '.join([word.kind for word in words])}",
            f"length {min(len(words), 6)}",
            f"rule {rule}, {first.case}",
            f"rule {rule}, first {first.form}",
            f"rule {rule}, last {last.form}",
            *[f"first {mark}" for mark in first.marks],
            *[f"last {mark}" for mark in last.marks],
            *[f"holds {word.form}" for word in words],
        ]

    def slot(self, name: str) -> Callable[[str], list[str]]:
        return lambda spaced: [f"{name} {mark}" for mark in self.words[spaced].marks]

    @staticmethod
    def overlaps(key: Overlaps) -> list[str]:
        rule, action, held, left, right, holds = key
        reach = f"longer match: {('none', 'left', 'right', 'both sides')[left + 2 * right]}"
        names = [rule_feature(rule), f"rule {rule}, {reach}", f"{action} rule, {reach}"]
        if held:
            names.append(f"{action} rule inside a tag match")
        elif action == TAG:
            names.append(LONGEST_TAG)
        if holds:
            names.append(f"{action} rule around a tag match")
        return names

    def pairs(self, spaced: list[str], start: int, end: int, overlaps: Overlaps) -> list[str]:
        """Features of two pieces at once. They recur too seldom for a cache to pay."""
        words = self.words
        first, last = words[spaced[start]], words[spaced[end - 1]]
        before, after = words[spaced[start - 1]], words[spaced[end]]
        rule, _, _, left, right, _ = overlaps
        return [
            f"{before.form} [{first.kind}",
            f"{last.kind}] {after.form}",
            f"{last.form}] <{after.case}>",
            f"rule {rule}, -1 {before.form}",
            f"rule {rule}, +1 {after.form}",
            f"longer match takes -1 {before.form}"
            if left
            else f"{words[spaced[start - 2]].form} {before.form} [",
            f"longer match takes +1 {after.form}"
            if right
            else f"] {after.form} {words[spaced[min(end + 1, len(spaced) - 1)]].kind}",
        ]


_names_for = lru_cache(maxsize=2)(_Names)


def _with_overlaps(matches: Matches, label: str) -> Iterator[tuple[Match, Overlaps]]:
    """One surviving match for each extent, a `tag` before a `maybe`, with how it stands to the others."""
    leading: dict[Extent, Match] = {}
    for match in reversed(surviving(matches.tags + matches.maybes, matches.vetoes)):
        if match.rule.label == label:
            leading[match.start, -match.end] = match
    ordered = [leading[key] for key in sorted(leading)]
    # In this order, whatever holds a match comes before it.
    size = len(ordered)
    furthest = furthest_tag = furthest_earlier = latest_start = 0
    for index, match in enumerate(ordered, 1):
        start, end, rule, _ = match
        if start != latest_start:
            furthest_earlier, latest_start = furthest, start
        holds, right = False, furthest > end
        while index < size and (other := ordered[index]).start < end:
            if other.end > end:
                right = True
            elif other.rule.action == TAG:
                holds = True
            index += 1
        yield match, (rule.id, rule.action, furthest_tag >= end, furthest_earlier > start, right, holds)
        if end > furthest:
            furthest = end
        if end > furthest_tag and rule.action == TAG:
            furthest_tag = end


def describe(text: MatchedText, label: str) -> tuple[list[Extent], list[list[str]]]:
    """The candidates for a label, and the names of their features."""
    names, spaced = _names_for(text.tagger), text.pieces.spaced
    slots = list(map(names.slot, _SLOTS))
    extents, features = [], []
    for (start, end, rule, _), overlaps in _with_overlaps(text.matches, label):
        around = (start - 2, start - 1, end, min(end + 1, len(spaced) - 1))
        extents.append((start, end))
        features.append(
            names.inside((rule.id, *spaced[start:end]))
            + names.overlaps(overlaps)
            + [name for slot, position in zip(slots, around) for name in slot(spaced[position])]
            + names.pairs(spaced, start, end, overlaps)
        )
    return extents, features


class CachedSums:
    """A linear model's sums over the features of `describe`, each group added up only once."""

    def __init__(self, label: str, tagger: Tagger, weights: dict[int, float], bias: float) -> None:
        self.tagger = tagger
        self._label = label
        self._names = names = _names_for(tagger)
        self._weight_of = weights.get
        self._inside: Memo[tuple[str, ...], float] = Memo(lambda key: self._sum(names.inside(key)))
        self._overlaps: Memo[Overlaps, float] = Memo(lambda key: bias + self._sum(names.overlaps(key)))
        self._slots = [self._cached(names.slot(name)) for name in _SLOTS]

    def _cached(self, group: Callable[[str], list[str]]) -> Memo[str, float]:
        return Memo(lambda spaced: self._sum(group(spaced)))

    def _sum(self, names: list[str]) -> float:
        return sum(map(self._weight_of, map(hash_string, names), repeat(0.0)))

    def __call__(self, text: MatchedText, least: float) -> list[tuple[float, Match]]:
        """The matches with their sums, but not the parts of a `tag` match that reaches `least` unopposed."""
        spaced = text.pieces.spaced
        final = len(spaced) - 1
        far_left, left, right, far_right = self._slots
        inside, overlap_sums, pairs, total = self._inside, self._overlaps, self._names.pairs, self._sum
        scored = []
        settled = reached = 0
        for match, overlaps in _with_overlaps(text.matches, self._label):
            start, end, rule, _ = match
            if end > settled:
                logit = (
                    inside[(overlaps[0], *spaced[start:end])]
                    + overlap_sums[overlaps]
                    + far_left[spaced[start - 2]]
                    + left[spaced[start - 1]]
                    + right[spaced[end]]
                    + far_right[spaced[end + (end < final)]]
                    + total(pairs(spaced, start, end, overlaps))
                )
                scored.append((logit, match))
                if logit >= least:
                    reaches_further_right = overlaps[4]
                    if rule.action == TAG and start >= reached and not reaches_further_right:
                        settled = end
                    reached = max(reached, end)
        return scored
