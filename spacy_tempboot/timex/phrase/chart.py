"""A chart parser for the grammar in `values.txt`.

Which rules apply depends only on the classes of the tokens, so "3 May 1999" and "14 June 2020" share one
derivation, and only its actions run for each.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

Token = Mapping[str, Any]
"""The meaning of a word in each of its classes. The word itself is one of them, where a rule spells it."""
Derivation = tuple[Any, ...]
"""The number of a production and its parts with their keywords, or else a word's class and place.

Thousands are cached, and the garbage collector stops tracking plain tuples, as it would not closures.
"""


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


_Child = tuple[Slot, str, int, int]
_Chart = list[dict[str, dict[int, tuple[int, tuple[_Child, ...]]]]]
"""By start, symbol and end: the number of the production, and its children."""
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

    def derive(self, goal: str, classes: Sequence[Sequence[str]]) -> Derivation | None:
        """How tokens with these classes make a `goal`, if they do."""
        chart: _Chart = [{_NOTHING: {}} for _ in range(len(classes) + 1)]
        # From right to left, so whatever follows a production's first symbol is already known.
        for start in reversed(range(len(classes))):
            edges = chart[start]
            edges.update((symbol, {start + 1: (_WORD, ())}) for symbol in classes[start])
            agenda = [(symbol, start + 1) for symbol in classes[start]]
            for symbol, middle in agenda:
                by_second = self._openings.get(symbol)
                if by_second is None:
                    continue
                for second in sorted(by_second.keys() & chart[middle].keys()):
                    for number, slot, rest in by_second[second]:
                        made, first = self.productions[number].symbol, ((slot, symbol, start, middle),)
                        found = _completions(chart, rest, middle, first) if rest else ((middle, first),)
                        for end, children in found:
                            ends = edges.setdefault(made, {})
                            if end not in ends:
                                agenda.append((made, end))
                            elif ends[end][0] <= number:
                                continue
                            ends[end] = number, children
        if len(classes) not in chart[0].get(goal, ()):
            return None
        return self._derivation(chart, goal, 0, len(classes))

    def _derivation(self, chart: _Chart, symbol: str, start: int, end: int) -> Derivation:
        number, children = chart[start][symbol][end]
        if number == _WORD:
            return _WORD, symbol, start
        parts = [
            (slot.keyword, self._derivation(chart, child, first, last))
            for slot, child, first, last in children
            if child[0] == "<" and slot.keyword != "_"
        ]
        if len(parts) == 1 and not parts[0][0] and self.productions[number].passes_on:
            return parts[0][1]
        return number, *parts

    def meaning(self, derivation: Derivation, tokens: Sequence[Token]) -> Any:
        number, *parts = derivation
        if number == _WORD:
            symbol, start = parts
            return tokens[start][symbol]
        plain, named = [], {}
        for keyword, part in parts:
            if keyword:
                named[keyword] = self.meaning(part, tokens)
            else:
                plain.append(self.meaning(part, tokens))
        return self.productions[number].action(*plain, **named)


def _beginnings(slots: tuple[Slot, ...]) -> Iterator[tuple[Slot, tuple[Slot, ...]]]:
    """Each slot that can come first, with the slots after it."""
    for index, slot in enumerate(slots):
        yield slot, slots[index + 1 :]
        if not slot.optional:
            return


def _completions(
    chart: _Chart, slots: tuple[Slot, ...], start: int, children: tuple[_Child, ...]
) -> Iterator[tuple[int, tuple[_Child, ...]]]:
    if not slots:
        yield start, children
        return
    slot, rest = slots[0], slots[1:]
    for symbol in slot.symbols:
        for end in chart[start].get(symbol, ()):
            yield from _completions(chart, rest, end, (*children, (slot, symbol, start, end)))
    if slot.optional:
        yield from _completions(chart, rest, start, children)
