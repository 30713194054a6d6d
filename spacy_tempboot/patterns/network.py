"""Patterns as a network of cells, as in Thompson's construction. A class is compiled once, and is called.

A pattern's cells take its infix, then its postfix, and then its prefix from right to left. Context is mostly
common words, so it is only looked at where an infix has matched.
"""

from collections.abc import Iterable, Sequence
from itertools import dropwhile

from .elements import (
    Choice,
    Chunk,
    Class,
    Classes,
    Element,
    Exact,
    Filter,
    Form,
    Pattern,
    Phrase,
    Repeat,
    Tagged,
)
from .keys import END_KEYS

STEP, FORK, CALL, RETURN, POSTFIX, PREFIX, ACCEPT = range(7)
"""A cell takes a piece; goes on in several ways; matches a class; ends a class's member; begins a postfix or
a prefix; or ends a pattern."""

EVERY_PIECE = ""
"""A key that all pieces have, for a step that only forbids."""


class Cell:
    __slots__ = ("kind", "next", "key", "required", "forbidden", "options", "called", "number")

    next: "Cell"
    key: str
    """A key that a step's piece must have."""
    required: int
    forbidden: int
    """The further keys that it must and must not have, as bits."""
    options: Sequence["Cell"]
    called: "Cell"
    """The fork at which the members of a class start."""
    number: int
    """That of the pattern whose infix or context ends here."""

    def __init__(self, kind: int) -> None:
        self.kind = kind


def _cell_before(kind: int, following: Cell) -> Cell:
    cell = Cell(kind)
    cell.next = following
    return cell


def _fork(options: Sequence[Cell]) -> Cell:
    cell = Cell(FORK)
    cell.options = options
    return cell


def bits_of(keys: Iterable[str]) -> dict[str, int]:
    return {key: 1 << place for place, key in enumerate(keys)}


def _is_starred(element: Element) -> bool:
    return isinstance(element, Repeat) and element.times == "*"


class Network:
    """A piece is described by a set of keys, and each simple element is one key: its own syntax."""

    def __init__(
        self, patterns: Iterable[Pattern], classes: Classes, keys: Iterable[str] = (EVERY_PIECE,)
    ) -> None:
        """The first bits go to `keys`."""
        self.bits = bits_of(keys)
        """A bit for every key that some step asks about."""
        self.layers: set[str] = set()
        """The annotation layers that the patterns need."""
        self._classes = classes
        self._members: dict[tuple[str, bool], Cell] = {}
        self._return = Cell(RETURN)
        self.start = _fork([self._pattern(pattern, number) for number, pattern in enumerate(patterns)])

    def _pattern(self, pattern: Pattern, number: int) -> Cell:
        cell = Cell(ACCEPT)
        cell.number = number
        # At the far end of the context, any number of something asks for nothing.
        if prefix := (*dropwhile(_is_starred, pattern.prefix),):
            cell = _cell_before(PREFIX, self._phrase(prefix, cell, leftwards=True))
            cell.number = number
        if postfix := (*dropwhile(_is_starred, reversed(pattern.postfix)),):
            cell = _cell_before(POSTFIX, self._phrase(postfix[::-1], cell, leftwards=False))
            cell.number = number
        return self._phrase(pattern.infix, cell, leftwards=False)

    def _phrase(self, phrase: Phrase, following: Cell, leftwards: bool) -> Cell:
        for element in phrase if leftwards else reversed(phrase):
            following = self._element(element, following, leftwards)
        return following

    def _element(self, element: Element, following: Cell, leftwards: bool) -> Cell:
        if isinstance(element, Class):
            step, members = self._step(following, str(element)), self._longer_members(element.name, leftwards)
            if not members.options:
                return step
            if following is self._return:
                # The end of the inner class is the end of the outer one.
                return _fork((step, members))
            call = _cell_before(CALL, following)
            call.called = members
            return _fork((step, call))
        if isinstance(element, (Form, Exact)):
            return self._step(following, str(element))
        if isinstance(element, Choice):
            return _fork([self._phrase(option, following, leftwards) for option in element.options])
        if isinstance(element, Repeat):
            fork = _fork(())
            once = self._element(element.element, following if element.times == "?" else fork, leftwards)
            fork.options = (once, following)
            return once if element.times == "+" else fork
        if isinstance(element, Filter):
            first, *required = [*map(str, element.required)] or [EVERY_PIECE]
            return self._step(following, first, required, [*map(str, element.forbidden)])
        return self._unit(element, following, leftwards)

    def _step(
        self, following: Cell, key: str, required: Sequence[str] = (), forbidden: Sequence[str] = ()
    ) -> Cell:
        cell = _cell_before(STEP, following)
        cell.key = key
        if key not in self.bits:
            self._mask((key,))
        cell.required = self._mask(required) if required else 0
        cell.forbidden = self._mask(forbidden) if forbidden else 0
        return cell

    def _mask(self, keys: Iterable[str]) -> int:
        return sum({self.bits.setdefault(key, 1 << len(self.bits)) for key in keys})

    def _longer_members(self, name: str, leftwards: bool) -> Cell:
        """A member of one plain piece needs no cells: such a piece has the class among its keys."""
        if (name, leftwards) not in self._members:
            longer = [member for member in self._classes.get(name, ()) if not self._is_key(member, leftwards)]
            self._members[name, leftwards] = _fork([self._phrase(m, self._return, leftwards) for m in longer])
        return self._members[name, leftwards]

    def _is_key(self, member: Phrase, leftwards: bool) -> bool:
        if len(member) == 1 and isinstance(member[0], Class):
            return not self._longer_members(member[0].name, leftwards).options
        return len(member) == 1 and isinstance(member[0], (Form, Exact, Filter))

    def _unit(self, element: Tagged | Chunk, following: Cell, leftwards: bool) -> Cell:
        """Between the piece that starts a token, chunk or entity and the piece that ends it."""
        layer = element.layer if isinstance(element, Tagged) else "chunk"
        self.layers.add(layer)
        key, end, inside = str(element), END_KEYS[layer], _fork(())
        first = self._step(following if leftwards else inside, key, (), [end])
        last = self._step(inside if leftwards else following, end)
        inside.options = (first if leftwards else last, self._step(inside, EVERY_PIECE, (), [end]))
        return _fork((self._step(following, key, [end]), last if leftwards else first))
