"""A chart parser for the grammar's classes.

Which productions apply depends only on the classes of the tokens, so "3 May 1999" and "14 June 2020" share
one derivation, and only its actions run for each.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .productions import Production, Slot, is_group

Token = Mapping[str, Any]
"""The meaning of a word by each element that matches it."""

Derivation = tuple[Any, ...]
"""The number of a production and its parts with their keywords, or else a word's symbol and position.

Thousands are cached, and the garbage collector stops tracking plain tuples, as it would not closures.
"""

_Child = tuple[str, int, int]
_Chart = list[dict[str, dict[int, tuple[int, tuple[_Child, ...]]]]]
"""By start, symbol and end: the number of the production, and its children."""

_WORD = -1
_NOTHING = ""
_SHARED_COLUMNS, _MOST_COLUMNS = 2, 5000


class _Opening(NamedTuple):
    """A production whose first symbol has been found."""

    number: int
    rest: tuple[Slot, ...]


class Parser:
    """Where two productions give a symbol over the same words, the earlier one wins."""

    def __init__(self, productions: Sequence[Production], merge: Callable[..., Any]) -> None:
        """`merge` is the action of a production that has several parts and names none."""
        self.productions = productions
        self._merge = merge
        self._columns: dict[tuple[tuple[str, ...], ...], dict[str, Any]] = {}
        # By first symbol, and then by the symbol that can follow it, or _NOTHING if none has to.
        self._openings: dict[str, dict[str, list[_Opening]]] = {}
        for number, production in enumerate(productions):
            for slot, rest in _beginnings(production.slots):
                seconds = [symbol for second, _ in _beginnings(rest) for symbol in second.symbols]
                if all(later.optional for later in rest):
                    seconds = [_NOTHING]
                opening = _Opening(number, rest)
                for symbol in slot.symbols:
                    by_second = self._openings.setdefault(symbol, {})
                    for second in seconds:
                        by_second.setdefault(second, []).append(opening)

    def derive(self, goal: str, classes: tuple[tuple[str, ...], ...]) -> Derivation | None:
        """How tokens with these classes make a `goal`, if they do."""
        # Places count back from the end, which is -1. A column depends only on the tokens from there on, so
        # phrases that end alike share their last columns.
        chart: _Chart = [{_NOTHING: {}}]
        for size in range(1, len(classes) + 1):
            ending = classes[-size:]
            chart.insert(0, self._columns.get(ending) or {_NOTHING: {}})
            if len(chart[0]) == 1:
                self._fill(chart, -size - 1, ending[0])
                if size <= _SHARED_COLUMNS and len(self._columns) < _MOST_COLUMNS:
                    self._columns[ending] = chart[0]
        if -1 not in chart[0].get(goal, ()):
            return None
        return self._derivation(chart, goal, -len(chart), -1)

    def _fill(self, chart: _Chart, start: int, symbols: Sequence[str]) -> None:
        """From right to left, so whatever follows a production's first symbol is already known."""
        edges = chart[start]
        edges.update((symbol, {start + 1: (_WORD, ())}) for symbol in symbols)
        agenda = [(symbol, start + 1) for symbol in symbols]
        for symbol, middle in agenda:
            by_second = self._openings.get(symbol)
            if by_second is None:
                continue
            first = ((symbol, start, middle),)
            for second in sorted(by_second.keys() & chart[middle].keys()):
                for number, rest in by_second[second]:
                    made = self.productions[number].symbol
                    for end, children in (
                        _completions(chart, rest, middle, first) if rest else ((middle, first),)
                    ):
                        ends = edges.setdefault(made, {})
                        if end not in ends:
                            agenda.append((made, end))
                        elif ends[end][0] <= number:
                            continue
                        ends[end] = number, children

    def _derivation(self, chart: _Chart, symbol: str, start: int, end: int) -> Derivation | None:
        """None for words that add no meaning."""
        number, children = chart[start][symbol][end]
        if number == _WORD:
            return _WORD, symbol, start + 1
        production, parts = self.productions[number], []
        uses: dict[str, int] = {}
        for child in _ungrouped(chart, children):
            name = child[0]
            uses[name] = uses.get(name, -1) + 1
            keyword = production.keywords.get((name, uses[name]), "")
            # A class passes its meaning on, and so do digits, such as those of `<two-digits> = 00`.
            has_meaning = name[0] in "<0" or (name[0] == '"' and not (production.action or children[1:]))
            if has_meaning and keyword != "_" and (part := self._derivation(chart, *child)):
                parts.append((keyword, part))
        if production.action is None and len(parts) < 2:
            return parts[0][1] if parts else None
        return number, *parts

    def meaning(self, derivation: Derivation, tokens: Sequence[Token], end: int = 0) -> Any:
        """Of a range of numbers, as in "two to six days", `end` picks the first or the second."""
        number, *parts = derivation
        if number == _WORD:
            symbol, start = parts
            return tokens[start][symbol]
        plain, named = [], {}
        for keyword, part in parts:
            # Words such as "the" and "th" add no meaning.
            if (meaning := self.meaning(part, tokens, end)) is None:
                continue
            if keyword:
                named[keyword] = meaning
            else:
                plain.append(meaning)
        action = self.productions[number].action
        if action is None and not plain:
            return None
        meaning = (action or self._merge)(*plain, **named)
        return meaning[end] if type(meaning) is list else meaning


def _ungrouped(chart: _Chart, children: tuple[_Child, ...]) -> Iterator[_Child]:
    for symbol, start, end in children:
        if is_group(symbol):
            yield from _ungrouped(chart, chart[start][symbol][end][1])
        else:
            yield symbol, start, end


def _beginnings(slots: tuple[Slot, ...]) -> Iterator[tuple[Slot, tuple[Slot, ...]]]:
    """Each slot that can come first, with the slots after it."""
    for index, slot in enumerate(slots):
        yield slot, slots[index + 1 :]
        if not slot.optional:
            return


def _completions(
    chart: _Chart, slots: tuple[Slot, ...], start: int, children: tuple[_Child, ...]
) -> list[tuple[int, tuple[_Child, ...]]]:
    found = [(start, children)]
    for symbols, optional in slots:
        further = []
        for middle, earlier in found:
            column = chart[middle]
            for symbol in symbols:
                if symbol in column:
                    for end in column[symbol]:
                        further.append((end, (*earlier, (symbol, middle, end))))
            if optional:
                further.append((middle, earlier))
        if not (found := further):
            break
    return found
