"""The built-in classes: what a piece looks like, in any language."""

import re
from functools import lru_cache

from .cache import Memo

_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_HOUR = r"(?:[01]?\d|2[0-4])"
_YEAR = r"(?:1\d|20)\d\d"
_FAR_YEAR = r"(?:2[1-9]\d\d|9999)"


def _dates(year: str) -> str:
    return rf"{year}([-/.]){_MONTH}\1{_DAY}|{_DAY}([-/.]){_DAY}\2{year}"


def _two_years() -> str:
    """A year from 1900 to 2098, a slash, and the next year with its century or without."""
    in_a_decade = "|".join(rf"{digit}/\1?(?:\2){digit + 1}" for digit in range(9))
    next_decade = "|".join(rf"{digit}9/\1?{digit + 1}0" for digit in range(9))
    return rf"(19|20)(?:(\d)(?:{in_a_decade})|{next_decade})|1999/(?:20)?00"


_NUMBER_SHAPES = {
    name: re.compile(shape)
    for name, shape in {
        "numeral": r"\d+(?:,\d\d\d)*(?:[.,]\d+)?",
        "digits": r"\d+",
        "year": _YEAR,
        "recent-year": r"(?:1[89]|20)\d\d",
        "far-year": _FAR_YEAR,
        "day": _DAY,
        "hour": _HOUR,
        "clock": rf"{_HOUR}:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?",
        "clock-with-seconds": rf"{_HOUR}:[0-5]\d:[0-5]\d(?:[.,]\d+)?",
        "dotted-clock": rf"{_HOUR}\.[0-5]\d",
        "colonless-clock": rf"{_HOUR}[0-5]\d",
        "early-clock": r"0\d[0-5]\d",
        "numeric-date": (
            rf"{_dates(_YEAR)}|{_DAY}([-/]){_MONTH}\3\d\d|{_MONTH}([-/]){_DAY}\4\d\d"
            rf"|(?=\d\d\.\d\d){_DAY}\.{_MONTH}\.\d\d"
        ),
        "far-numeric-date": _dates(rf"(?:{_FAR_YEAR}|0\d\d[1-9]|0[1-9]\d0)"),
        "date-like": r"\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2(?:\d\d){1,2}",
        "month-year": rf"{_MONTH}/{_YEAR}",
        "month-short-year": rf"{_MONTH}/(?:00|[7-9]\d)",
        "fraction": r"\d\d?/\d\d?",
        "day-month": rf"{_DAY}/{_MONTH}|{_MONTH}/{_DAY}",
        "dotted-day": rf"{_DAY}\.{_MONTH}",
        "two-years": _two_years(),
    }.items()
}
_CASES = ("lower", "capitalised", "upper")

NUMBER_CLASSES = frozenset(_NUMBER_SHAPES)
LAYOUT_CLASSES = frozenset({"glued", "line-start", "set-apart", *_CASES})
"""The classes that tell how a piece is set in the text, and not what it says."""
BUILT_IN_CLASSES = NUMBER_CLASSES | LAYOUT_CLASSES | {"any", "word", "mark", "break"}

_BREAK = frozenset({"break", "line-start", "set-apart"})


def letter_case(word: str) -> str:
    return "upper" if word.isupper() and len(word) > 1 else "capitalised" if word[0].isupper() else "lower"


def _number_shapes(number: str) -> tuple[str, ...]:
    return tuple(name for name, shape in _NUMBER_SHAPES.items() if shape.fullmatch(number))


number_shapes = Memo(_number_shapes, limit=10_000).__getitem__


def shape_classes(text: str, space_before: str) -> frozenset[str]:
    if not text:
        return _BREAK
    if text[0].isalpha():
        names: tuple[str, ...] = ("word", letter_case(text))
    else:
        names = number_shapes(text) if text[0].isdecimal() else ("mark",)
    if not space_before:
        names += ("glued",)
    elif "\n" in space_before or "\r" in space_before:
        names += ("line-start", "set-apart")
    elif "\t" in space_before:
        names += ("set-apart",)
    return _shared(names)


@lru_cache(maxsize=1024)
def _shared(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset((*names, "any"))
