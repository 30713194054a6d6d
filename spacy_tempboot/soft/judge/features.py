"""The features of a rule's match. They come in groups that each depend on little, so sums can be cached."""

from functools import lru_cache
from math import inf

from ...patterns.rules import TAG
from ...patterns.tagger import Tagger
from ...text.cache import Memo
from ...text.pieces import PIECES
from ...text.shapes import BUILT_IN_CLASSES, letter_case
from ...text.spans import Extent
from ..matched import MatchedText
from .overlaps import Overlaps, candidates, with_overlaps

LONGEST_TAG = "longest match of a tag rule"
SLOTS = ("-2", "-1", "first", "last", "+1", "+2")
_CASES = ("lower", "capitalised", "upper")
_CASE_MARKS = {case: (f"<{case}>",) for case in _CASES}
_NUMBER_KINDS = ("year", "clock", "numeric-date", "day", "digits", "numeral")
_LEAST_MEMBERS = 4

WordFeatures = tuple[str, str, str, tuple[str, ...]]
"""A piece's form; its narrowest class, or else its form; its letter case; and all its classes."""


def rule_feature(rule_id: str) -> str:
    return f"rule {rule_id}"


class Words(Memo[str, WordFeatures]):
    """What the features tell of each piece, by the classes of a rule set."""

    def __init__(self, tagger: Tagger) -> None:
        super().__init__(self._word)
        self._lexicon = tagger.matcher.lexicon
        self._listed = self._lexicon.words
        # A class of two or three members says little more than the word itself.
        self._sizes = {
            name: len(members) if len(members) >= _LEAST_MEMBERS else inf
            for name, members in tagger.rule_set.classes.items()
        }
        self._by_keys: Memo[frozenset[str], tuple[str, str, tuple[str, ...]]] = Memo(self._classes)

    def _word(self, spaced: str) -> WordFeatures:
        # Most neighbours of a match are plain words, which need no describing.
        text = spaced[1:]
        if spaced[:1] == " " and text.isascii() and text.isalpha():
            form = text.lower()
            if form not in self._listed:
                return form, form, (case := letter_case(text)), _CASE_MARKS[case]
        piece = PIECES[spaced]
        unlisted = piece.form.isalpha() and piece.form not in self._listed
        keys = (
            frozenset(f"<{shape}>" for shape in piece.shapes) if unlisted else self._lexicon.class_keys(piece)
        )
        kind, case, marks = self._by_keys[keys]
        return piece.form, kind or piece.form, case, marks

    def _classes(self, keys: frozenset[str]) -> tuple[str, str, tuple[str, ...]]:
        names = {key[1:-1] for key in keys if key[0] == "<"}
        case = next((case for case in _CASES if case in names), "other")
        layout = [shape for shape in ("glued", "line-start") if shape in names]
        listed = sorted(names - BUILT_IN_CLASSES)
        numbers = [name for name in _NUMBER_KINDS if name in names]
        kind = numbers[0] if numbers else min(listed, key=lambda name: self._sizes.get(name, inf), default="")
        return (
            kind and f"<{kind}>",
            case,
            tuple(f"<{name}>" for name in (case, *(numbers or listed), *layout)),
        )


words_of = lru_cache(maxsize=2)(Words)


def inside_features(rule_id: str, words: tuple[WordFeatures, ...]) -> list[str]:
    forms, kinds, cases, _ = zip(*words)
    text = " ".join(forms)
    return [
        f"text {text}",
        f"text {text}, {cases[0]}",
        f"classes {' '.join(kinds)}",
        f"length {min(len(words), 6)}",
        f"rule {rule_id}, {cases[0]}",
        f"rule {rule_id}, first {forms[0]}",
        f"rule {rule_id}, last {forms[-1]}",
        *map("holds ".__add__, forms),
    ]


def slot_features(slot: str, marks: tuple[str, ...]) -> list[str]:
    """For the form or the classes of the first or the last piece of a match, or of a neighbour."""
    return [f"{slot} {mark}" for mark in marks]


def overlap_features(overlaps: Overlaps) -> list[str]:
    rule_id, action, held, left, right, holds = overlaps
    reach = f"longer match: {('none', 'left', 'right', 'both sides')[left + 2 * right]}"
    names = [rule_feature(rule_id), f"rule {rule_id}, {reach}", f"{action} rule, {reach}"]
    if held:
        names.append(f"{action} rule inside a tag match")
    elif action == TAG:
        names.append(LONGEST_TAG)
    if holds:
        names.append(f"{action} rule around a tag match")
    return names


def pair_features(
    overlaps: Overlaps,
    far_left: WordFeatures,
    left: WordFeatures,
    first: WordFeatures,
    last: WordFeatures,
    right: WordFeatures,
    far_right: WordFeatures,
) -> tuple[str, ...]:
    """Features of two pieces at once. They recur too seldom for a cache to pay."""
    rule_id, _, _, longer_left, longer_right, _ = overlaps
    before, after = left[0], right[0]
    return (
        f"{before} [{first[1]}",
        f"{last[1]}] {after}",
        f"{last[0]}] <{right[2]}>",
        f"rule {rule_id}, -1 {before}",
        f"rule {rule_id}, +1 {after}",
        f"longer match takes -1 {before}" if longer_left else f"{far_left[0]} {before} [",
        f"longer match takes +1 {after}" if longer_right else f"] {after} {far_right[1]}",
    )


def describe(text: MatchedText, label: str) -> tuple[list[Extent], list[list[str]]]:
    """The candidates for a label, and the names of their features."""
    word, spaced = words_of(text.tagger).__getitem__, text.pieces.spaced
    extents, features = [], []
    for (start, end, rule, _), overlaps in with_overlaps(candidates(text.matches, label), [0]):
        places = (start - 2, start - 1, start, end - 1, end, min(end + 1, len(spaced) - 1))
        around = [word(spaced[place]) for place in places]
        names = inside_features(rule.id, tuple(map(word, spaced[start:end]))) + overlap_features(overlaps)
        for slot, (form, _, _, marks) in zip(SLOTS, around):
            names += slot_features(slot, (form, *marks))
        extents.append((start, end))
        features.append([*names, *pair_features(overlaps, *around)])
    return extents, features
