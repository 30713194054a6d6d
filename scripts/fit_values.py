"""Fit the weights that choose values and give their confidence. Run it as `python -m scripts.fit_values`.

Each weight is drawn towards its line in `value_priors.txt`, or towards 0, so it is set by hand where no label
speaks.
"""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from benchmarks import knockout, labelled
from benchmarks.harness import argument_parser
from benchmarks.labelled import read
from scripts.build_languages import LANGUAGES
from spacy_tempboot import artifact
from spacy_tempboot.learn.values.fitting import Read, Trust, fit_weights
from spacy_tempboot.timex.choose.weights import SEPARATOR, WEIGHTS_FILE, Weights, weight_lines

PRIORS = Path(__file__).with_name("value_priors.txt")
HEAD = """\
# What each feature adds to the log-odds of a candidate value, or after "sure" to those of a right record.
# scripts/fit_values.py writes this file. docs/model-card.md names its data.
"""
_TRUST = {
    "examples": Trust(8.0, 0.5, 1e-9),
    "parallel": Trust(0.2, 0.2),
    "knock-out": Trust(0.0, 1.0),
    "tweets": Trust(0.5, 0.5),
    "jobs": Trust(2.0, 2.0),
    "excerpts": Trust(2.0, 2.0),
}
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
        texts = training_texts(arguments.data, arguments.held_out)
        trusted = [text._replace(trust=_TRUST.get(text.document.name.split()[0], Trust())) for text in texts]
        weights = fit_weights(trusted, prior)
    WEIGHTS_FILE.write_text(HEAD + weight_lines(weights), "utf-8")


if __name__ == "__main__":
    main()
