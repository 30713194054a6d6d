"""Rules: patterns with an action, and the user's corrections to them."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from .elements import Classes, Pattern, Phrase, classes_used, meaning_of

DEFAULT_LABEL = "TIMEX"

TAG = "tag"
"""The infix is a span."""
ALSO = "also"
"""As `tag`, but even the user's ranks with the learned rules: a longer match or any veto beats it."""
MAYBE = "maybe"
"""The infix is a candidate for the soft model, and nothing without it."""
VETO = "veto"
"""No span may overlap the infix, unless it holds all of the infix and more."""
EXTEND = "extend"
"""A span beside the infix takes it in: the one on the side that the pattern describes, or both."""
TRIM = "trim"
"""A span that begins or ends with the infix loses it."""
ACTIONS = (TAG, ALSO, MAYBE, VETO, EXTEND, TRIM)
SPAN_ACTIONS = (TAG, ALSO, MAYBE)
"""The actions whose rules give spans, and so may have a meaning."""


@dataclass(frozen=True)
class Rule:
    pattern: Pattern
    action: str = TAG
    label: str = DEFAULT_LABEL
    stats: Mapping[str, int | float | str] = field(default_factory=dict, compare=False)
    """For people: `count` of matches, the `seed` it came from. `precision` is also its spans' score."""
    meaning: str = ""
    """An English phrase that says the same as the infix, with slots for its classes."""

    def __str__(self) -> str:
        label = "" if self.label == DEFAULT_LABEL else f":{self.label}"
        return f"{self.action}{label} {self.pattern}" + (f" => {self.meaning}" if self.meaning else "")

    @cached_property
    def id(self) -> str:
        """Follows from what the rule says, so it is the same in every model that has the rule."""
        return hashlib.sha256(str(self).encode("utf-8", "surrogatepass")).hexdigest()[:8]

    def with_stats(self, **stats: int | float | str) -> "Rule":
        return replace(self, stats={**self.stats, **stats})


def merge_classes(*sources: Classes) -> dict[str, tuple[Phrase, ...]]:
    merged: dict[str, tuple[Phrase, ...]] = {}
    for source in sources:
        for name, members in source.items():
            merged[name] = distinct_members(merged.get(name, ()) + members)
    return merged


def distinct_members(members: Iterable[Phrase]) -> tuple[Phrase, ...]:
    """Each member once, in its first place and with the last meaning that it was given."""
    distinct: dict[Phrase, Phrase] = {}
    for member in members:
        if distinct.setdefault(member, member) is not member and meaning_of(member):
            distinct[member] = member
    return tuple(distinct.values())


def subtract_classes(classes: Classes, removed: Classes) -> dict[str, tuple[Phrase, ...]]:
    """The classes without the removed members. A class that loses them all stays, empty."""
    gone = {name: set(members) for name, members in removed.items()}
    return {
        name: tuple(m for m in members if m not in gone.get(name, ())) for name, members in classes.items()
    }


@dataclass(frozen=True)
class Corrections:
    """What the user has said. It outranks everything learned, and retraining keeps it."""

    rules: tuple[Rule, ...] = ()
    """Of two that disagree, the later wins."""
    disabled: tuple[str, ...] = ()
    """The ids of rules that are switched off."""
    added_members: Classes = field(default_factory=dict)
    removed_members: Classes = field(default_factory=dict)
    lines: tuple[str, ...] = field(default=(), compare=False)
    """All this as the user wrote it, with their comments."""

    def __add__(self, later: "Corrections") -> "Corrections":
        restated = {rule.id for rule in later.rules}
        superseded = restated.union(later.disabled)
        return Corrections(
            tuple(rule for rule in self.rules if rule.id not in superseded) + later.rules,
            tuple(dict.fromkeys([*(off for off in self.disabled if off not in restated), *later.disabled])),
            merge_classes(self.added_members, later.added_members),
            merge_classes(subtract_classes(self.removed_members, later.added_members), later.removed_members),
            self.lines + later.lines,
        )


@dataclass(frozen=True)
class RuleSet:
    rules: tuple[Rule, ...] = ()
    """The learned rules. Of two matches with equal extent, the earlier rule's is reported."""
    classes: Classes = field(default_factory=dict)
    corrections: Corrections = Corrections()

    def corrected(self, corrections: Corrections) -> "RuleSet":
        return replace(self, corrections=self.corrections + corrections)

    def with_rules(self, rules: Iterable[Rule]) -> "RuleSet":
        """The same with other learned rules. A repeated rule keeps its first place."""
        return replace(self, rules=tuple(dict.fromkeys(rules)))

    def corrected_classes(self) -> dict[str, tuple[Phrase, ...]]:
        added, removed = self.corrections.added_members, self.corrections.removed_members
        changed = {
            name: self.classes.get(name, ())
            for name in (*added, *removed)
            if name in added or name in self.classes
        }
        return {**self.classes, **subtract_classes(merge_classes(changed, added), removed)}

    def classes_in_use(self) -> set[str]:
        elements = (e for rule in self.rules + self.corrections.rules for e in rule.pattern.elements)
        return classes_used(elements, self.corrected_classes())
