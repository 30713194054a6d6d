"""Fit the weights that choose values and give their confidence. Run it as `python -m scripts.fit_values`.

Each weight is drawn towards its line in `value_priors.txt`, or towards 0, so it is set by hand where no label
speaks. A choice depends on those before it, so the texts are read again with each round's weights.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import product
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from benchmarks import knockout, labelled
from benchmarks.harness import argument_parser
from benchmarks.labelled import Read, read
from scripts.build_languages import LANGUAGES
from spacy_tempboot import artifact
from spacy_tempboot.timex.choose.candidates import Feature
from spacy_tempboot.timex.choose.decoding import Decoder
from spacy_tempboot.timex.choose.weights import SEPARATOR, WEIGHTS_FILE, Weights
from spacy_tempboot.timex.write.records import write
from spacy_tempboot.timex.write.values import value_fields

PRIORS = Path(__file__).with_name("value_priors.txt")
HEAD = """\
# What each feature adds to the log-odds of a candidate value, or after "sure" to those of a right record.
# scripts/fit_values.py writes this file. docs/model-card.md names its data.
"""
_ROUNDS = 3
_CHOICE_PULL, _CONFIDENCE_PULL = 2.5, 2.0
"""How strongly a weight is drawn towards its prior."""
_LABEL_NOISE = 0.03
"""The chance that a corpus has a wrong label or date, which no weight should bend to."""
_LEAST_TEXTS = 4
"""A feature that names a word must occur in so many texts."""
_SHARES = {"examples": 8.0, "parallel": 0.2, "knock-out": 1.0, "tweets": 0.5, "jobs": 2.0, "excerpts": 2.0}
"""What a label counts for, if not 1. The parallel news repeats one text in every language."""
_CORPORA = ("de", "es", "fr", "it", "pt", "zh", "el", "et")
_KNOCKOUT_SEEDS = range(30)


def priors() -> Weights:
    """A line may stand for several names, as `{a;b} | c` does."""
    weights = Weights()
    for line in PRIORS.read_text("utf-8").splitlines():
        if line[:1] not in "#":
            weight, name = line.split(maxsplit=1)
            parts = [part.split(";") for part in re.split("[{}]", name)]
            for spelling in product(*parts):
                weights[tuple("".join(spelling).split(SEPARATOR))] = float(weight)
    return weights


def training_texts(data: Path, held_out: bool) -> Iterator[Read]:
    """`held_out` leaves out the dev splits and every second excerpt and job, to measure on."""
    step = 2 if held_out else 1
    documents = [
        *labelled.examples(),
        *list(labelled.jobs(data))[::step],
        *list(labelled.excerpts(data))[::step],
    ]
    for name, split in product(("news", "wikiwars", "tweets"), ("train",) if held_out else ("train", "dev")):
        documents += labelled.corpus(data, name, split)
    for lang in () if held_out else _CORPORA:
        documents += labelled.corpus(data / "languages", lang, "dev", lang)
    for lang in "en", *LANGUAGES:
        documents += list(labelled.parallel(data, lang, "dev"))[::step]
    yield from map(read, documents)
    examples = list(knockout.grammar_examples())
    whole = [read(each).places for each in examples]
    for seed in _KNOCKOUT_SEEDS:
        tagger = knockout.knocked_out(seed).get_pipe(artifact.HARD_RULES).tagger
        damaged = (read(each, tagger) for each in examples)
        yield from (text for text, places in zip(damaged, whole) if text.places != places)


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
    rows, starts, is_right, shares = Rows(), [], [], []
    for document, linked, places in texts:
        choices = Decoder(linked, weights).decode()
        for expression, place in zip(linked.firsts, places):
            candidates = choices[expression.index].candidates
            labels = [
                each
                for each in document.spans
                if labelled.overlap(each, place) and {"value", "when"} & each.keys()
            ]
            if len(candidates) < 2 or not labels:
                continue
            fields = [value_fields(expression, each, linked.conventions) for each in candidates]
            right = [
                any(labelled.has_fields(own, label, ("value", "when")) for label in labels) for own in fields
            ]
            if any(right) and not all(right):
                starts.append(len(rows.rows))
                rows.rows += [candidate.features for candidate in candidates]
                is_right += right
                shares.append(_SHARES.get(document.name.split()[0], 1.0))
    group = np.repeat(np.arange(len(starts)), np.diff([*starts, len(is_right)]))
    right, share = np.array(is_right), np.array(shares)
    noise = np.where(share == _SHARES["examples"], 1e-9, _LABEL_NOISE)

    def loss(scores: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[group]) + 1e-300
        every, good = np.add.reduceat(odds, starts), np.add.reduceat(odds * right, starts)
        likelihood = good / every + noise
        gradient = (
            (share * good / every / likelihood)[group] * odds * (1 / every[group] - right / good[group])
        )
        return -share @ np.log(likelihood), gradient

    print(f"{len(starts):,} choices")
    return rows.fitted(prior, _CHOICE_PULL, loss)


def fit_confidence(texts: Iterable[Read], weights: Weights, prior: Weights) -> Weights:
    """A record is right with its choice's probability times a logistic function of these weights."""
    rows, chosen, is_right, shares = Rows(), [], [], []
    for document, linked, places in texts:
        decoder = Decoder(linked, weights)
        written = write(decoder.scene, decoder.decode())
        own = [written[expression.index] for expression in linked.firsts]
        records = [place | draft.fields for place, (draft, _) in zip(places, own)]
        rows.texts.update({feature for _, features in own for feature in features})
        for (draft, features), record, verdict in zip(own, records, labelled.verdicts(document, records)):
            is_unlabelled = document.name == "parallel" and (
                record.get("type") == "SET" or re.search("X|_", record.get("value", "X"))
            )
            if verdict is not None and not is_unlabelled:
                rows.rows.append(features)
                chosen.append(min(draft.choice.probability, 1 - 1e-9))
                is_right.append(verdict)
                shares.append(
                    _SHARES.get(document.name.split()[0], 1.0) if document.name != "examples" else 0.5
                )
    probability, right, share = np.array(chosen), np.array(is_right), np.array(shares)

    def loss(scores: np.ndarray) -> tuple[float, np.ndarray]:
        rest = expit(scores)
        whole = probability * rest
        gradient = np.where(right, rest - 1, whole * (1 - rest) / (1 - whole))
        return -share @ np.log(np.where(right, whole, 1 - whole)), share * gradient

    print(f"{len(right):,} records")
    return rows.fitted(prior, _CONFIDENCE_PULL, loss)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--held-out",
        action="store_true",
        help="leave out the data that `benchmarks.confidence --tuning` uses",
    )
    parser.add_argument(
        "--priors-only", action="store_true", help="write the weights that are set by hand, as a baseline"
    )
    arguments = parser.parse_args()
    weights = prior = priors()
    if not arguments.priors_only:
        texts = list(training_texts(arguments.data, arguments.held_out))
        for _ in range(_ROUNDS):
            weights = Weights(
                prior | fit_choices((t for t in texts if t.document.name != "knock-out"), weights, prior)
            )
        weights |= fit_confidence(texts, weights, prior)
    lines = (
        f"{weight:6.2f}  {SEPARATOR.join(name)}\n"
        for name, weight in sorted(weights.items())
        if abs(weight) >= 0.02
    )
    WEIGHTS_FILE.write_text(HEAD + "".join(lines), "utf-8")


if __name__ == "__main__":
    main()
