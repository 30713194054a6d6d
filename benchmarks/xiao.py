"""Xiao et al.'s Tables 2 and 3 and Figure 5, for the paper's configs and the default."""

import gc
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, pstdev

import spacy
from spacy.language import Language

from spacy_tempboot.evaluation.scoring import score
from spacy_tempboot.files.documents import Document
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.task import Model, Outcome, Task
from spacy_tempboot.learn.xiao.labelled import example_of
from spacy_tempboot.learn.xiao.learner import Cascade
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.pipeline.capitals import read_capitals_in_lower_case
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import Corpus, build_corpus
from spacy_tempboot.soft.examples import LabelledText
from spacy_tempboot.soft.matched import read
from spacy_tempboot.soft.model import SoftModel
from spacy_tempboot.text.pieces import Pieces

from .harness import argument_parser, print_table, read_split

LABELS = {"seminars": ("speaker", "location", "stime", "etime"), "muc4": ("perpetrator", "victim", "target")}
CONFIGS = {"default": "cascade", "xiao": "cascade", "xiao-soft": "soft only", "xiao-grid": "GRID only"}
"""Each with the system of the paper that it is set beside."""
PUBLISHED: dict[str, dict[str, dict[int, tuple[int, ...]]]] = {
    "seminars": {
        "soft only": {5: (70, 65, 94, 90), 10: (72, 68, 96, 93), 20: (75, 71, 97, 95)},
        "GRID only": {5: (68, 61, 93, 89), 10: (72, 67, 95, 93), 20: (75, 71, 97, 95), 100: (86, 76, 99, 96)},
        "cascade": {5: (82, 73, 98, 94), 10: (84, 75, 99, 95), 20: (85, 76, 99, 96)},
    },
    "muc4": {
        "soft only": {5: (36, 45, 42), 10: (38, 46, 45), 20: (40, 48, 47)},
        "GRID only": {5: (34, 44, 39), 10: (37, 46, 44), 20: (40, 47, 47), 100: (52, 62, 56)},
        "cascade": {5: (47, 58, 50), 10: (50, 61, 53), 20: (51, 62, 54)},
    },
}

Scores = dict[str, list[float]]
"""F1 for each label, by the way of scoring."""


@dataclass
class Data:
    name: str
    nlp: Language
    corpus: Corpus
    """The text of the training documents."""
    train: list[LabelledText]
    test: list[tuple[Document, Pieces]]

    def sample(self, share: int, seed: int) -> list[LabelledText]:
        shuffled = random.Random(seed).sample(self.train, len(self.train))
        return shuffled[: round(len(shuffled) * share / 100)]

    def learn(self, cascade: Cascade, share: int, seed: int) -> Outcome:
        task = Task(self.nlp, self.corpus if share < 100 else Corpus(), Checkpoints())
        return cascade.learn(self.sample(share, seed), task, Model())

    def scores(self, model: Model) -> Scores:
        tagger = Tagger(model.rules)
        predicted = []
        for _, pieces in self.test:
            matched = read(pieces, tagger)
            assert model.soft
            for scorer in model.soft.scorers:
                scorer.source.table(matched, remember=True)
            predicted.append(
                [
                    dict(zip(("start", "end", "label", "score"), (*pieces.characters(a, b), label, value)))
                    for a, b, label, _, value in model.soft.decode(matched)
                ]
            )
        gold = [document for document, _ in self.test]
        by_label = score(gold, predicted)["labels"]
        scores = {"all": [by_label[label]["f"] for label in LABELS[self.name]]}
        if gold[0].roles is None:
            scores["one"] = [one_answer_f1(gold, predicted, label) for label in LABELS[self.name]]
        return scores


def one_answer_f1(gold: Sequence[Document], predicted: Sequence[list[dict]], label: str) -> float:
    """Each document's best span is right if its text is that of any tagged span, white space aside."""
    right = total = 0
    for document, spans in zip(gold, predicted):
        best = sorted((span for span in spans if span["label"] == label), key=lambda span: -span["score"])[:1]
        answers, wanted = (
            {" ".join(document.text[s["start"] : s["end"]].split()) for s in group if s["label"] == label}
            for group in (best, document.spans)
        )
        right += bool(answers & wanted)
        total += bool(answers) + bool(wanted)
    return 200 * right / total


