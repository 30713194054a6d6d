"""Section 3: the nine families of patterns, each with a dynamic window of context."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, product

from ...errors import TempbootError
from ...patterns.elements import COMPLETE_PHRASE, Chunk, Class, Pattern, Phrase, Tagged
from ...registry import part
from ...text.cache import Memo
from .examples import AnnotatedWord, Example, Unit, View
from .semantics import Semantics

FAMILIES = {
    "lemma": ("lemma",),
    "class": ("class",),
    "form+class": ("form", "class"),
    "lemma+class": ("lemma", "class"),
    "pos": ("pos",),
    "form+pos": ("form", "pos"),
    "lemma+pos": ("lemma", "pos"),
    "chunk": ("chunk",),
    "class-chunk": ("class-chunk",),
}
"""The levels that each unit of a pattern may be described at, in the paper's order."""

MAX_COMBINATIONS = 64
"""For one example, family and window. Without it, a long example would give thousands."""


@part("PatternFamilies.v1")
@dataclass
class PatternFamilies:
    families: list[str]
    prefix: int
    postfix: int
    complete_phrase: bool

    def __post_init__(self) -> None:
        if unknown := [name for name in self.families if name not in FAMILIES]:
            raise TempbootError(f"there is no pattern family {unknown[0]}; choose from {', '.join(FAMILIES)}")

    def __call__(self, examples: Sequence[Example], semantics: Semantics) -> dict[Pattern, str]:
        """The candidate patterns, each with the seed of the first example that gave it."""
        modifiers = (COMPLETE_PHRASE,) if self.complete_phrase else ()
        options: Memo[tuple[Unit, tuple[str, ...]], list[Phrase]] = Memo(
            lambda key: list(
                dict.fromkeys(filter(None, (_describe(key[0], level, semantics) for level in key[1])))
            )
        )

        def combinations(units: Sequence[Unit], levels: tuple[str, ...]) -> list[Phrase]:
            choices = product(*(options[unit, levels] for unit in units))
            return [tuple(chain(*choice)) for choice in islice(choices, MAX_COMBINATIONS)]

        windows: dict[tuple[View, tuple[str, ...]], str] = {}
        for example, family in product(examples, self.families):
            for view in self._windows(example.chunks if "chunk" in family else example.tokens):
                windows.setdefault((view, FAMILIES[family]), example.seed)
        candidates: dict[Pattern, str] = {}
        for (view, levels), seed in windows.items():
            sides = product(*(combinations(units, levels) for units in view))
            for prefix, infix, postfix in islice(sides, MAX_COMBINATIONS):
                candidates.setdefault(Pattern(infix, prefix, postfix, modifiers), seed)
        return candidates

    def _windows(self, view: View) -> Iterator[View]:
        if view.infix:
            for before in range(min(self.prefix, len(view.prefix)) + 1):
                for after in range(min(self.postfix, len(view.postfix)) + 1):
                    yield View(view.prefix[len(view.prefix) - before :], view.infix, view.postfix[:after])


def _describe(unit: Unit, level: str, semantics: Semantics) -> Phrase | None:
    """The elements for a unit at one level. None if they would hold a rare word."""
    if unit.chunk:
        general = semantics.class_of(unit.head) if level == "class-chunk" else None
        return (
            (Chunk(unit.chunk, general or unit.head),) if general or unit.head in semantics.common else None
        )
    if level in ("class", "class-chunk"):
        general = Class(unit.written_class) if unit.written_class else semantics.class_of(unit.words[0].lemma)
        if general:
            return (general,)
    phrases = [_describe_word(word, level, semantics) for word in unit.words]
    return tuple(chain(*filter(None, phrases))) if all(phrases) else None


def _describe_word(word: AnnotatedWord, level: str, semantics: Semantics) -> Phrase | None:
    if level == "pos":
        return (Tagged("pos", word.pos),)
    # A lemma keeps its digits, so a number is generalised through its form.
    if level == "form" or "0" in word.text:
        return semantics.spelling(word.text)
    return (Tagged("lemma", word.lemma),) if word.lemma in semantics.common else None
