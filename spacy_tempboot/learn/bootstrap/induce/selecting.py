"""Choosing an iteration's rules from the paths through the classes."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

from ....patterns.elements import Class, Pattern, Phrase
from ....patterns.rules import MAYBE, TAG, Rule
from ....registry import part
from ...loop import State
from ...seed_check import SeedCheck
from .evidence import Evidence
from .gaps import filled, fillers, gapped, written_frames
from .kinds import UNIT, WordKinds
from .paths import through_classes, with_other_tails
from .sightings import Expression, Sighting, Sightings, observe
from .word_classes import WordClasses, element_of

_VOUCHED = 0.3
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

    def __call__(self, state: State) -> None:
        classes, evidence, label = state.progress(WordClasses), state.derived(Evidence), state.task.label
        seeded, new = classes.paths(evidence.paths, evidence.written_words)
        frames = gapped([*seeded, *new], classes.anchor_elements()) + written_frames(evidence.first.classes)
        tailed = with_other_tails(seeded, {*seeded, *new}, classes.anchor_elements())
        # As with `new`, the written rules say how written words and classes combine.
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
        tags = [rule for rule in dict.fromkeys(induced) if rule.action == TAG]
        refiners: list[Refiner] = list(self.refiners.values())
        refined = [rule for refiner in refiners for rule in refiner(state, tags, sightings)]

        # A seed's own rule is spare once its path through the classes is kept.
        kept = {rule.pattern.infix for rule in tags}
        class_of = classes.class_of()
        spare = {
            Rule(Pattern(path), TAG, label)
            for path in evidence.paths.values()
            if through_classes(path, class_of) in kept
        }
        rules = classes.added_to(evidence.first)
        harmful = SeedCheck(state.task.seeds, label).contradicting(rules.with_rules(refined))
        refined = [rule for rule in refined if rule not in harmful]
        first = [rule for rule in evidence.first.rules if rule not in spare]
        state.rules = rules.with_rules(_counted(rule, sightings) for rule in [*induced, *refined, *first])
        state.figures.update({"rules": len(state.rules.rules), **_progress(tags, sightings, evidence)})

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
        if path in seeded:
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
            if (
                is_new
                and everywhere
                and count >= max(self.min_count, everywhere / 100)
                and fit >= self.min_gap_fit
            ):
                path = filled(frame, through_classes(tuple(map(element_of, words)), class_of))
                origin = {"seed": _nearest_seed(frame, seeded)} if seeded else {}
                yield Rule(
                    Pattern(path),
                    TAG,
                    gap.label,
                    {"count": count, "precision": round(min(fit, 1), 2), **origin},
                )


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
