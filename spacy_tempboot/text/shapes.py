"""The built-in classes: what a piece looks like, in any language."""

import re
from functools import lru_cache

_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_MONTH = r"(?:0?[1-9]|1[0-2])"
_YEAR = r"(?:1\d|20)\d\d"


def _with_next_year(year: int) -> str:
    century, rest = divmod(year + 1, 100)
    return f"{year}/(?:{century})?{rest:02}"


_NUMBER_SHAPES = {
    name: re.compile(shape)
    for name, shape in {
        "numeral": r"\d+(?:,\d\d\d)*(?:[.,]\d+)?",
        "digits": r"\d+",
        "year": _YEAR,
        "recent-year": r"(?:1[89]|20)\d\d",
        "day": _DAY,
        "hour": r"[01]?\d|2[0-4]",
        "clock": r"(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)?",
        "dotted-clock": r"(?:[01]?\d|2[0-4])\.[0-5]\d",
        "numeric-date": (
            rf"{_YEAR}([-/.]){_MONTH}\1{_DAY}|{_DAY}([-/.]){_DAY}\2{_YEAR}"
            rf"|{_DAY}([-/]){_MONTH}\3\d\d|{_MONTH}([-/]){_DAY}\4\d\d|(?=\d\d\.\d\d){_DAY}\.{_MONTH}\.\d\d"
        ),
        "month-year": rf"{_MONTH}/{_YEAR}",
        "fraction": r"\d\d?/\d\d?",
        "day-month": rf"{_DAY}/{_MONTH}|{_MONTH}/{_DAY}",
        "two-years": r"(?=\d{4}/)(?:" + "|".join(map(_with_next_year, range(1900, 2099))) + ")",
        "early-clock": r"0\d[0-5]\d",
    }.items()
}
_CASES = ("lower", "capitalised", "upper")

NUMBER_CLASSES = frozenset(_NUMBER_SHAPES)
BUILT_IN_CLASSES = NUMBER_CLASSES | {"any", "word", "mark", "break", "glued", "line-start", *_CASES}

_BREAK = frozenset({"break", "line-start"})


def letter_case(word: str) -> str:
    return "upper" if word.isupper() and len(word) > 1 else "capitalised" if word[0].isupper() else "lower"


def shape_classes(text: str, space_before: str) -> frozenset[str]:
    if not text:
        return _BREAK
    if text[0].isalpha():
        return _shared(("word", letter_case(text)), space_before)
    if text[0].isdecimal():
        return _shared(
            tuple(name for name, shape in _NUMBER_SHAPES.items() if shape.fullmatch(text)), space_before
        )
    return _shared(("mark",), space_before)


@lru_cache(maxsize=1024)
def _shared(names: tuple[str, ...], space_before: str) -> frozenset[str]:
    if not space_before:
        names += ("glued",)
    elif "\n" in space_before or "\r" in space_before:
        names += ("line-start",)
    return frozenset((*names, "any"))
