"""The possible values of an expression, and the one that was chosen."""

from bisect import bisect_left
from typing import Any, NamedTuple

from ..calendar.moments import Moment
from ..link.expression import Expression
from ..meanings import Meaning

Feature = tuple[str, ...]
"""The parts of a name in the file of weights."""
Reason = tuple[Any, ...]
"""A key of `reasons.REASONS`, and what goes into its sentence."""


class Candidate(NamedTuple):
    moment: Moment | None
    """Its date or time, or for a length the date that it leads to."""
    features: list[Feature]
    reasons: tuple[Reason, ...] = ()
    source: Expression | None = None
    """The expression that it counts from."""
    meaning: Meaning | None = None
    """With its sort, order, zone and half of the day settled."""


class Choice(NamedTuple):
    best: Candidate
    probability: float
    """That of its value, and of the values that it counts from."""
    basis: str
    candidates: list[Candidate]
    shares: list[float]
    """The probability of each candidate."""


class Buckets:
    """Names for the ranges of a number, which is how a linear model can weigh it."""

    def __init__(self, unit: str, *limits: float) -> None:
        self._limits = limits
        self._names = [f"up to {limit} {unit}".strip() for limit in limits] + [
            f"over {limits[-1]} {unit}".strip()
        ]

    def __call__(self, number: float) -> str:
        return self._names[bisect_left(self._limits, number)]


def side_of(days: int) -> str:
    return "back" if days < 0 else "ahead" if days else "same"
