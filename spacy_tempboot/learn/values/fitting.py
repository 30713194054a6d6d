"""Fitting the weights that choose values and give their confidence. Each is drawn towards a prior."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from ...evaluation.labels import Labelled, has_fields, overlap, verdicts
from ...timex.choose.candidates import Feature
from ...timex.choose.decoding import Decoder
from ...timex.choose.weights import Weights
from ...timex.link.document import Linked
from ...timex.write.records import write
from ...timex.write.values import value_fields

_ROUNDS = 3
_CHOICE_PULL, _CONFIDENCE_PULL = 2.5, 2.0
"""How strongly a weight is drawn towards its prior."""
_LEAST_TEXTS = 4
"""A feature that names a word must occur in so many texts."""


class Trust(NamedTuple):
    """What a text's labels count for in each of the two fits."""

    choices: float = 1.0
    confidence: float = 1.0
    noise: float = 0.03
    """The chance that it has a wrong label or date, which no weight should bend to."""


class Read(NamedTuple):
    document: Labelled
    linked: Linked
    places: list[dict[str, int]]
    """The characters of each span."""
    trust: Trust = Trust()


def fit_weights(texts: Sequence[Read], prior: Weights) -> Weights:
    """A choice depends on those before it, so the texts are read again with each round's weights."""
    weights = prior
    for _ in range(_ROUNDS):
        weights = Weights(prior | fit_choices((text for text in texts if text.trust.choices), weights, prior))
    return Weights(weights | fit_confidence(texts, weights, prior))


class Rows:
    """A sparse matrix with a row for each list of features."""

    def __init__(self) -> None:
        self.rows: list[list[Feature]] = []
        self.texts: Counter[Feature] = Counter()

    def fitted(
        self, prior: Weights, pull: float, loss: Callable[[np.ndarray], tuple[float, np.ndarray]]
    ) -> Weights:
        """`loss` gives its value and gradient from the rows' scores."""
        named = {feature for row in self.rows for feature in row}
        names = sorted(
            each
            for each in named
            if each in prior or self.texts[each] >= _LEAST_TEXTS or not _names_a_word(each)
        )
        column = {name: number for number, name in enumerate(names)}
        cells = [
            (number, column[each]) for number, row in enumerate(self.rows) for each in row if each in column
        ]
        matrix = csr_matrix((np.ones(len(cells)), tuple(zip(*cells))), shape=(len(self.rows), len(names)))
        start = np.array([prior.get(name, 0.0) for name in names])

        def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
            value, gradient = loss(matrix @ weights)
            moved = weights - start
            return value + pull * moved @ moved / 2, matrix.T @ gradient + pull * moved

        # A tense speaks against one side, and so never against the present day or month.
        bounds = [(None, max(prior.get(name, 0), 0) if name[0] == "direction" else None) for name in names]
        return Weights(zip(names, minimize(objective, start, jac=True, method="L-BFGS-B", bounds=bounds).x))


def _names_a_word(feature: Feature) -> bool:
    return "words" in feature or "after the word" in feature


def fit_choices(texts: Iterable[Read], weights: Weights, prior: Weights) -> Weights:
    """Raise the probability of the candidates that have the labelled value, against their rivals."""
    rows, starts, is_right, shares, noise = Rows(), [], [], [], []
    for document, linked, places, trust in texts:
        choices = Decoder(linked, weights).decode()
        for expression, place in zip(linked.firsts, places):
            candidates = choices[expression.index].candidates
            labels = [
                each for each in document.spans if overlap(each, place) and {"value", "when"} & each.keys()
            ]
            if len(candidates) < 2 or not labels:
                continue
            fields = [value_fields(expression, each, linked.conventions) for each in candidates]
            fits = [any(has_fields(own, label, ("value", "when")) for label in labels) for own in fields]
            if any(fits) and not all(fits):
                starts.append(len(rows.rows))
                rows.rows += [candidate.features for candidate in candidates]
                is_right += fits
                shares.append(trust.choices)
                noise.append(trust.noise)
    if not starts:
        return Weights()
    group = np.repeat(np.arange(len(starts)), np.diff([*starts, len(is_right)]))
    right, share = np.array(is_right), np.array(shares)

    def loss(scores: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[group]) + 1e-300
        every, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        likelihood = good / every + np.array(noise)
        gradient = (
            (share * good / every / likelihood)[group] * odds * (1 / every[group] - right / good[group])
        )
        return -share @ np.log(likelihood), gradient

    return rows.fitted(prior, _CHOICE_PULL, loss)


def fit_confidence(texts: Iterable[Read], weights: Weights, prior: Weights) -> Weights:
    """A record is right with its choice's probability times a logistic function of these weights."""
    rows, chosen, is_right, shares = Rows(), [], [], []
    for document, linked, places, trust in texts:
        decoder = Decoder(linked, weights)
        written = write(decoder.scene, decoder.decode())
        own = [written[expression.index] for expression in linked.firsts]
        records = [place | draft.fields for place, (draft, _) in zip(places, own)]
        rows.texts.update({feature for _, features in own for feature in features})
        for (draft, features), verdict in zip(own, verdicts(document, records)):
            if verdict is not None:
                rows.rows.append(features)
                chosen.append(min(draft.choice.probability, 1 - 1e-9))
                is_right.append(verdict)
                shares.append(trust.confidence)
    if not chosen:
        return Weights()
    probability, right, share = np.array(chosen), np.array(is_right), np.array(shares)

    def loss(scores: np.ndarray) -> tuple[float, np.ndarray]:
        rest = expit(scores)
        whole = probability * rest
        gradient = np.where(right, rest - 1, whole * (1 - rest) / (1 - whole))
        return -share @ np.log(np.where(right, whole, 1 - whole)), share * gradient

    return rows.fitted(prior, _CONFIDENCE_PULL, loss)


def log_likelihood(text: Read, weights: Weights) -> float:
    """How well the records' confidence foretells which are right, with a bonus for each that is."""
    decoder = Decoder(text.linked, weights)
    written = write(decoder.scene, decoder.decode())
    records = [place | written[each.index][0].fields for place, each in zip(text.places, text.linked.firsts)]
    return sum(
        verdict + log(max(record["confidence"] if verdict else 1 - record["confidence"], 0.01))
        for record, verdict in zip(records, verdicts(text.document, records))
        if verdict is not None
    )
