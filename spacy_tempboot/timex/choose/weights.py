"""The fitted weights: a text file with a number and a feature's name on each line."""

from collections.abc import Iterable
from functools import cache
from itertools import repeat
from math import inf
from pathlib import Path

from ...errors import TempbootError
from .candidates import Feature

WEIGHTS_FILE = Path(__file__).with_name("weights.txt")
SEPARATOR = " | "
_SMALLEST, _LARGEST = 0.02, 50


class Weights(dict[Feature, float]):
    def total(self, features: Iterable[Feature]) -> float:
        return sum(map(self.get, features, repeat(0.0)))


def parse_weights(text: str, source: object) -> Weights:
    weights = Weights()
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip()[:1] not in "#":
            try:
                weight, name = line.split(maxsplit=1)
                weights[tuple(name.rstrip().split(SEPARATOR))] = checked = float(weight)
            except ValueError:
                checked = inf
            if not abs(checked) <= _LARGEST:
                raise TempbootError(
                    f"{source}, line {number}: write a number from -{_LARGEST} to {_LARGEST}, then a feature."
                )
    return weights


def weight_lines(weights: Weights) -> str:
    """Without those that are too small to matter."""
    kept = (pair for pair in sorted(weights.items()) if abs(pair[1]) >= _SMALLEST)
    return "".join(f"{weight:6.2f}  {SEPARATOR.join(name)}\n" for name, weight in kept)


@cache
def bundled_weights() -> Weights:
    return parse_weights(WEIGHTS_FILE.read_text("utf-8"), WEIGHTS_FILE)


def adjusted_weights(changes: Weights) -> Weights:
    """The bundled weights, with a model's own changes added to them."""
    weights = bundled_weights()
    changed = {name: weights.get(name, 0.0) + change for name, change in changes.items()}
    return Weights(weights | changed) if changed else weights
