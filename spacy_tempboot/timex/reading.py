"""The meanings in the words of one span: usually one, and two for a range."""

from functools import cache
from typing import NamedTuple

from ..text.cache import Memo
from .grammar import LONGEST_EXPRESSION, Words, english
from .meanings import Impossible, Meaning, Point
from .ranges import LIST, LIST_WORDS, RANGE, RANGE_WORDS, share


class Reading(NamedTuple):
    first: Meaning | None
    second: Meaning | None = None
    link: str | None = None


def _read(words: Words) -> Reading:
    if not 0 < len(words) <= LONGEST_EXPRESSION:
        return Reading(None)
    grammar = english()
    between = words[0] == "between"
    whole = None if between else grammar.parse(words)
    if whole is not None and not _is_short_range(words, whole):
        return Reading(whole)
    for index, word in enumerate(words):
        if index > between and (word in RANGE_WORDS or word in LIST_WORDS):
            first = grammar.parse(words[between:index])
            second = first and grammar.parse(words[index + 1 :])
            if second is not None:
                link = RANGE if between or word in RANGE_WORDS else LIST
                try:
                    return Reading(*share(first, second), link)
                except Impossible:
                    continue
    return Reading(whole or grammar.parse_head(words))


def _is_short_range(words: Words, whole: Meaning) -> bool:
    """ "2011-12" is far more often two years than a December."""
    if not isinstance(whole, Point) or not whole.year or whole.day or words[-2:-1] not in (("-",), ("/",)):
        return False
    return words[-1].isdecimal() and whole.month == (whole.year + 1) % 100


@cache
def readings() -> Memo[Words, Reading]:
    return Memo(_read, limit=20_000)
