"""The actions that the grammar names in braces. Each builds a meaning from the meanings of a form's parts."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ..meanings import DATE, Fixed, Impossible, Number, Point

ACTIONS: dict[str, Callable[..., Any]] = {}


def action(function: Callable[..., Any]) -> Callable[..., Any]:
    ACTIONS[function.__name__] = function
    return function


@action
def agree(first: Any, second: Any) -> Any:
    """What two parts both say, as the number of "thirty (30)" is said twice."""
    if first is None or first == second:
        return second
    if second is None:
        return first
    raise Impossible


@action
def merge(*parts: Any, **fields: Any) -> Any:
    """One point with the fields of all the parts. A lone part, of any kind, is passed on."""
    if not parts:
        return Point(**fields)
    merged = parts[0]
    for part in parts[1:]:
        if not (isinstance(merged, Point) and isinstance(part, Point)):
            # "A few years ago at noon" is too vague to be a date.
            return part if isinstance(merged, Point) else merged
        if merged.mod and part.mod:
            part = part._replace(mod=None)
        merged = Point._make(map(agree, merged, part))
    if not isinstance(merged, Point):
        fields = {name: field for name, field in fields.items() if hasattr(merged, name)}
    return merged._replace(**fields) if fields else merged


@action
def fixed(value: str | None = None, type: str = DATE, **fields: Any) -> Fixed:
    return Fixed(type, value, **fields)


@action
def add(*numbers: Number) -> Number:
    return sum(numbers)


@action
def subtract(number: Number, less: Number) -> Number:
    return number - less


@action
def multiply(*numbers: Number) -> Number:
    return math.prod(numbers)


@action
def divide(numerator: int = 1, *, by: int) -> Number:
    return Fraction(numerator, by) if numerator % by else numerator // by


@action
def either(first: Number, second: Number) -> list[Number]:
    """The ends of "two to six". The parser reads the whole phrase once with each."""
    return [first, second]
