"""From the words of an English expression to its meaning."""

from collections.abc import Iterator, Mapping
from functools import cache
from hashlib import blake2b
from typing import Any

import msgpack

from ...lang.knowledge import english_forms
from ...lang.locale import locale_of
from ...lang.precomputed import Precomputed
from ...patterns.elements import Form
from ...text.cache import Memo, lasting_objects
from ...text.pieces import split_phrase
from ..meanings import DATE, DURATION, SET, TIME, Duration, Fixed, Impossible, Meaning, Point
from . import calendars, dates, durations, sets, times  # noqa: F401  (they add their actions)
from .actions import ACTIONS, merge
from .chart import Derivation, Parser, Token
from .numerals import numeral_classes
from .productions import SILENT, UNKNOWN_WORD, compile_productions, split_off_words

Words = tuple[str, ...]
"""Pieces in lower case."""

LONGEST_EXPRESSION = 40
"""In pieces. Anything longer has no value."""

IMPOSSIBLE = Fixed(DATE, None)
"""The meaning of words that fit the grammar but no calendar."""

COMMON_PARSES = Precomputed("parses")

_EXPRESSION = "<expression>"
_TYPES = (SET, TIME, DATE, DURATION)

# No piece spans white space, and the words of expressions recur far more than the expressions do.
_CHUNKS: Memo[str, Words] = Memo(
    lambda chunk: tuple([piece.lower for piece in split_phrase(chunk)]), limit=20_000
)


def words_of(phrase: str) -> Words:
    return tuple([word for chunk in phrase.split() for word in _CHUNKS[chunk]])


_Goal = tuple[str, tuple[Words, ...]]
"""A symbol, and the classes of each token that it is to span."""


def _digest(goal: _Goal) -> bytes:
    return blake2b(msgpack.packb(goal), digest_size=10).digest()


class Grammar:
    def __init__(self, stored: Mapping[bytes, bytes]) -> None:
        phrases, self._words = split_off_words(compile_productions(english_forms(), ACTIONS))
        self._parser = Parser(phrases, merge)
        self._symbols = {name for each in phrases for slot in each.slots for name in slot.symbols}
        self._token_of: Memo[str, Token] = Memo(self._token, limit=20_000)
        self._stored = stored
        self._derivations: Memo[_Goal, Derivation | None] = Memo(self._derivation, limit=20_000)

    def _derivation(self, goal: _Goal) -> Derivation | None:
        packed = self._stored.get(_digest(goal))
        return msgpack.unpackb(packed, use_list=False) if packed else self._parser.derive(*goal)

    def derivation_table(self) -> dict[bytes, bytes]:
        """Those that texts have needed so far. Packed, they open in a tenth of the time and memory."""
        return dict(sorted((_digest(goal), msgpack.packb(each)) for goal, each in self._derivations.items()))

    def _token(self, word: str) -> Token:
        token: dict[str, Any]
        if word[0].isdecimal():
            token = numeral_classes(word)
            token[f'"{word}"'] = int(word) if word.isdecimal() and token else word
        else:
            token = {str(Form(word)): None}
        if not word.isalpha():
            return {name: meaning for name, meaning in token.items() if name in self._symbols}
        token = {each.symbol: each.action and each.action() for each in reversed(self._words.get(word, ()))}
        if word in self._symbols or not token:
            token[word if word in self._symbols else UNKNOWN_WORD] = None
        return token | {"<word>": word}

    def _tokens(self, words: Words) -> Iterator[Token]:
        if len(words) > 1 and words[0] == "." and words[1].isdecimal():
            words = (f"0.{words[1]}", *words[2:])
        for index, word in enumerate(words):
            if word not in SILENT or (word == "-" and self._joins_numbers(words, index)):
                yield self._token_of[word]

    def _joins_numbers(self, words: Words, index: int) -> bool:
        """Whether a dash is more than a hyphen, as in "24-26" and "GMT-5"."""
        if not 0 < index < len(words) - 1 or not words[index + 1][0].isdecimal():
            return False
        return words[index - 1][0].isdecimal() or self._is(words[index - 1], "<before-an-offset>")

    def _is(self, word: str, symbol: str) -> bool:
        return self._derivations[symbol, (tuple(self._token_of[word]),)] is not None

    def parse(self, words: Words, end: int = 0, symbol: str = _EXPRESSION) -> Meaning | None:
        """The meaning of exactly these words, or None if the grammar does not cover them.

        Of a range of amounts, as in "two to six days", `end` picks the first or the second.
        """
        tokens = list(self._tokens(words))
        derivation = self._derivations[symbol, tuple(map(tuple, tokens))]
        try:
            return self._parser.meaning(derivation, tokens, end) if derivation else None
        except Impossible:
            return IMPOSSIBLE

    def parse_head(self, words: Words) -> Meaning | None:
        """The meaning of "ten days of fighting", or of a date in a year, whatever phrase follows it."""
        cues = locale_of("en").cues
        for end in reversed(range(1, len(words))):
            if words[end] in cues["tail"]:
                head = self.parse(words[:end])
                names_a_place = words[end] in cues["place"] and any(
                    UNKNOWN_WORD in self._token_of[word] for word in words[end:]
                )
                if isinstance(head, Duration) or (isinstance(head, Point) and head.year and names_a_place):
                    return head
        return None

    def likeliest_type(self, words: Words) -> Fixed | None:
        """A type without a value for words that the grammar does not cover, if one of them gives it away."""
        shown = (type for type in _TYPES for word in words if self._is(word, f"<sign-of-{type.lower()}>"))
        return next((Fixed(type, None) for type in shown), None)


@cache
@lasting_objects()
def english() -> Grammar:
    return Grammar(COMMON_PARSES.read() or {})
