"""Learning which neighbours belong to a span."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ...patterns.elements import Class, Element, Pattern
from ...patterns.rules import EXTEND, Rule
from ...registry import part
from ..loop import State
from ..stems import stem_length
from .composing import one_of
from .evidence import Evidence, symbol_counts
from .paths import NUMERAL, through_classes
from .sightings import Sightings
from .word_classes import WordClasses, element_of

_ANYTHING = (Class("any"),)


@part("AbsorbNeighbours.v1")
@dataclass
class AbsorbNeighbours:
    """Takes in a word that mostly stands by spans, if what lies beyond it looks like a span's context.

    A preposition can pass both tests, so a seed must also have the word, or one of its class, at that edge.
    """

    min_count: int
    min_share_before: float
    """Of the word's uses, those in a span or just before one."""
    min_share_after: float
    """Higher, since a noun after a span has a context that fits as well as the span's own."""
    min_fit: float

    def __call__(self, state: State, induced: list[Rule], sightings: Sightings) -> Iterator[Rule]:
        evidence, label = state.derived(Evidence), state.task.label
        class_of = state.progress(WordClasses).class_of()
        for before in (True, False):
            edges = [element_of(seed[0 if before else -1]) for seed in evidence.seeds if len(seed) > 1]
            vouched = set(through_classes(tuple(edges), class_of))
            for word, count in self._absorbed(evidence, sightings, before):
                infix = (element_of(word),)
                if vouched.issuperset(through_classes(infix, class_of)):
                    pattern = Pattern(infix, postfix=_ANYTHING) if before else Pattern(infix, _ANYTHING)
                    yield Rule(pattern, EXTEND, label, {"count": count})

    def _absorbed(self, evidence: Evidence, sightings: Sightings, before: bool) -> Iterator[tuple[str, int]]:
        side, near, far = (evidence.contexts.left, 1, 0) if before else (evidence.contexts.right, 2, 3)
        min_share = self.min_share_before if before else self.min_share_after
        inside: Counter[str] = Counter()
        counts: dict[str, float] = defaultdict(float)
        beyond: dict[str, float] = defaultdict(float)
        for found in sightings.values():
            inside.update(symbol_counts(found))
        # In "the year ended June 30", "year" is a part of another span and no context of this one.
        parts = {word for word, n in inside.items() if 2 * n > evidence.vocabulary.counts.get(word, 0)}
        for found in sightings.values():
            for sighting in found.values():
                for context, weight in sighting.weighted():
                    counts[context[near]] += weight
                    beyond[context[near]] += weight * side.score[context[far]] * (context[far] not in parts)
        for word, count in counts.items():
            if (
                word[0].isalpha()
                and word in evidence.vocabulary.counts
                and word not in evidence.written_words
                and count >= self.min_count
                and count + inside[word] >= min_share * evidence.vocabulary.counts[word]
                and beyond[word] >= self.min_fit * count
            ):
                yield word, round(count)


@part("ExtendBySeedOpenings.v1")
@dataclass
class ExtendBySeedOpenings:
    """The seeds "1994" and "the end of 1994" show that "the end of" belongs to any span after it."""

    common_words: int
    """So many of the corpus's most frequent words, such as "the", also stand before spans without joining."""

    def __call__(self, state: State, induced: list[Rule], sightings: Sightings) -> Iterator[Rule]:
        evidence, classes = state.derived(Evidence), state.progress(WordClasses)
        seeded, _ = classes.paths(evidence.paths, evidence.written_words)
        common = set(list(evidence.vocabulary.counts)[: self.common_words])
        number = classes.class_of().get(NUMERAL, NUMERAL)
        anchors = classes.anchor_elements()

        def words_of(element: Element) -> list[str]:
            return classes.members(element.name) if isinstance(element, Class) else [str(element)]

        def is_plain(element: Element) -> bool:
            words = words_of(element)
            return element not in anchors and bool(words) and all(map(str.isalpha, words))

        plain = dict.fromkeys(element for path in seeded for element in path if is_plain(element))
        others = [word for element in plain for word in words_of(element)]
        for path, seed in seeded.items():
            cuts = (cut for cut in range(1, len(path)) if path[cut:] in seeded and path[cut] != number)
            opening = path[: next(cuts, 0)]
            words = [word for element in opening for word in words_of(element)]
            if not all(map(is_plain, opening)) or (common | evidence.written_words).issuperset(words):
                continue
            if len(opening) == 1:
                if not common.isdisjoint(words):
                    continue
                # "early" speaks for the "earlier" of another seed.
                alike = (
                    w for w in others if w not in words and any(stem_length(w, own) >= 4 for own in words)
                )
                opening = (one_of([*opening, *map(element_of, alike)]),)
            yield Rule(Pattern(opening, postfix=_ANYTHING), EXTEND, state.task.label, {"seed": seed})
