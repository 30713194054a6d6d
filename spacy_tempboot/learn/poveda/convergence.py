"""When the paper's loop stops."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...registry import part
from ..task import Iteration


@part("Convergence.v1")
@dataclass
class Convergence:
    """Stop once an iteration selects no new example, or adds less than `min_growth` to the instances."""

    max_iterations: int
    min_growth: float

    def done(self, history: Sequence[Iteration]) -> bool:
        latest = history[-1].figures
        if len(history) > self.max_iterations or not latest["new examples"]:
            return True
        return len(history) > 1 and latest["instances"] < history[-2].figures["instances"] * (
            1 + self.min_growth
        )

    def best(self, history: Sequence[Iteration]) -> int:
        return len(history) - 1
