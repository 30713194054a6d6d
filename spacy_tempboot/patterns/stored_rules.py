"""Parsed rules as plain data, which opens several times as fast as their text."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any

from .elements import (
    Choice,
    Chunk,
    Class,
    Exact,
    Filter,
    Form,
    Member,
    Pattern,
    Repeat,
    Tagged,
    with_meaning,
)
from .rules import Rule, RuleSet

Row = tuple[Any, ...]
"""The number of a kind, then the numbers of the earlier rows that are its parts. A leaf has its value."""

_BUILDERS: dict[type, Callable[..., Any]] = {
    tuple: lambda *parts: parts,
    Member: with_meaning,
    dict: lambda keys, values: dict(zip(keys, values)),
    **{kind: kind for kind in (Form, Exact, Class, Tagged, Chunk, Filter, Choice, Repeat, Pattern, Rule)},
}
_LEAF = -1


def _parts(thing: Any) -> Sequence[Any]:
    if isinstance(thing, Member):
        return tuple(thing), thing.meaning
    if isinstance(thing, dict):
        return tuple(thing), tuple(thing.values())
    return thing if isinstance(thing, tuple) else [getattr(thing, field.name) for field in fields(thing)]


def rows_of(*rule_sets: RuleSet) -> list[Row]:
    """Equal parts are stored once. Corrections are left out."""
    numbers: dict[Row, int] = {}
    kinds = list(_BUILDERS)

    def number(thing: Any) -> int:
        is_leaf = type(thing) not in _BUILDERS
        row = (_LEAF, thing) if is_leaf else (kinds.index(type(thing)), *map(number, _parts(thing)))
        return numbers.setdefault(row, len(numbers))

    number(tuple((each.rules, dict(each.classes)) for each in rule_sets))
    return list(numbers)


def rule_sets_in(rows: Sequence[Row]) -> list[RuleSet]:
    made: list[Any] = []
    builders, part = list(_BUILDERS.values()), made.__getitem__
    for kind, *parts in rows:
        made.append(parts[0] if kind == _LEAF else builders[kind](*map(part, parts)))
    return [RuleSet(rules, classes) for rules, classes in made[-1]]
