"""The automaton's alphabet. Pieces that no pattern can tell apart share one symbol."""

from collections.abc import Callable

from ..text.cache import LONGEST_KEY, Memo
from ..text.pieces import PIECES, Piece
from .keys import Lexicon
from .network import EVERY_PIECE

_MAX_PIECES = 100_000
_NOT_PLAIN = "not plain"


class Symbol:
    __slots__ = ("keys", "mask", "is_plain")

    def __init__(self, keys: tuple[str, ...], mask: int, is_plain: bool) -> None:
        self.keys = keys
        self.mask = mask
        """The keys as bits."""
        self.is_plain = is_plain
        """Whether its pieces are no breaks, and cannot continue a run of letters and digits."""


PAST_THE_END = Symbol((), 0, False)
"""No step takes it."""


class Symbols(dict[str, Symbol]):
    """The symbol of each entry of `Pieces.spaced`."""

    def __init__(self, bits: dict[str, int], lexicon: Lexicon) -> None:
        self._bits, self._lexicon = bits, lexicon
        self._asked = frozenset((*bits, _NOT_PLAIN))
        self._named = self._asked | lexicon.words
        self._by_keys: Memo[frozenset[str], Symbol] = Memo(self._new_symbol)
        self._unnamed: Memo[str, Symbol] = Memo(lambda spaced: self._symbol(spaced, lexicon.shape_keys))

    def _new_symbol(self, asked: frozenset[str]) -> Symbol:
        keys = (*(asked - {_NOT_PLAIN, EVERY_PIECE}), EVERY_PIECE)
        return Symbol(keys, sum(map(self._bits.__getitem__, keys)), _NOT_PLAIN not in asked)

    def _symbol(self, spaced: str, keys_of: Callable[[Piece], frozenset[str]]) -> Symbol:
        piece = PIECES[spaced]
        asked = self._asked & keys_of(piece)
        return self._by_keys[asked if piece.text and not spaced[0].isalnum() else asked | {_NOT_PLAIN}]

    def with_keys(self, symbol: Symbol, more: set[str]) -> Symbol:
        """The symbol of a piece that has further keys, from its annotation."""
        return self._by_keys[
            (self._asked & more).union(symbol.keys, () if symbol.is_plain else (_NOT_PLAIN,))
        ]

    def __missing__(self, spaced: str) -> Symbol:
        if len(self) >= _MAX_PIECES:
            self.clear()
        # Most new pieces are plain words that no pattern names, so they get the symbol of a stand-in.
        word = spaced.lstrip()
        if word.isalpha() and word.isascii() and (lower := word.lower()) not in self._named:
            stand_in = "xx" if word == lower else "Xx" if word.istitle() else "XX" if word.isupper() else word
            symbol = self._unnamed[spaced[: -len(word)] + stand_in]
        else:
            symbol = self._symbol(spaced, self._lexicon.keys)
        if len(spaced) <= LONGEST_KEY:
            self[spaced] = symbol
        return symbol
