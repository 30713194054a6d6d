"""A chart parser for the grammar's classes.

Which productions apply depends only on the classes of the tokens, so "3 May 1999" and "14 June 2020" share
one derivation, and only its actions run for each.

Every place before a slot, and the end of every production, is one bit of a long integer. One `&` and one
shift then move all productions over a symbol at once, as in the Shift-And algorithm for strings.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from ...text.cache import Memo
from .productions import Production, Slot, is_group

Token = Mapping[str, Any]
"""The meaning of a word by each element that matches it."""

Derivation = tuple[Any, ...]
"""The number of a production and its parts with their keywords, or else a word's symbol and position.

Thousands are cached, and the garbage collector stops tracking plain tuples, as it would not closures.
"""

_WORD = -1


class _Cell(NamedTuple):
    """A cell of the chart: the symbols that span a run of words."""

    symbols: dict[str, int]
    """Maps each symbol to the number of its production."""
    fills: int
    """Bitmask of the dotted rules that expect these symbols."""
    opens: int
    """Bitmask of the dotted rules just past a first symbol that is one of these."""


_Chart = list[dict[int, _Cell]]
"""The cells, by start and end position."""
_Child = tuple[str, int, int]


class Parser:
    """Where two productions give a symbol over the same words, the earlier one wins."""

    def __init__(self, productions: Sequence[Production], merge: Callable[..., Any]) -> None:
        """`merge` is the action of a production that has several parts and names none."""
        self.productions = productions
        self._merge = merge
        self._slots_taking: dict[str, int] = defaultdict(int)
        self._ending_at: dict[int, int] = {}
        self._optional = self._ends = starts = 0
        place = 1
        for number, production in enumerate(productions):
            starts |= place
            for symbols, optional in production.slots:
                for symbol in symbols:
                    self._slots_taking[symbol] |= place
                if optional:
                    self._optional |= place
                place <<= 1
            self._ends |= place
            self._ending_at[place.bit_length()] = number
            place <<= 1
        self._starts = self._past_optional(starts)
        self._word_cells: Memo[tuple[str, ...], _Cell] = Memo(lambda symbols: self._cell(symbols, 0))
        self._phrase_cells: Memo[int, _Cell] = Memo(lambda ends: self._cell((), ends), limit=10_000)

    def _past_optional(self, places: int) -> int:
        """Advance the dots past optional slots. An addition does it, as its carry runs through their bits."""
        return places | ((places & self._optional) + self._optional) ^ self._optional

    def _cell(self, of_word: Iterable[str], ends: int) -> _Cell:
        """The cell with a word's symbols, those of complete productions, and all that one of them makes."""
        symbols = dict.fromkeys(of_word, _WORD)
        fills = 0
        for symbol in symbols:
            fills |= self._slots_taking.get(symbol, 0)
        opens = self._past_optional((self._starts & fills) << 1)
        new = ends = ends | opens & self._ends
        while new:
            while new:
                last = new.bit_length()
                new ^= 1 << last - 1
                number = self._ending_at[last]
                symbol = self.productions[number].symbol
                if number <= symbols.setdefault(symbol, number):
                    symbols[symbol] = number
                    fills |= self._slots_taking.get(symbol, 0)
            opens = self._past_optional((self._starts & fills) << 1)
            new = opens & self._ends & ~ends
            ends |= new
        return _Cell(symbols, fills, opens)

    def derive(self, goal: str, classes: tuple[tuple[str, ...], ...]) -> Derivation | None:
        """How tokens with these classes make a `goal`, if they do."""
        size = len(classes)
        chart: _Chart = [{} for _ in range(size + 1)]
        # From right to left, so whatever follows a production's first symbol is already known.
        for start in reversed(range(size)):
            cell = chart[start][start + 1] = self._word_cells[classes[start]]
            reached = [0] * (size + 1)
            for end in range(start + 1, size + 1):
                if end == start + 1:
                    places = cell.opens
                elif not reached[end]:
                    continue
                else:
                    places = self._past_optional(reached[end] << 1)
                    if complete := places & self._ends:
                        cell = chart[start][end] = self._phrase_cells[complete]
                        places |= cell.opens
                for further, following in chart[end].items():
                    reached[further] |= places & following.fills
        if size not in chart[0] or goal not in chart[0][size].symbols:
            return None
        return self._derivation(chart, goal, 0, size)

    def _derivation(self, chart: _Chart, symbol: str, start: int, end: int) -> Derivation | None:
        """None for words that add no meaning."""
        number = chart[start][end].symbols[symbol]
        if number == _WORD:
            return _WORD, symbol, start
        production, parts = self.productions[number], []
        children = _children(chart, production.slots, start, end) or ()
        uses: dict[str, int] = {}
        for child in self._ungrouped(chart, children):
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

    def _ungrouped(self, chart: _Chart, children: Iterable[_Child]) -> Iterator[_Child]:
        for symbol, start, end in children:
            if is_group(symbol):
                slots = self.productions[chart[start][end].symbols[symbol]].slots
                yield from self._ungrouped(chart, _children(chart, slots, start, end) or ())
            else:
                yield symbol, start, end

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


def _children(chart: _Chart, slots: tuple[Slot, ...], start: int, end: int) -> tuple[_Child, ...] | None:
    """How the slots share the words `start:end`. Each takes as many as it can."""
    if not slots:
        return () if start == end else None
    (symbols, optional), rest = slots[0], slots[1:]
    for middle, cell in reversed(chart[start].items()):
        if middle == end or (rest and middle < end):
            for symbol in symbols:
                if symbol in cell.symbols:
                    if (later := _children(chart, rest, middle, end)) is not None:
                        return (symbol, start, middle), *later
                    break
    return _children(chart, rest, start, end) if optional else None
