"""Choosing an iteration's rules from the paths through the classes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Protocol

from ...patterns.elements import Class, Element, Filter, Form, Pattern, Phrase
from ...patterns.rules import DEFAULT_LABEL, MAYBE, TAG, Rule
from ...registry import part
from ..loop import State
from ..seed_check import SeedCheck
from .composing import Composer
from .evidence import Evidence
from .gaps import filled, fillers, gapped, is_vouched_for, open_frames, written_frames
from .kinds import UNIT, WordKinds
from .paths import NUMERAL, through_classes, with_other_tails
from .sightings import Expression, Sighting, Sightings, observe
from .word_classes import WordClasses, element_of

_VOUCHED = 0.3
_COMMON_WORDS = 20
_LONE_SHAPES = ("year", "numeric-date", "month-year")
_MODIFYING_KINDS, _MODIFIED_KINDS = ("ordinal-word", "last-next"), ("day-part",)
_LONE_KINDS = ("month", "weekday", "today")
_BREAK_EVEN = 0.4
"""A new span raises F1 if it is right more often than about half the F1 so far."""


class Refiner(Protocol):
    def __call__(self, state: State, induced: list[Rule], sightings: Sightings) -> Iterator[Rule]:
        """Further rules, given the induced `tag` rules and what all rules matched."""


@part("SelectPaths.v1")
@dataclass
class SelectPaths:
    """Keeps the paths whose matches stand where the seeds do. The nearly good ones become `maybe` rules."""

    min_fit: float
    min_count: int
    """The matches that a path needs if no seed has it."""
    min_gap_fit: float
    """For a new word inside a path, as "coming" in "the coming weeks" after "the past weeks"."""
    min_tail_fit: float
    """For a path with the ending of another."""
    refiners: dict[str, Any]
    cldr: bool = True
    """Whether CLDR's names of months and days are tried by themselves."""

    def __call__(self, state: State) -> None:
        classes, evidence, label = state.progress(WordClasses), state.derived(Evidence), state.task.label
        seeded, new = classes.paths(evidence.paths, evidence.written_words)
        class_of = classes.class_of()
        number = class_of.get(NUMERAL, NUMERAL)
        # The written rules say how their own words combine.
        own = [path for path in seeded if evidence.written_words.isdisjoint(map(str, path))]
        common = list(evidence.vocabulary.counts)[:_COMMON_WORDS]
        composer = Composer(own, classes.anchor_elements(), number, common)
        induced, sightings = self._tried(state, seeded, new, composer.opening())

        tags = [rule for rule in dict.fromkeys(induced) if rule.action == TAG]
        refiners: list[Refiner] = list(self.refiners.values())
        refined = [rule for refiner in refiners for rule in refiner(state, tags, sightings)]
        rules = classes.added_to(evidence.first)
        harmful = SeedCheck(state.task.seeds, label).contradicting(rules.with_rules(refined))
        refined = [rule for rule in refined if rule not in harmful]
        doubted = [rule for rule in refined if rule.action == MAYBE]
        induced = [_without_words(rule, doubted, class_of) for rule in induced]
        if not any(path[-1] == number and not seed[-1].isdigit() for path, seed in seeded.items()):
            induced = [_ending_in_digits(rule, number) for rule in induced]

        # A seed's own rule is spare once its path through the classes is kept.
        kept = {rule.pattern.infix for rule in tags}
        spare = {
            Rule(Pattern(path), TAG, label)
            for path in evidence.paths.values()
            if through_classes(path, class_of) in kept
        }
        first = [rule for rule in evidence.first.rules if rule not in spare]
        rules = rules.with_rules(_counted(rule, sightings) for rule in [*induced, *refined, *first])
        modifiers, nouns = (self._cldr_words(state, kinds) for kinds in (_MODIFYING_KINDS, _MODIFIED_KINDS))
        state.rules = composer.composed(rules, induced, modifiers, nouns)
        state.figures.update({"rules": len(state.rules.rules), **_progress(tags, sightings, evidence)})

    def _tried(
        self, state: State, seeded: dict[Phrase, str], new: list[Phrase], opening: Phrase
    ) -> tuple[list[Rule], Sightings]:
        """A rule for each path that passes, and what all of them matched."""
        classes, evidence, label = state.progress(WordClasses), state.derived(Evidence), state.task.label
        frames = gapped([*seeded, *new], classes.anchor_elements()) + written_frames(evidence.first.classes)
        frames += open_frames(opening)
        new = [*new, *(path for path in self._lone_paths(state) if path not in seeded)]
        tailed = with_other_tails(seeded, {*seeded, *new}, classes.anchor_elements())
        tailed = [path for path in tailed if not evidence.written_words.issuperset(map(str, path))]
        gaps = [Rule(Pattern(frame), MAYBE, label) for frame in frames]
        trial = classes.added_to(
            evidence.first.with_rules([*gaps, *evidence.first.rules]), [*seeded, *new, *tailed], label
        )
        sightings = observe(
            state.task.corpus, trial, frozenset(gap.id for gap in gaps), "Trying new patterns"
        )

        judged = [self._judged(path, self.min_fit, seeded, sightings, state) for path in [*seeded, *new]]
        longer = (self._judged(path, self.min_tail_fit, seeded, sightings, state) for path in tailed)
        judged += [rule for rule in longer if rule and rule.action == TAG]
        standing = {rule.pattern for rule in evidence.first.rules}
        induced = [rule for rule in judged if rule and (rule.action == TAG or rule.pattern not in standing)]
        induced += [
            rule for gap in gaps for rule in self._filled(gap, sightings.pop(gap.id, {}), seeded, state)
        ]
        return induced, sightings

    def _lone_paths(self, state: State) -> list[Phrase]:
        """What can be a time expression by itself in any language, whether or not a seed shows it."""
        evidence = state.derived(Evidence)
        if state.task.label != DEFAULT_LABEL or evidence.first.classes or not evidence.paths:
            return []
        return [(each,) for each in (*map(Class, _LONE_SHAPES), *self._cldr_words(state, _LONE_KINDS))]

    def _cldr_words(self, state: State, kinds: tuple[str, ...]) -> list[Element]:
        """The words of these kinds, or the induced classes that hold them."""
        class_of = state.progress(WordClasses).class_of()
        listed = (word for kind in kinds if self.cldr for word in state.derived(WordKinds).words(kind))
        return list(dict.fromkeys(class_of.get(word, word) for word in map(element_of, listed)))

    def _judged(
        self, path: Phrase, min_fit: float, seeded: dict[Phrase, str], sightings: Sightings, state: State
    ) -> Rule | None:
        evidence = state.derived(Evidence)
        rule = Rule(Pattern(path), TAG, state.task.label)
        found = sightings.get(rule.id, {})
        unseeded = [sighting for expression, sighting in found.items() if expression not in evidence.seeds]
        count = sum(sighting.count for sighting in unseeded)
        classes = state.progress(WordClasses)
        alone = classes.members(path[0].name) if len(path) == 1 and isinstance(path[0], Class) else []
        if state.derived(WordKinds).of_group(alone) == UNIT:
            # A unit needs a number. The seed "week" does not speak for "year" and "second".
            return None
        if path in seeded and state.derived(WordKinds).of_group(alone) in _LONE_KINDS:
            # One month or day speaks for all, though the contexts of "may" and "now" are mixed.
            fit = 1.0
        elif path in seeded:
            fit = evidence.contexts.fit(unseeded, prior=1, prior_count=3)
            class_of = classes.class_of()
            if len({own for own in evidence.paths.values() if through_classes(own, class_of) == path}) > 1:
                # Two seeds of one form vouch for it, even if, like "10-year", it stands apart.
                fit += _VOUCHED
        elif count >= self.min_count:
            fit = evidence.contexts.fit(unseeded, prior_count=1)
        else:
            return None
        if fit < 0:
            return None
        certain = sum(sighting.count for sighting in found.values()) - count
        precision = (certain + min(fit, 1) * (count + 1)) / (certain + count + 1)
        stats: dict[str, Any] = {
            "count": certain + count,
            "precision": round(precision, 2),
            "seed": _nearest_seed(path, seeded),
        }
        return Rule(rule.pattern, TAG if fit >= min_fit else MAYBE, rule.label, stats)

    def _filled(
        self, gap: Rule, found: dict[Expression, Sighting], seeded: dict[Phrase, str], state: State
    ) -> Iterator[Rule]:
        evidence, class_of = state.derived(Evidence), state.progress(WordClasses).class_of()
        frame = gap.pattern.infix
        for words, seen in fillers(frame, found).items():
            count, fit = sum(sighting.count for sighting in seen), evidence.contexts.fit(seen, prior_count=1)
            everywhere = min(evidence.vocabulary.counts.get(word, 0) for word in words)
            is_new = not evidence.written_words.issuperset(words)
            path = filled(frame, through_classes(tuple(map(element_of, words)), class_of))
            # A number before a unit is a path of its own, with its own exceptions.
            is_new = is_new and (len(path) > 2 or path[0] != class_of.get(NUMERAL, NUMERAL))
            is_attested = everywhere and count >= max(self.min_count, everywhere / 100)
            is_attested = is_attested and is_vouched_for(frame, words[0], found, everywhere)
            if is_new and is_attested and fit >= self.min_gap_fit:
                origin = {"seed": _nearest_seed(frame, seeded)} if seeded else {}
                yield Rule(
                    Pattern(path),
                    TAG,
                    gap.label,
                    {"count": count, "precision": round(min(fit, 1), 2), **origin},
                )


