"""The meanings in the words of one span: usually one, and two for a range."""

import re
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from ...lang.locale import locale_of
from ...text.cache import Memo
from ...text.pieces import PIECES
from ..meanings import Impossible, Meaning, Point
from .grammar import LONGEST_EXPRESSION, Words, english
from .ranges import LIST, RANGE, share

_TWO_DAYS = re.compile(r"(\d\d?)/(\d\d?)")


class SpanMeaning(NamedTuple):
    first: Meaning | None
    second: Meaning | None = None
    link: str | None = None

    @property
    def has_value(self) -> bool:
        return self.first is not None and getattr(self.first, "value", "") is not None


def _read(words: Words) -> SpanMeaning:
    if not 0 < len(words) <= LONGEST_EXPRESSION:
        return SpanMeaning(None)
    if "two-years" in PIECES[words[-1]].shapes:
        return _read_two_years(words[:-1], int(words[-1][:4]))
    if two_days := _read_two_days(words):
        return two_days
    grammar, cues = english(), locale_of("en").cues
    # "Ten to five" is a time, and "from ten to five" a range.
    if words[0] in cues["range-opener"] and (pair := _read_pair(words)):
        return pair
    whole = grammar.parse(words)
    if whole is not None and not _is_short_range(words, whole):
        other_end = grammar.parse(words, end=1) if len(words) > 3 else whole
        return SpanMeaning(whole) if other_end == whole else SpanMeaning(whole, other_end, RANGE)
    return _read_pair(words) or SpanMeaning(
        whole or grammar.parse_head(words) or grammar.likeliest_type(words)
    )


def _read_two_years(lead: Words, year: int) -> SpanMeaning:
    """ "2019/20" is a range, but a winter or a fiscal year "2019/20" is one, named after its end."""
    first, second = (readings()[(*lead, str(end))].first for end in (year, year + 1))
    if isinstance(second, Point) and (second.quarter or second.half):
        return SpanMeaning(second._replace(fiscal=1))
    if isinstance(second, Point) and (second.season == "WI" or second.fiscal):
        return SpanMeaning(second)
    return SpanMeaning(first, second, RANGE)


def _read_two_days(words: Words) -> SpanMeaning | None:
    """ "14/15 April" is a range, and "the night of 14/15 April" starts on the first of the two."""
    for index, word in enumerate(words):
        days = _TWO_DAYS.fullmatch(word)
        if days and 0 < int(days[2]) - int(days[1]) < 3 and english().parse(words) is None:
            start, end = (
                english().parse((*words[:index], day, *words[index + 1 :])) for day in days.groups()
            )
            if isinstance(start, Point) and start.day and start.month:
                return SpanMeaning(start) if start.day_part else SpanMeaning(start, end, RANGE)
    return None


def _read_pair(words: Words) -> SpanMeaning | None:
    grammar, cues = english(), locale_of("en").cues
    links = (cues["range"] | cues["list"]) - {","}
    for index in [index for index, word in enumerate(words) if word in links]:
        before, second = words[:index], grammar.parse(words[index + 1 :])
        if not before or second is None:
            continue
        plain = tuple(word for word in before if word not in cues["range-opener"])
        first = None
        if isinstance(second, Point) and second.hour is not None and len(plain) > 1:
            # In "Friday 2-3pm" the 2 is an hour.
            first = grammar.parse((*plain[:-1], "@", plain[-1]))
        first = first or grammar.parse(before) or grammar.parse(plain)
        if first is not None:
            link = (
                RANGE if words[index] in cues["range"] or cues["pair-opener"].intersection(before) else LIST
            )
            with suppress(Impossible):
                return SpanMeaning(*share(first, second), link)
    return None


def _is_short_range(words: Words, whole: Meaning) -> bool:
    """ "2011-12" is far more often two years than a December, and "May 19-20" is two days."""
    if (
        isinstance(whole, Point)
        and not (whole.zone or whole.shift or whole.quarter or whole.fiscal)
        and words.count("-") == 1
    ):
        dash = words.index("-")
        before, after = words[dash - 1], "".join(words[dash + 1 : dash + 2])
        if before.isdecimal() and len(before) < 3 and after[:1].isdecimal() and not whole.year:
            return True
    if not isinstance(whole, Point) or not whole.year or whole.day or words[-2:-1] not in (("-",), ("/",)):
        return False
    return words[-1].isdecimal() and whole.month == (whole.year + 1) % 100


@cache
def readings() -> Memo[Words, SpanMeaning]:
    return Memo(_read, limit=20_000)
