"""Classes and rules, prepared for parsing one phrase from left to right."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from ..text.cache import Memo
from ..text.pieces import Piece
from .elements import Choice, Class, Classes, Element, Exact, Filter, Form, Phrase, Repeat, meaning_of, walk
from .keys import Lexicon
from .meaning import is_action, slot_name

Keys = frozenset[str]


class Step(NamedTuple):
    """One element of a phrase."""

    element: Element
    first: Keys | None
    """The FIRST set. None if it may start with anything."""
    optional: bool = False
    options: tuple[tuple["Step", ...], ...] = ()
    """The alternatives of a choice, or what a repeat repeats."""
    slot: str | None = None


class Way(NamedTuple):
    """A class member or the infix of a rule."""

    steps: tuple[Step, ...]
    meaning: str


def in_english(meaning: str) -> str:
    """The actions of the English grammar translate nothing."""
    return "" if is_action(meaning) else meaning


def _is_word(member: Phrase) -> bool:
    return len(member) == 1 and isinstance(member[0], Form | Exact)


def _union(sets: list[Keys | None]) -> Keys | None:
    if len(sets) == 1:
        return sets[0]
    return None if None in sets else frozenset().union(*filter(None, sets))


class Alternatives:
    """Phrases by the keys that they may start with, so that a parse tries only those that can match."""

    def __init__(self, steps: "Steps", phrases: Iterable[Phrase]) -> None:
        self._places: dict[str | None, list[int]] = {}
        for place, phrase in enumerate(phrases):
            first = {str(phrase[0])} if isinstance(phrase[0], Form | Exact) else steps.first(phrase)
            for key in [None] if first is None else first:
                self._places.setdefault(key, []).append(place)

    def starting(self, keys: Keys) -> list[int]:
        return sorted({place for key in (*keys, None) for place in self._places.get(key, ())})


class Steps:
    def __init__(self, classes: Classes, infixes: list[Phrase]) -> None:
        self._classes, self._infixes = classes, infixes
        self._steps: Memo[Element, Step] = Memo(self._step)
        self._longer: Memo[str, list[Phrase]] = Memo(self._longer_members)
        self._alternatives: Memo[str, Alternatives] = Memo(
            lambda name: Alternatives(self, self._longer[name])
        )
        self._member_ways: Memo[tuple[str, int], Way] = Memo(self._way_of_member)
        self.members: Memo[tuple[str, Keys], list[Way]] = Memo(self._members_starting)
        """By a class and the keys of a piece, the members other than single words that may start there."""

    @cached_property
    def _lexicon(self) -> Lexicon:
        return Lexicon(self._classes)

    @cached_property
    def _word_meanings(self) -> dict[str, dict[str, str]]:
        words: dict[str, dict[str, str]] = {}
        for name, members in self._classes.items():
            for member in filter(_is_word, members):
                words.setdefault(str(member[0]), {})[name] = in_english(meaning_of(member))
        return words

    @cached_property
    def _asked_about(self) -> Keys:
        """The keys that can change the course of a parse."""
        phrases = [
            m for members in self._classes.values() for m in members if not _is_word(m)
        ] + self._infixes
        elements = {element for phrase in phrases for element in phrase}
        return frozenset(map(str, {e for e in walk(elements) if isinstance(e, Form | Exact | Class)}))

    def keys(self, piece: Piece) -> Keys:
        keys = self._lexicon.keys(piece)
        return frozenset(key for key in keys if key in self._asked_about or key[1:-1] in self._classes)

    def meanings(self, piece: Piece) -> dict[str, str]:
        """The classes that list a piece as a word, each with its meaning there."""
        general, exact = (self._word_meanings.get(str(e), {}) for e in (Form(piece.form), Exact(piece.lower)))
        return general | exact

    def way(self, phrase: Phrase, meaning: str) -> Way:
        return Way(self._of(phrase), in_english(meaning))

    def first(self, phrase: Phrase) -> Keys | None:
        """Return the FIRST set of a phrase. None if it may start with anything, or be empty."""
        sets = []
        for step in map(self._steps.__getitem__, phrase):
            sets.append(step.first)
            if not step.optional:
                return _union(sets)
        return None

    def _of(self, phrase: Phrase) -> tuple[Step, ...]:
        return tuple(map(self._steps.__getitem__, phrase))

    def _longer_members(self, name: str) -> list[Phrase]:
        """In the order in which they are tried: the spelt-out ones first, and otherwise the later first."""
        members = [member for member in reversed(self._classes.get(name, ())) if not _is_word(member)]
        return sorted(members, key=lambda member: not all(isinstance(e, Form | Exact) for e in member))

    def _way_of_member(self, wanted: tuple[str, int]) -> Way:
        member = self._longer[wanted[0]][wanted[1]]
        return self.way(member, meaning_of(member))

    def _members_starting(self, wanted: tuple[str, Keys]) -> list[Way]:
        name, keys = wanted
        return [self._member_ways[name, place] for place in self._alternatives[name].starting(keys)]

    def _may_be_empty(self, phrases: Iterable[Phrase]) -> bool:
        return any(all(self._steps[element].optional for element in phrase) for phrase in phrases)

    def _step(self, element: Element) -> Step:
        match element:
            case Form() | Exact():
                return Step(element, frozenset({str(element)}))
            case Class(name):
                # A piece that is a member by itself has the class among its keys.
                longer = self._longer[name]
                first = _union([frozenset({str(element)}), *map(self.first, longer)])
                return Step(element, first, self._may_be_empty(longer), slot=name)
            case Filter(required, _):
                return Step(
                    element, frozenset({str(required[0])}) if required else None, slot=slot_name(element)
                )
            case Choice(phrases):
                first = _union(list(map(self.first, phrases)))
                return Step(element, first, self._may_be_empty(phrases), tuple(map(self._of, phrases)))
            case Repeat(inner, times):
                step = self._steps[inner]
                return Step(element, step.first, times != "+" or step.optional, ((step,),))
        return Step(element, None)
