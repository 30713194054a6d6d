"""Section 4.1: a pattern's frequency and precision, and three ways to combine them, where None refuses it."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from math import log

from ...registry import part


def frequency_score(instances: Mapping[str, int], control: Container[str], multiset: bool) -> int:
    """`instances` counts each infix that the pattern matched."""
    return sum(count if multiset else 1 for infix, count in instances.items() if infix in control)


def precision_score(instances: Mapping[str, int], control: Container[str], multiset: bool) -> float:
    size = sum(instances.values()) if multiset else len(instances)
    return frequency_score(instances, control, multiset) / size if size else 0.0


@part("Multiplicative.v1")
@dataclass
class Multiplicative:
    frequency_weight: float = 0.5
    precision_weight: float = 0.5
    frequency_epsilon: float = 1.0
    precision_epsilon: float = 0.01

    def __call__(self, frequency: int, precision: float) -> float | None:
        coverage = log(self.frequency_epsilon + frequency)
        return self.frequency_weight * coverage + self.precision_weight * log(
            self.precision_epsilon + precision
        )


@part("CollinsSinger.v1")
@dataclass
class CollinsSinger:
    threshold: float = 0.5

    def __call__(self, frequency: int, precision: float) -> float | None:
        return frequency if precision >= self.threshold else None


@part("Riloff.v1")
@dataclass
class Riloff:
    threshold: float = 0.5

    def __call__(self, frequency: int, precision: float) -> float | None:
        # The paper gives such a pattern 0, which would still select it when there is room.
        return precision * log(frequency) if precision >= self.threshold else None
