"""Learning where an induced pattern matches something else, such as an age."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...patterns.elements import Class, Filter, Form, Pattern, Phrase
from ...patterns.rules import MAYBE, VETO, Rule
from ...registry import part
from ...text.pieces import split_phrase
from ..loop import State
from .evidence import Evidence
from .kinds import UNIT, WordKinds
from .paths import NUMERAL
from .sightings import Context, Expression, Sighting, Sightings
from .word_classes import WordClasses, element_of

_SHORTEST_INFLECTED = 4
_HYPHEN = Form("-")
_JOINING_HYPHEN = Filter((_HYPHEN, Class("glued")))
_JOINED_WORD = Filter((Class("word"), Class("glued")))

Cue = tuple[tuple[str, ...], tuple[str, ...]]
"""Symbols before a match and symbols after it. One of the two is empty."""


def _cues(context: Context) -> list[Cue]:
    return [(context[1:2], ()), (context[:2], ()), ((), context[2:3]), ((), context[2:])]


@part("LearnVetoes.v1")
@dataclass
class LearnVetoes:
    """Vetoes the contexts that the seeds of a pattern avoid, and doubts the anchors that do not suit it.

    "3 días" and "3 meses" are seeds, and neither follows "varón de", where "45 años" often does.
    """

    min_expected: float
    """How many seeds a context should have shown, for their absence to mean something."""
    max_observed: float
    """The share of those that it may show."""
    max_vetoed: float
    """An anchor word makes a pattern a `maybe` rule when this share of its matches is vetoed."""
    min_fit: float
    min_lone_fit: float
    """For an anchor word that stands alone."""

    def __call__(self, state: State, induced: list[Rule], sightings: Sightings) -> Iterator[Rule]:
        evidence, classes = state.derived(Evidence), state.progress(WordClasses)
        anchors, kinds = classes.anchor_elements(), state.derived(WordKinds)
        anchor_of = {str(word): name for word, name in classes.class_of().items() if name in anchors}
        number = classes.class_of().get(NUMERAL, NUMERAL)
        for rule in induced:
            found, path = sightings.get(rule.id, {}), rule.pattern.infix
            if (
                len(path) == 1
                and isinstance(path[0], Class)
                and kinds.of_group(words := classes.members(path[0].name)) == "month"
            ):
                # Where the seeds give months a capital, "may" and "march" are other words.
                written = [p for seed in state.task.seeds for p in split_phrase(seed) if p.form in words]
                if len(written) > 2 and not any("lower" in piece.shapes for piece in written):
                    yield Rule(Pattern((Filter((path[0], Class("lower"))),)), VETO, rule.label)
            cues = self._avoided(found, anchor_of, evidence)
            by_word: dict[Phrase, list[Sighting]] = defaultdict(list)
            for expression, sighting in found.items():
                if expression not in evidence.seeds:
                    by_word[_with_anchor_words(path, expression, anchor_of)].append(sighting)
            own = {_with_anchor_words(path, seed, anchor_of) for seed in evidence.seeds.intersection(found)}
            least = self.min_lone_fit if len(path) == 1 else self.min_fit
            if number in path and any(kinds.of_group(classes.members(name)) == UNIT for name in _names(path)):
                # A number and a unit are a duration wherever they stand, unless a cue says otherwise.
                least = -math.inf
            # "10-day" stands before a noun, unlike most seeds, so its fit says nothing.
            is_compound = len(path) == 3 and path[1] == _HYPHEN
            for phrase, seen in () if is_compound else by_word.items():
                count = sum(sighting.count for sighting in seen)
                vetoed = sum(w for s in seen for c, w in s.weighted() if any(cue in cues for cue in _cues(c)))
                fit = evidence.contexts.fit(seen, prior=1, prior_count=3)
                if (
                    phrase not in (path, *own)
                    and not any(map(kinds.is_interchangeable, map(str, set(phrase) - set(path))))
                    and (fit < least or vetoed >= self.max_vetoed * count)
                ):
                    if sum(a != b for a, b in zip(path, phrase)) == 1:
                        stats = {"count": count, "seed": rule.stats.get("seed", "")}
                        yield Rule(Pattern(phrase), MAYBE, rule.label, stats)
                    else:
                        yield Rule(Pattern(phrase), VETO, rule.label, {"count": count})
            if is_compound:
                # "6-year" is only a part of "6-year-old".
                yield Rule(Pattern(path, postfix=(_JOINING_HYPHEN, _JOINED_WORD)), VETO, rule.label)
            for (before, after), count in cues.items():
                if (before[1:], after[:-1]) not in cues:
                    pattern = Pattern(path, tuple(map(element_of, before)), tuple(map(element_of, after)))
                    if len(after) > 1 and all(map(str.isalpha, after)):
                        # With "de edad" inside it, the veto also forbids a longer span that ends there.
                        pattern = Pattern(path + pattern.postfix)
                    yield Rule(pattern, VETO, rule.label, {"count": count})

    def _avoided(
        self, found: dict[Expression, Sighting], anchor_of: dict[str, Class], evidence: Evidence
    ) -> dict[Cue, int]:
        """Seeds are compared only with matches that differ from them in nothing but the anchor word."""
        frames = {expression: tuple(anchor_of.get(s, s) for s in expression) for expression in found}
        seeded = {expression for expression in found if _is_seeded(expression, evidence.seeds)}
        in_frame: Counter[object] = Counter()
        seeds_in_frame: Counter[object] = Counter()
        for expression, sighting in found.items():
            in_frame[frames[expression]] += sighting.count
            seeds_in_frame[frames[expression]] += sighting.count * (expression in seeded)
        tallies: dict[Cue, list[float]] = defaultdict(lambda: [0.0, 0.0, 0.0, 0.0])
        for expression, sighting in found.items():
            share = seeds_in_frame[frames[expression]] / in_frame[frames[expression]]
            for context, weight in sighting.weighted() if 0 < share < 1 else ():
                for tally in map(tallies.__getitem__, _cues(context)):
                    tally[0] += weight
                    tally[1] += weight * share
                    tally[2] += weight * (expression in seeded)
                    tally[3] += 1
        return {
            cue: round(count)
            for cue, (count, expected, observed, sampled) in tallies.items()
            # A sampled context stands for several matches, but is evidence of only one.
            if expected * sampled / count >= self.min_expected
            and observed < self.max_observed * expected
            and all(symbol in evidence.vocabulary.counts for symbol in cue[0] + cue[1])
        }


def _names(path: Phrase) -> Iterator[str]:
    return (element.name for element in path if isinstance(element, Class))


def _is_seeded(expression: Expression, seeds: Iterable[Expression]) -> bool:
    """Whether it is a seed but for an added ending. A preposition may well ask for another case."""
    return any(
        all(a == b or (len(b) >= _SHORTEST_INFLECTED and a.startswith(b)) for a, b in zip(expression, seed))
        for seed in seeds
        if len(seed) == len(expression)
    )


def _with_anchor_words(path: Phrase, expression: Expression, anchor_of: dict[str, Class]) -> Phrase:
    """The path with the match's own words in place of its induced anchor classes."""
    words = [symbol for symbol in expression if symbol in anchor_of]
    places = [place for place, element in enumerate(path) if element in anchor_of.values()]
    own = dict(zip(places, words)) if len(places) == len(words) else {}
    return tuple(element_of(own[place]) if place in own else element for place, element in enumerate(path))
