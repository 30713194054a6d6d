"""Stopping before the rules drift, with no labels to go by."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...registry import part
from ..task import Iteration


@part("ExpectedGain.v1")
@dataclass
class ExpectedGain:
    """Goes on while the new spans' contexts promise a gain, and keeps the best iteration."""

    max_iterations: int
    min_growth: float
    """A later iteration stands on more guesses, so it must promise this much more to be preferred."""

    def done(self, history: Sequence[Iteration]) -> bool:
        last = len(history) - 1
        no_news = last > 0 and not history[-1].figures.get("new words")
        return last >= self.max_iterations or no_news or self.best(history) < last

    def best(self, history: Sequence[Iteration]) -> int:
        gains = [iteration.figures.get("expected gain", 0) for iteration in history]
        best = 0
        for number, gain in enumerate(gains):
            # The first iteration also brings vetoes and openings, so it only has to do no harm.
            if gain > gains[best] * (1 + self.min_growth) or (number == 1 and gain >= 0):
                best = number
        return best
