"""Accuracy of the bundled model, and of learning from seeds with and without raw text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from spacy_tempboot import artifact
from spacy_tempboot.evaluation.scoring import score
from spacy_tempboot.evaluation.seed_selection import diverse_seeds
from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.seed_files import read_phrases
from spacy_tempboot.lang.knowledge import written_knowledge
from spacy_tempboot.learn.assembly import assemble
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.task import Model, Task
from spacy_tempboot.patterns.elements import literal
from spacy_tempboot.pipeline.tagging import tag_text
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import Corpus, build_corpus
from spacy_tempboot.soft.model import SoftModel

from .harness import argument_parser, print_table, read_split

GENERAL = ("news", "wikiwars", "tweets")
UNLABELLED = {**dict.fromkeys(GENERAL, "newswire"), "clinical": "clinical", "spanish": "spanish"}
NO_KNOWLEDGE = {"seeds.begin.knowledge.enabled": False}
MOST_NEGATIVES = 20


@dataclass
class Bench:
    data: Path
    name: str

    def __post_init__(self) -> None:
        self.lang = "es" if self.name == "spanish" else "en"
        self.train = read_split(self.data, self.name, "train")
        self.seeds = read_phrases(self.data / self.name / "seeds.txt", "utf-8")

    def pipeline(self, model: Model) -> Language:
        return assemble(spacy.blank(self.lang), Model(model.rules, model.soft or SoftModel(model.rules)))

    def result(self, model: Model) -> str:
        nlp, test = self.pipeline(model), read_split(self.data, self.name, "test")
        strict = score(test, [tag_text(nlp, document.text) for document in test])["strict"]
        return f"{strict['f']:.1f} ({strict['p']:.0f}/{strict['r']:.0f})"

    def learned(
        self, start: Model, seeds: Sequence[str], negatives: Sequence[str] = (), **overrides: Any
    ) -> list[str]:
        """The result without a corpus, then with the text of the train split and the unlabelled text."""
        nlp, recipe = spacy.blank(self.lang), load_recipe(overrides=overrides)
        raw = read_split(self.data, "unlabelled", UNLABELLED[self.name]) if self.name in UNLABELLED else []
        return [
            self.result(recipe(Task(nlp, text, Checkpoints(), tuple(seeds), tuple(negatives)), start).model)
            for text in (Corpus(), build_corpus([*self.train, *raw], nlp, None))
        ]

    def negatives(self, model: Model) -> list[str]:
        """What a user would list: the commonest false spans in train, of forms that are never true there."""
        nlp = self.pipeline(model)
        true = {literal(d.text[span["start"] : span["end"]]) for d in self.train for span in d.spans}
        false = [text for d in self.train for text in _false_spans(nlp, d) if literal(text) not in true]
        example = {literal(text): text for text in reversed(false)}
        return [example[form] for form, _ in Counter(map(literal, false)).most_common(MOST_NEGATIVES)]


def _false_spans(nlp: Language, document: Document) -> Iterator[str]:
    for span in tag_text(nlp, document.text):
        marked = document.spans + document.ignore
        if not any(span["start"] < other["end"] and other["start"] < span["end"] for other in marked):
            yield span["text"]


def learning_rows(data: Path, bundled: Model) -> Iterator[list[object]]:
    spanish, clinical, voice, news = (Bench(data, name) for name in ("spanish", "clinical", "voice", "news"))
    yield ["spanish, from scratch", *spanish.learned(Model(), spanish.seeds), "60, and 15 above no corpus"]
    negatives = clinical.negatives(bundled)
    with_negatives = clinical.learned(bundled, clinical.seeds, negatives)
    yield [f"clinical, from bundled, {len(negatives)} negatives", *with_negatives, 75]
    yield ["voice, from bundled", *voice.learned(bundled, voice.seeds), 78]
    for name, target, target_from_20 in zip(GENERAL, (83, 84, 88), (78, 80, 80)):
        bench = Bench(data, name)
        yield [f"{name}, from scratch", *bench.learned(Model(), bench.seeds), target]
        yield [f"{name}, 20 seeds", *bench.learned(Model(), diverse_seeds(bench.train, 20)), target_from_20]
    yield ["news, no written English", *news.learned(Model(), news.seeds, **NO_KNOWLEDGE), 76]


def main() -> None:
    data = argument_parser(__doc__).parse_args().data
    bundled = Model(artifact.bundled_rules(), artifact.bundled_soft())
    grammar = Model(written_knowledge("en"))
    targets = {"news": 88, "wikiwars": 87, "tweets": 90, "clinical": "", "voice": ""}
    print_table(
        "With no seeds: strict F1 (precision/recall) on the test splits",
        ["corpus", "written grammar alone", "bundled model", "target"],
        ([name, *map(Bench(data, name).result, (grammar, bundled)), goal] for name, goal in targets.items()),
    )
    print_table(
        "From seeds: strict F1 (precision/recall) on the test splits",
        ["run", "no corpus", "with corpus", "target"],
        learning_rows(data, bundled),
    )


if __name__ == "__main__":
    main()
