"""A chart parser for the grammar in `values.txt`.

Which rules apply depends only on the classes of the tokens, so "3 May 1999" and "14 June 2020" share one
derivation, and only its actions run for each.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from ..text.cache import Memo

Token = Mapping[str, Any]
"""The meaning of a word in each of its classes. The word itself is one of them, where a rule spells it."""
Classes = tuple[tuple[str, ...], ...]
Derivation = Callable[[Sequence[Token]], Any]


class Slot(NamedTuple):
    symbols: tuple[str, ...]
    keyword: str
    optional: bool


class Production(NamedTuple):
    symbol: str
    slots: tuple[Slot, ...]
    action: Callable[..., Any]
    passes_on: bool = False
    """With no action written, a lone part is the meaning of the whole."""


_Child = tuple[str, str, int, int]
"""Its keyword, symbol, start and end."""
_Column = dict[str, dict[int, tuple[int, tuple[_Child, ...]]]]
"""By symbol and end: the number of the production, and its children. A place counts the tokens left."""
_WORD = -1
_NOTHING = ""


def constant(text: str) -> int | str:
    return int(text) if text.removeprefix("-").isdecimal() else text


def _slot(text: str) -> Slot:
    keyword, _, symbols = text.partition(":") if ":<" in text else ("", "", text)
    return Slot(tuple(symbols.removesuffix("?").split("|")), keyword, symbols.endswith("?"))


def read_productions(text: str, actions: Mapping[str, Callable[..., Any]]) -> list[Production]:
    productions = []
    for line in text.splitlines():
        if line and not line.startswith("#"):
            body, _, call = line.partition(" => ")
            symbol, _, *slots = body.split()
            arguments = call.split()
            name = arguments.pop(0) if arguments and "=" not in arguments[0] else "merge"
            pairs = (argument.split("=") for argument in arguments if "=" in argument)
            action = partial(
                actions[name],
                *(constant(argument) for argument in arguments if "=" not in argument),
                **{keyword: constant(value) for keyword, value in pairs},
            )
            productions.append(Production(symbol, tuple(map(_slot, slots)), action, not call))
    phrases = {
        symbol for rule in productions for slot in rule.slots for symbol in slot.symbols if "~" in symbol
    }
    return productions + [
        Production(phrase, tuple(map(_slot, phrase.split("~"))), actions["merge"])
        for phrase in sorted(phrases)
    ]


class _Opening(NamedTuple):
    """A production whose first symbol has been found."""

    number: int
    slot: Slot
    rest: tuple[Slot, ...]


class Parser:
    """Where two productions give a symbol over the same words, the earlier one wins."""

    def __init__(self, productions: Sequence[Production]) -> None:
        self.productions = productions
        # By first symbol, and then by the symbol that can follow it, or _NOTHING if none has to.
        self._openings: dict[str, dict[str, list[_Opening]]] = {}
        for number, production in enumerate(productions):
            for slot, rest in _beginnings(production.slots):
                seconds = [symbol for second, _ in _beginnings(rest) for symbol in second.symbols]
                if all(later.optional for later in rest):
                    seconds = [_NOTHING]
                opening = _Opening(number, slot, rest)
                for symbol in slot.symbols:
                    by_second = self._openings.setdefault(symbol, {})
                    for second in seconds:
                        by_second.setdefault(second, []).append(opening)
        self._made = [production.symbol for production in productions]
        self._columns: Memo[Classes, _Column] = Memo(self._column, limit=3_000)

    def derive(self, goal: str, classes: Classes) -> Derivation | None:
        """A function from tokens with these classes to their meaning as `goal`."""
        if 0 not in self._columns[classes].get(goal, ()):
            return None
        return self._derivation(classes, goal, len(classes), 0)

    def _column(self, classes: Classes) -> _Column:
        """The edges that start at the first token. Those of the later tokens are shared by equal endings."""
        if not classes:
            return {_NOTHING: {}}
        size, made = len(classes), self._made
        chart = [self._columns[classes[size - left :]] for left in range(size)]
        column: _Column = {symbol: {size - 1: (_WORD, ())} for symbol in classes[0]}
        column[_NOTHING] = {}
        agenda = [(symbol, size - 1) for symbol in classes[0]]
        for symbol, middle in agenda:
            by_second = self._openings.get(symbol)
            if by_second is None:
                continue
            for second in sorted(by_second.keys() & chart[middle].keys()):
                for number, slot, rest in by_second[second]:
                    first = ((slot.keyword, symbol, size, middle),)
                    found = _completions(chart, rest, middle, first) if rest else ((middle, first),)
                    for end, children in found:
                        ends = column.get(made[number])
                        if ends is None:
                            ends = column[made[number]] = {}
                        if end not in ends:
                            agenda.append((made[number], end))
                        elif ends[end][0] <= number:
                            continue
                        ends[end] = number, children
        return column

    def _derivation(self, classes: Classes, symbol: str, start: int, end: int) -> Derivation:
        number, children = self._columns[classes[-start:]][symbol][end]
        if number == _WORD:
            return lambda tokens: tokens[-start][symbol]
        action = self.productions[number].action
        plain, named = [], []
        for keyword, child, first, last in children:
            if child[0] == "<" and keyword != "_":
                part = self._derivation(classes, child, first, last)
                if keyword:
                    named.append((keyword, part))
                else:
                    plain.append(part)
        if len(plain) == 1 and not named and self.productions[number].passes_on:
            return plain[0]
        return lambda tokens: action(
            *[part(tokens) for part in plain], **{keyword: part(tokens) for keyword, part in named}
        )


def _beginnings(slots: tuple[Slot, ...]) -> Iterator[tuple[Slot, tuple[Slot, ...]]]:
    """Each slot that can come first, with the slots after it."""
    for index, slot in enumerate(slots):
        yield slot, slots[index + 1 :]
        if not slot.optional:
            return


def _completions(
    chart: list[_Column], slots: tuple[Slot, ...], start: int, children: tuple[_Child, ...]
) -> Iterator[tuple[int, tuple[_Child, ...]]]:
    if not slots:
        yield start, children
        return
    slot, rest = slots[0], slots[1:]
    for symbol in slot.symbols:
        for end in chart[start].get(symbol, ()):
            yield from _completions(chart, rest, end, (*children, (slot.keyword, symbol, start, end)))
    if slot.optional:
        yield from _completions(chart, rest, start, children)
