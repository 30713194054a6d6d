"""The fitted weights: a text file with a number and a feature's name on each line."""

from collections.abc import Iterable
from functools import cache
from itertools import repeat
from pathlib import Path

from .candidates import Feature

WEIGHTS_FILE = Path(__file__).with_name("weights.txt")
SEPARATOR = " | "


class Weights(dict[Feature, float]):
    def total(self, features: Iterable[Feature]) -> float:
        return sum(map(self.get, features, repeat(0.0)))


@cache
def bundled_weights() -> Weights:
    lines = (
        line.split(maxsplit=1) for line in WEIGHTS_FILE.read_text("utf-8").splitlines() if line[:1] not in "#"
    )
    return Weights({tuple(name.split(SEPARATOR)): float(weight) for weight, name in lines})