def _without_words(rule: Rule, doubted: list[Rule], class_of: dict[Element, Class]) -> Rule:
    """A `tag` rule leaves out each word of a class that a `maybe` rule has in the class's place."""
    path, others = rule.pattern.infix, [maybe.pattern.infix for maybe in doubted]

    def narrowed(place: int, element: Element) -> Element:
        before, after = path[:place], path[place + 1 :]
        alike = (other for other in others if len(other) == len(path))
        in_place = (other[place] for other in alike if (other[:place], other[place + 1 :]) == (before, after))
        words = tuple(word for word in in_place if isinstance(word, Form) and class_of.get(word) == element)
        return Filter((element,), words) if words and isinstance(element, Class) else element

    return replace(rule, pattern=Pattern(tuple(narrowed(*each) for each in enumerate(path))))


def _ending_in_digits(rule: Rule, number: Element) -> Rule:
    """In "day 3" the number belongs to the span, but in "that day one of them" it starts the next phrase."""
    *rest, last = rule.pattern.infix
    return replace(rule, pattern=Pattern((*rest, NUMERAL))) if last == number else rule


def _nearest_seed(path: Phrase, seeded: dict[Phrase, str]) -> str:
    return (
        seeded.get(path) or seeded[max(seeded, key=lambda other: len({*path} & {*other}) - len(other) / 100)]
    )


def _counted(rule: Rule, sightings: Sightings) -> Rule:
    if rule.action != TAG or "precision" in rule.stats:
        return rule
    return rule.with_stats(count=sum(sighting.count for sighting in sightings.get(rule.id, {}).values()))


def _progress(tags: list[Rule], sightings: Sightings, evidence: Evidence) -> dict[str, int]:
    """`expected gain` is the right spans, less a price for each wrong one, that the induced rules add."""
    gain = 0.0
    for rule in tags:
        for expression, sighting in sightings.get(rule.id, {}).items():
            if expression not in evidence.seeds:
                gain += sighting.count * (min(max(evidence.contexts.fit([sighting]), 0), 1) - _BREAK_EVEN)
    spans = sum(sighting.count for found in sightings.values() for sighting in found.values())
    return {"spans": spans, "expected gain": round(gain)}
