"""Choosing a candidate for each expression, in reading order."""

import weakref
from math import exp

from ..link.document import Linked
from ..link.expression import Expression
from .candidates import Candidate, Choice
from .placing import candidates_of
from .reasons import ASSUMED, basis_of
from .scene import Scene
from .weights import Weights

_LIKELY = 0.7
"""A value that is less probable than this among its rivals is only assumed."""
_DEEPEST = 12
"""How many later expressions may wait for one another, as an event may be dated from another."""
_NO_VALUE = Choice(Candidate(None, []), 1.0, ASSUMED, [], [])


class Decoder:
    """Each choice sees the earlier ones and all stated dates. A later date is chosen on demand."""

    def __init__(self, linked: Linked, weights: Weights) -> None:
        # A weak reference lets the text be freed at once, with no wait for the garbage collector.
        this = weakref.proxy(self)
        self.scene = Scene(linked, weights, lambda expression: this._candidate_of(expression))
        self.choices: list[Choice | None] = [None] * len(linked.expressions)
        self._chain_of = {
            expression: chain for chain in linked.chains if len(chain) > 1 for expression in chain
        }
        self._waiting: set[Expression] = set()

    def decode(self) -> list[Choice]:
        scene, choices, expressions, read = self.scene, self.choices, self.scene.linked.expressions, 0
        for chain in scene.linked.chains:
            if chain[0].stamp is not scene.stamp:
                scene.enter(chain[0].stamp)
            end = read + len(chain)
            for expression in chain:
                self._choose_for(expression)
                while read < end and (choice := choices[read]):
                    scene.note(expressions[read], choice.best)
                    read += 1
        return [choice or _NO_VALUE for choice in choices]

    def _candidate_of(self, expression: Expression) -> Candidate | None:
        if not self.choices[expression.index] and len(self._waiting) < _DEEPEST:
            stamp, chain = self.scene.stamp, self._chain_of.get(expression, [expression])
            if self._waiting.isdisjoint(chain):
                self.scene.enter(expression.stamp)
                for each in chain:
                    self._choose_for(each)
                self.scene.enter(stamp)
        choice = self.choices[expression.index]
        return choice and choice.best

    def _choose_for(self, expression: Expression) -> None:
        if not self.choices[expression.index]:
            self._waiting.add(expression)
            self.choices[expression.index] = self._choose(candidates_of(self.scene, expression))
            self._waiting.remove(expression)

    def _choose(self, candidates: list[Candidate]) -> Choice:
        if not candidates:
            return _NO_VALUE
        best, shares, probability = candidates[0], [1.0], 1.0
        if len(candidates) > 1:
            scores = [self.scene.weights.total(candidate.features) for candidate in candidates]
            top = max(scores)
            odds = [exp(score - top) for score in scores]
            total = sum(odds)
            best, shares = candidates[scores.index(top)], [each / total for each in odds]
            probability = sum(share for each, share in zip(candidates, shares) if _is_same_value(each, best))
        source = self.choices[best.source.index] if best.source else None
        basis = (
            basis_of(best.reasons, source.basis if source else None) if probability >= _LIKELY else ASSUMED
        )
        return Choice(best, probability * (source.probability if source else 1), basis, candidates, shares)


def _is_same_value(first: Candidate, second: Candidate) -> bool:
    return first.moment == second.moment and (first.moment is not None or first.meaning == second.meaning)
