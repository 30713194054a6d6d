"""A run's iterations as tables and small charts."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

from ..learn.task import Iteration

CHART_WIDTH, CHART_HEIGHT = 200, 60


class Chart(NamedTuple):
    name: str
    first: float
    last: float
    points: list[tuple[float, float, bool]]
    """x, y, and whether the iteration was kept."""


class Stage(NamedTuple):
    name: str
    columns: list[str]
    rows: list[tuple[int, bool, dict[str, Any]]]
    """The iteration's number, whether it was kept, and its figures."""
    charts: list[Chart]


def stages(history: Sequence[Iteration], kept: int | None) -> list[Stage]:
    found = []
    for name, numbered in groupby(enumerate(history), lambda pair: pair[1].stage):
        rows = [
            (
                iteration.number,
                index == kept,
                {"rules": len(iteration.model.rules.rules), **iteration.figures},
            )
            for index, iteration in numbered
        ]
        columns = list(dict.fromkeys(column for _, _, figures in rows for column in figures))
        found.append(Stage(name, columns, rows, list(filter(None, (_chart(c, rows) for c in columns)))))
    return found


def _chart(column: str, rows: list[tuple[int, bool, dict[str, Any]]]) -> Chart | None:
    values = [
        (place, figures[column], kept)
        for place, (_, kept, figures) in enumerate(rows)
        if isinstance(figures.get(column), int | float)
    ]
    if len(values) < 2:
        return None
    low, high = min(0, *(value for _, value, _ in values)), max(value for _, value, _ in values)
    points = [
        (
            round(CHART_WIDTH * place / (len(rows) - 1), 1),
            round(CHART_HEIGHT * (1 - (value - low) / (high - low or 1)), 1),
            kept,
        )
        for place, value, kept in values
    ]
    return Chart(column, values[0][1], values[-1][1], points)
