"""Values for a user's own terms."""

import re
from collections.abc import Mapping
from typing import Any

from ...errors import TempbootError
from ..meanings import DATE, DURATION, SET, TIME, Fixed
from .grammar import LONGEST_EXPRESSION, Words, words_of
from .reading import SpanMeaning, readings

Term = str | dict[str, str]
"""An English expression that means the same, or TIMEX3 attributes."""

_PERIOD = r"P(?!$)(?:(?:\d*\.?\d+|X)(?:ML|CE|DE|WE|[YQMWD]))*(?:T(?:(?:\d*\.?\d+|X)[HMS])+)?"
_DAY = r"(?:BC|FY)?[\dX]{1,4}(?:-[\dA-Z]{1,3}){0,2}"
_TIME = rf"(?:{_DAY})?T[\dA-Z:+-]+"
_VALUE_SHAPES = {
    DATE: rf"{_DAY}|(?:PAST|PRESENT|FUTURE)_REF",
    TIME: _TIME,
    DURATION: _PERIOD,
    SET: rf"{_PERIOD}|{_DAY}|{_TIME}",
}


def compile_terms(terms: Any) -> dict[Words, SpanMeaning]:
    if not isinstance(terms, Mapping):
        raise TempbootError('Terms are a mapping, such as {"q6h": {"type": "SET", "value": "PT6H"}}.')
    compiled = {}
    for term, meaning in terms.items():
        words = words_of(term) if isinstance(term, str) else ()
        if not 0 < len(words) <= LONGEST_EXPRESSION:
            raise TempbootError(f"The term {term!r:.60} must be text of 1 to {LONGEST_EXPRESSION} words.")
        compiled[words] = (
            _paraphrase(term, meaning) if isinstance(meaning, str) else _attributes(term, meaning)
        )
    return compiled


def _paraphrase(term: str, expression: str) -> SpanMeaning:
    reading = readings()[words_of(expression)]
    if reading.first is None or getattr(reading.first, "value", "") is None:
        raise TempbootError(
            f"The term {term!r} is said to mean {expression!r:.60}, which has no value. Give an English time "
            'expression, or attributes such as {"type": "SET", "value": "PT6H"}.'
        )
    return reading


def _attributes(term: str, given: Any) -> SpanMeaning:
    if not (
        isinstance(given, Mapping)
        and {"type", "value"} <= set(given) <= set(Fixed._fields)
        and all(isinstance(field, str) for field in given.values())
    ):
        raise TempbootError(
            f"The term {term!r} needs a type and a value, and may have mod, quant and freq: all text."
        )
    if given["type"] not in _VALUE_SHAPES:
        raise TempbootError(f"The type of the term {term!r} must be one of {', '.join(_VALUE_SHAPES)}.")
    if not re.fullmatch(_VALUE_SHAPES[given["type"]], given["value"]):
        raise TempbootError(
            f"{given['value']!r:.60}, given for the term {term!r}, is no TIMEX3 {given['type']}."
        )
    return SpanMeaning(Fixed(**given))
