"""Vetoes from the phrases that must not be tagged."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ...patterns.elements import Class, Element, Pattern, Phrase, exact, literal
from ...patterns.rules import VETO, Rule
from ...registry import part
from ...text.pieces import is_unspaced, split_phrase
from ..loop import State
from ..seed_check import SeedCheck
from .paths import Generaliser, listed_classes, plain_path, through_classes
from .word_classes import WordClasses


@part("VetoNegatives.v1")
@dataclass
class VetoNegatives:
    """Vetoes each negative in the most general form that forbids no seed."""

    def __call__(self, state: State) -> None:
        task, classes = state.task, state.rules.classes
        if not task.negatives:
            return
        generalise = Generaliser(listed_classes(classes, "general"), classes)
        class_of = state.progress(WordClasses).class_of()
        ladders = [
            [
                Rule(Pattern(path), VETO, task.label, {"negative": negative})
                for path in _paths(negative, generalise, class_of)
            ]
            for negative in task.negatives
        ]
        every = state.rules.with_rules(rule for ladder in ladders for rule in ladder)
        harmful = SeedCheck(task.seeds, task.label).contradicting(every)
        vetoes = [next((rule for rule in ladder if rule not in harmful), ladder[-1]) for ladder in ladders]
        state.rules = state.rules.with_rules([*vetoes, *state.rules.rules])


def _paths(negative: str, generalise: Generaliser, class_of: Mapping[Element, Class]) -> Iterator[Phrase]:
    """From the most general to the very phrase."""
    general = generalise(negative)
    # A negative that is nothing but one known kind, as "45 years" or "1850" is, does not speak for the kind.
    if len(general) > 1:
        # Without spaces, a negative is mostly one word that happens to start with a time word.
        if not any(is_unspaced(piece.text) for piece in split_phrase(negative)):
            if len(general) > 2:
                yield through_classes(general, class_of)
            yield general
        yield plain_path(negative)
    if general != (Class("year"),):
        yield literal(negative)
    yield exact(negative)
