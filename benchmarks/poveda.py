"""configs/poveda.cfg on news, and the paper's three experiments as plots in docs/images/."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import spacy
from matplotlib.figure import Figure

from spacy_tempboot.evaluation.scoring import score
from spacy_tempboot.evaluation.seed_selection import frequent_seeds
from spacy_tempboot.files.seed_files import read_phrases
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.task import Model, Task
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import build_corpus
from spacy_tempboot.text.annotation import annotate
from spacy_tempboot.text.pieces import Pieces

from .harness import argument_parser, print_table, read_split

IMAGES = Path(__file__).resolve().parents[1] / "docs" / "images"
SEED_COUNTS = (1, 5, 10, 20, 50, 100, 200, 500)
GENERALISATIONS = {
    "NONE": ["lemma"],
    "SYN": ["lemma", "chunk"],
    "SEM": ["lemma", "class", "lemma+class"],
    "SYN+SEM": ["lemma", "class", "lemma+class", "chunk", "class-chunk"],
}
SHARD_COUNTS = (1, 2, 5)
EXPERIMENT_SHARDS = 2
"""As in the paper, the first two experiments use a small part of the text."""

Curve = list[dict[str, float]]
"""Strict precision, recall and F1 after each iteration."""


class Bench:
    def __init__(self, data: Path, split: str) -> None:
        self.nlp = spacy.load("en_core_web_sm", exclude=["ner"])
        self.train = read_split(data, "news", "train")
        self.corpus = build_corpus(self.train + read_split(data, "unlabelled", "newswire"), self.nlp, None)
        self.seeds = read_phrases(data / "news" / "seeds.txt", "utf-8")
        self.gold = read_split(data, "news", split)
        self.texts = [Pieces(doc.text, annotate(doc)) for doc in self.nlp.pipe(d.text for d in self.gold)]

    def run(self, seeds: Sequence[str], shards: int, overrides: Mapping[str, Any] | None = None) -> Curve:
        corpus = replace(self.corpus, shards=self.corpus.shards[:shards])
        learner = load_recipe("poveda", overrides).seeds
        assert learner is not None
        outcome = learner(Task(self.nlp, corpus, Checkpoints(), tuple(seeds)), Model())
        return [self._score(Tagger(iteration.model.rules)) for iteration in outcome.history]

    def _score(self, tagger: Tagger) -> dict[str, float]:
        predicted = [
            [dict(zip(("start", "end"), text.characters(*s[:2])), label=s.label) for s in tagger(text)]
            for text in self.texts
        ]
        return score(self.gold, predicted)["strict"]

    def size(self, shards: int) -> str:
        return f"{sum(shard.words for shard in self.corpus.shards[:shards]) / 1000:.0f}k words"


def show(title: str, curves: Mapping[str, Curve], image: Path | None = None) -> None:
    header = ["", "iterations", "seeds' P", "seeds' R", "seeds' F1", "P", "R", "F1", "gain in recall"]
    rows = [
        [name, len(curve) - 1, *(point[key] for point in (curve[0], curve[-1]) for key in "prf")]
        + [curve[-1]["r"] - curve[0]["r"]]
        for name, curve in curves.items()
    ]
    print_table(title, header, rows)
    if image:
        figure = Figure(figsize=(6.4, 3.8), layout="constrained")
        axes = figure.subplots()
        for name, curve in curves.items():
            recall, precision = ([point[key] for point in curve] for key in "rp")
            (line,) = axes.plot(recall, precision, marker="o", markersize=4, label=name)
            axes.plot(recall[0], precision[0], "o", color=line.get_color(), markerfacecolor="white", ms=8)
        axes.set(title=title, xlabel="recall (hollow: the seeds alone)", ylabel="precision")
        axes.grid(alpha=0.3)
        figure.legend(loc="outside right upper", frameon=False)
        image.parent.mkdir(parents=True, exist_ok=True)
        figure.savefig(image, dpi=110, metadata={"Software": None})


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    parser.add_argument("--images", type=Path, default=IMAGES, help="the folder for the plots")
    parser.add_argument("--no-plots", action="store_true", help="leave out the three experiments")
    arguments = parser.parse_args()
    bench, images = Bench(arguments.data, arguments.split), arguments.images

    everything = len(bench.corpus.shards)
    whole = {bench.size(everything): bench.run(bench.seeds, everything)}
    show(f"configs/poveda.cfg on news {arguments.split}", whole)
    if arguments.no_plots:
        return

    selections = [frequent_seeds(bench.train, count) for count in SEED_COUNTS]
    by_seeds = {
        f"{len(seeds)} seed{'s' * (len(seeds) > 1)}": bench.run(seeds, EXPERIMENT_SHARDS)
        for seeds in selections
    }
    show("Number of seeds", by_seeds, images / "poveda-seeds.png")

    by_kind = {
        name: bench.run(bench.seeds, EXPERIMENT_SHARDS, {"seeds.repeat.patterns.generate.families": families})
        for name, families in GENERALISATIONS.items()
    }
    show("Kinds of generalisation", by_kind, images / "poveda-generalisation.png")

    by_size = {bench.size(shards): bench.run(bench.seeds, shards) for shards in SHARD_COUNTS}
    show("Corpus size", by_size | whole, images / "poveda-corpus.png")


if __name__ == "__main__":
    main()
