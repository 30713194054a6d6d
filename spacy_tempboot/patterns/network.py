"""Patterns as a network of cells, as in Thompson's construction. A class is compiled once, and is called."""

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

STEP, FORK, CALL, RETURN, OPEN, CLOSE, ACCEPT = range(7)
"""A cell takes a piece; goes on in several ways; matches a class; ends a class's member; starts or ends an
infix that has context; or ends a pattern."""

EVERY_PIECE = ""
"""A key that all pieces have, for a step that only forbids."""


class Cell:
    __slots__ = ("kind", "next", "key", "required", "forbidden", "options", "number")

    next: "Cell"
    key: str
    """A key that a step's piece must have, or the name of the class to call."""
    required: int
    forbidden: int
    """The keys that a step's piece must and must not have, as bits."""
    options: Sequence["Cell"]
    number: int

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


def _is_starred(element: Element) -> bool:
    return isinstance(element, Repeat) and element.times == "*"


class Network:
    """A piece is described by a set of keys, and each simple element is one key: its own syntax."""

    def __init__(self, patterns: Iterable[Pattern], classes: Classes) -> None:
        self.bits: dict[str, int] = {EVERY_PIECE: 1}
        """A bit for every key that some step asks about."""
        self.layers: set[str] = set()
        """The annotation layers that the patterns need."""
        self.members: dict[str, list[Cell]] = {}
        """For each class in use, the first cells of the members that are more than one plain piece."""
        self._classes = classes
        self._return = Cell(RETURN)
        self.starts = [self._pattern(pattern, number) for number, pattern in enumerate(patterns)]

    def _pattern(self, pattern: Pattern, number: int) -> Cell:
        cell = Cell(ACCEPT)
        cell.number = number
        # At the far end of the context, any number of something asks for nothing.
        prefix = (*dropwhile(_is_starred, pattern.prefix),)
        postfix = (*dropwhile(_is_starred, reversed(pattern.postfix)),)[::-1]
        if postfix:
            cell = _cell_before(CLOSE, self._phrase(postfix, cell))
        cell = self._phrase(pattern.infix, cell)
        return self._phrase(prefix, _cell_before(OPEN, cell)) if prefix else cell

    def _phrase(self, phrase: Phrase, following: Cell) -> Cell:
        for element in reversed(phrase):
            following = self._element(element, following)
        return following

    def _element(self, element: Element, following: Cell) -> Cell:
        if isinstance(element, Form | Exact):
            return self._step(following, str(element))
        if isinstance(element, Class):
            step = self._step(following, str(element))
            if not self._longer_members(element.name):
                return step
            call = _cell_before(CALL, following)
            call.key = element.name
            return _fork((step, call))
        if isinstance(element, Choice):
            return _fork([self._phrase(option, following) for option in element.options])
        if isinstance(element, Repeat):
            fork = _fork(())
            once = self._element(element.element, following if element.times == "?" else fork)
            fork.options = (once, following)
            return once if element.times == "+" else fork
        if isinstance(element, Filter):
            first, *required = [*map(str, element.required)] or [EVERY_PIECE]
            return self._step(following, first, required, map(str, element.forbidden))
        return self._unit(element, following)

    def _step(
        self, following: Cell, key: str, required: Iterable[str] = (), forbidden: Iterable[str] = ()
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

    def _longer_members(self, name: str) -> list[Cell]:
        # A member of one plain piece needs no cells: such a piece has the class among its keys.
        if name not in self.members:
            longer = (member for member in self._classes.get(name, ()) if not self._is_key(member))
            self.members[name] = [self._phrase(member, self._return) for member in longer]
        return self.members[name]

    def _is_key(self, member: Phrase) -> bool:
        if len(member) == 1 and isinstance(member[0], Class):
            return not self._longer_members(member[0].name)
        return len(member) == 1 and isinstance(member[0], Form | Exact | Filter)

    def _unit(self, element: Tagged | Chunk, following: Cell) -> Cell:
        """From the piece that starts a token, chunk or entity to the piece that ends it."""
        layer = element.layer if isinstance(element, Tagged) else "chunk"
        self.layers.add(layer)
        key, end, inside = str(element), END_KEYS[layer], _fork(())
        inside.options = (self._step(following, end), self._step(inside, EVERY_PIECE, (), [end]))
        return _fork((self._step(following, key, [end]), self._step(inside, key, (), [end])))
