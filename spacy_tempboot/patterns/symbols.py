"""The automaton's alphabet. Pieces that no pattern can tell apart share one symbol."""

from collections.abc import Set

from ..text.cache import Memo
from ..text.pieces import PIECES
from .keys import Lexicon
from .network import EVERY_PIECE, Network

_MAX_PIECES = 100_000


class Symbol:
    __slots__ = ("keys", "mask")

    def __init__(self, keys: tuple[str, ...], mask: int) -> None:
        self.keys = keys
        self.mask = mask
        """The keys as bits."""


PAST_THE_END = Symbol((), 0)
"""No step takes it."""


class Symbols(dict[str, Symbol]):
    """The symbol of each entry of `Pieces.spaced`."""

    def __init__(self, network: Network, lexicon: Lexicon) -> None:
        self._bits, self._lexicon = network.bits, lexicon
        self._asked = frozenset(network.bits)
        self._named = self._asked | lexicon.words
        self._by_keys: Memo[frozenset[str], Symbol] = Memo(self._new_symbol)
        self._unnamed: Memo[str, Symbol] = Memo(
            lambda spaced: self.with_keys(lexicon.shape_keys(PIECES[spaced]))
        )

    def _new_symbol(self, asked: frozenset[str]) -> Symbol:
        keys = tuple(asked | {EVERY_PIECE})
        return Symbol(keys, sum(map(self._bits.__getitem__, keys)))

    def with_keys(self, keys: Set[str]) -> Symbol:
        return self._by_keys[self._asked & keys]

    def __missing__(self, spaced: str) -> Symbol:
        if len(self) >= _MAX_PIECES:
            self.clear()
        # Most new pieces are plain words that no pattern names, so they get the symbol of a stand-in.
        word = spaced.lstrip()
        if word.isalpha() and word.isascii() and (lower := word.lower()) not in self._named:
            stand_in = "xx" if word == lower else "Xx" if word.istitle() else "XX" if word.isupper() else word
            symbol = self._unnamed[spaced[: -len(word)] + stand_in]
        else:
            symbol = self._by_keys[self._asked & self._lexicon.keys(PIECES[spaced])]
        self[spaced] = symbol
        return symbol
