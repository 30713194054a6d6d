"""From the words of an expression to its meaning."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from ...lang.vocabulary import language_folder, word_lists
from ...text.cache import Memo
from ...text.pieces import split_phrase
from ..cues import CUES
from ..meanings import DATE, DURATION, SET, TIME, Duration, Fixed, Impossible, Meaning, Point
from .actions import ACTIONS
from .chart import Derivation, Parser, Token, constant, read_productions
from .numerals import numeral_classes

Words = tuple[str, ...]
"""Pieces in lower case."""

LONGEST_EXPRESSION = 40
"""In pieces. Anything longer has no value."""
IMPOSSIBLE = Fixed(DATE, None)

_SILENT = frozenset(',."()[]*_')
_UNKNOWN: Token = {"<unknown>": None}
_SIGNS_OF_TYPE = (
    (SET, {"<frequency>", "<weekdays>", "<day-parts>"}),
    (TIME, {"<clock>", "<meridiem>", "<named-hour>", "<day-part>"}),
    (DATE, {"<month>", "<weekday>", "<today>", "<holiday>", "<season>", "<year>", "<numeric-date>"}),
    (DURATION, {"<units>"}),
)


# No piece spans white space, and the words of expressions recur far more than the expressions do.
_CHUNKS: Memo[str, Words] = Memo(
    lambda chunk: tuple([piece.lower for piece in split_phrase(chunk)]), limit=20_000
)


def words_of(phrase: str) -> Words:
    return tuple([word for chunk in phrase.split() for word in _CHUNKS[chunk]])


class Grammar:
    def __init__(self, lang: str) -> None:
        text = (language_folder(lang) / "values.txt").read_text(encoding="utf-8")
        self._parser = Parser(read_productions(text, ACTIONS))
        symbols = dict.fromkeys(
            symbol for rule in self._parser.productions for slot in rule.slots for symbol in slot.symbols
        )
        entries: list[tuple[str, str, Any]] = [
            (word, word, None) for word in symbols if word[0] not in "<{" and "~" not in word
        ]
        for name, meanings in word_lists(lang).items():
            if f"<{name}>" in symbols:
                # An offset such as -05 is no number.
                convert = str if name == "zone" else constant
                entries += [(word, f"<{name}>", convert(meaning)) for word, meaning in meanings.items()]
        self._lexicon: dict[Words, dict[str, Any]] = {}
        self._longest: dict[str, int] = {}
        for spelling, symbol, meaning in entries:
            words = (spelling,) if spelling.isalpha() else words_of(spelling)
            token = self._lexicon.setdefault(words, {})
            token[symbol] = meaning
            if symbol in ("<small-number>", "<ordinal-word>"):
                token[f"{symbol[:-1]}-{'under' if meaning < 10 else 'from'}-ten>"] = meaning
            self._longest[words[0]] = max(len(words), self._longest.get(words[0], 0))
        self._numerals = Memo(numeral_classes, limit=10_000)
        self._derivations: Memo[tuple[Words, ...], Derivation | None] = Memo(self._derive, limit=10_000)

    def _derive(self, classes: tuple[Words, ...]) -> Derivation | None:
        return self._parser.derive("<expression>", classes)

    def _tokens(self, words: Words) -> Iterator[Token]:
        if len(words) > 1 and words[0] == "." and words[1].isdecimal():
            words = (f"0.{words[1]}", *words[2:])
        index = 0
        while index < len(words):
            word = words[index]
            size = min(self._longest.get(word, 1), len(words) - index)
            while size > 1 and words[index : index + size] not in self._lexicon:
                size -= 1
            if size > 1:
                yield self._lexicon[words[index : index + size]]
            elif word[0].isdecimal() and (word,) not in self._lexicon:
                yield self._numerals[word]
            elif word not in _SILENT and (word != "-" or _joins_numbers(words, index)):
                yield self._lexicon.get((word,), _UNKNOWN)
            index += size

    def _meaning(self, tokens: list[Token]) -> Meaning | None:
        derivation = self._derivations[tuple(map(tuple, tokens))]
        try:
            return self._parser.meaning(derivation, tokens) if derivation else None
        except Impossible:
            return IMPOSSIBLE

    def parse(self, words: Words) -> Meaning | None:
        """The meaning of exactly these words, or None if the grammar does not cover them."""
        return self._meaning(list(self._tokens(words)))

    def parse_head(self, words: Words) -> Meaning | None:
        """The meaning of "ten days of fighting", or of a date in a year, whatever phrase follows it."""
        tokens = list(self._tokens(words))
        for end in reversed(range(1, len(tokens))):
            if not CUES["tail"].isdisjoint(tokens[end]):
                head = self._meaning(tokens[:end])
                if isinstance(head, Duration) or (
                    isinstance(head, Point)
                    and head.year
                    and _UNKNOWN in tokens[end:]
                    and not CUES["place"].isdisjoint(tokens[end])
                ):
                    return head
        return None

    def likeliest_type(self, words: Words) -> Fixed | None:
        """A type without a value for words that the grammar does not cover, if one of them gives it away."""
        classes = {name for token in self._tokens(words) for name in token}
        return next((Fixed(type, None) for type, signs in _SIGNS_OF_TYPE if classes & signs), None)


def _joins_numbers(words: Words, index: int) -> bool:
    """Whether a dash is more than a hyphen, as in "24-26" and "GMT-5"."""
    if not 0 < index < len(words) - 1 or not words[index + 1][0].isdecimal():
        return False
    return words[index - 1][0].isdecimal() or words[index - 1] in ("gmt", "utc")


@cache
def english() -> Grammar:
    return Grammar("en")
