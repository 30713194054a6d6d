"""Words that open one seed, and so join any span after them."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...patterns.elements import Class, Element, Pattern
from ...patterns.rules import EXTEND, Rule
from ...registry import part
from ..loop import State
from ..stems import stem_length
from .composing import one_of
from .evidence import Evidence
from .paths import NUMERAL
from .sightings import Sightings
from .word_classes import WordClasses, element_of

_ANYTHING = (Class("any"),)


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
