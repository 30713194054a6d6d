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
                    for number, rest in by_second[second]:
                        made, first = self.productions[number].symbol, ((symbol, start, middle),)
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

    def _derivation(self, chart: _Chart, symbol: str, start: int, end: int) -> Derivation | None:
        """None for words that add no meaning."""
        number, children = chart[start][symbol][end]
        if number == _WORD:
            return _WORD, symbol, start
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
) -> Iterator[tuple[int, tuple[_Child, ...]]]:
    if not slots:
        yield start, children
        return
    slot, rest = slots[0], slots[1:]
    for symbol in slot.symbols:
        for end in chart[start].get(symbol, ()):
            yield from _completions(chart, rest, end, (*children, (symbol, start, end)))
    if slot.optional:
        yield from _completions(chart, rest, start, children)