def load(name: str, nlp: Language, folder: Path, cache: Path | None, held_out: bool) -> Data:
    def analysed(documents: list[Document]) -> tuple[Corpus, list[tuple[Document, Pieces]]]:
        corpus = build_corpus(documents, nlp, cache)
        texts = {pieces.text: pieces for shard in corpus.shards for pieces in shard.texts()}
        # Shards leave out blank documents.
        return corpus, [(d, texts[d.text] if d.text.strip() else Pieces(d.text)) for d in documents]

    corpus, train = analysed(read_split(folder, name, "train"))
    if held_out:
        size = min(len(train) // 2, 200)
        train, test = train[:-size], train[-size:]
    else:
        test = analysed(read_split(folder, name, "test"))[1]
    return Data(name, nlp, corpus, [example_of(*pair) for pair in train], test)


def cascade_of(config: str) -> Cascade:
    cascade = load_recipe(config).labelled
    assert isinstance(cascade, Cascade)
    return cascade


def summary(runs: Sequence[Scores], way: str) -> str:
    """The mean F1 of each label, then of all labels with its standard deviation over the samples."""
    means = [mean(run[way]) for run in runs]
    labels = " / ".join(f"{mean(column):.0f}" for column in zip(*(run[way] for run in runs)))
    return f"{labels} = **{mean(means):.1f}**" + (f" ± {pstdev(means):.1f}" if len(runs) > 1 else "")


def curve(data: Data, outcomes: Sequence[Outcome]) -> str:
    """Mean F1 after each iteration, as in Figure 5. A run that stopped early keeps its last."""
    way = "all" if data.train[0].fillers else "one"
    runs = [[mean(data.scores(step.model)[way]) for step in outcome.history] for outcome in outcomes]
    steps = range(max(map(len, runs)))
    return " ".join(f"{mean(run[min(number, len(run) - 1)] for run in runs):.1f}" for number in steps)


def rows(data: Data, config: str, shares: Sequence[int], samples: int) -> Iterator[list[object]]:
    def row(share: int, system: str, models: list[Model], variant: str = "", steps: str = "") -> list[object]:
        runs, published = list(map(data.scores, models)), PUBLISHED[data.name].get(variant, {}).get(share)
        quoted = f"{' / '.join(map(str, published))} = {mean(published):.1f}" if published else ""
        return [f"{share}%", system, len(runs), *(summary(runs, way) for way in runs[0]), steps, quoted]

    cascade = cascade_of(config)
    for share in shares:
        outcomes = [data.learn(cascade, share, seed) for seed in range(samples if share < 100 else 1)]
        models = [outcome.model for outcome in outcomes]
        if share < 100:
            yield row(share, "no corpus", [outcome.history[0].model for outcome in outcomes])
        yield row(share, CONFIGS[config], models, CONFIGS[config], curve(data, outcomes))
        if config == "default":
            yield row(share, "its rules alone", [m._replace(soft=SoftModel()) for m in models], "GRID only")


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--corpora", nargs="+", choices=list(LABELS), default=list(LABELS))
    parser.add_argument("--configs", nargs="+", choices=list(CONFIGS), default=["default", "xiao"])
    parser.add_argument("--shares", nargs="+", type=int, default=[5, 10, 20], help="percentages labelled")
    parser.add_argument("--samples", type=int, default=3, help="random samples of the labelled documents")
    parser.add_argument("--base", default="en_core_web_sm", help="blank:en is the tokenizer alone")
    parser.add_argument("--held-out", action="store_true", help="score on the end of train, for tuning")
    parser.add_argument("--cache", type=Path, help="where parsed text is kept between runs")
    options = parser.parse_args()
    # The parsed corpora are millions of objects, which the collector would otherwise walk again and again.
    gc.set_threshold(200_000, 20, 50)
    nlp = spacy.load(options.base)
    read_capitals_in_lower_case(nlp)
    for name in options.corpora:
        data = load(name, nlp, options.data, options.cache, options.held_out)
        ways = ["F1"] if data.train[0].fillers else ["every occurrence", "one answer per document"]
        header = ["labelled", "system", "samples", *ways, "by iteration", "published"]
        for config in options.configs:
            title = f"{name}, {config}.cfg: {' / '.join(LABELS[name])} = mean"
            print_table(title, header, rows(data, config, options.shares, options.samples))


if __name__ == "__main__":
    main()
