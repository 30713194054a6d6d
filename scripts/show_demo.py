"""Show what raw text adds to the demo's seeds. It does nothing for other seeds or another corpus.

`assets/sample.jsonl` has the offsets of 420 random sentences from 1865 to 1935, and of their expressions.
It is model-labelled, by correcting the bundled model's spans, which flatters that model. No seed is from it.
"""

import sys
from pathlib import Path

import srsly

from spacy_tempboot import artifact, load_pipeline
from spacy_tempboot.evaluation.scoring import score
from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.readers import read_documents
from spacy_tempboot.files.seed_files import read_seeds
from spacy_tempboot.learn.assembly import model_of
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.task import Model, Task
from spacy_tempboot.learn.trial import Trial
from spacy_tempboot.patterns.elements import Form, phrase_text
from spacy_tempboot.pipeline.loading import blank_pipeline
from spacy_tempboot.runs.cache import run_cache
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import Corpus, build_corpus
from spacy_tempboot.text.pieces import Pieces, split_phrase

SEEDS, CORPUS, SAMPLE = Path("assets/seeds.txt"), Path("assets/sotu"), Path("assets/sample.jsonl")
CONFIG = Path("configs/demo.cfg")
SHOWN = 8


def sample() -> list[Document]:
    return [
        Document(
            line["file"],
            (CORPUS / line["file"]).read_text("utf-8")[line["start"] : line["end"]],
            spans=[{"start": start, "end": end, "label": "TIMEX"} for start, end in line["spans"]],
        )
        for line in srsly.read_jsonl(SAMPLE)
    ]


def f1(model: Model, documents: list[Document]) -> float:
    trial = Trial(model, "en")
    return score(documents, [trial.records(Pieces(each.text), None) for each in documents])["strict"]["f"]


def main(seeds_file: str, corpus: str, output: str) -> None:
    if (Path(seeds_file), Path(corpus)) != (SEEDS, CORPUS):
        return
    seeds, nlp, documents = read_seeds(SEEDS), blank_pipeline("en"), sample()
    phrases, meanings = tuple(seed.phrase for seed in seeds), tuple(seed for seed in seeds if seed.meaning)
    bundled = Model(artifact.bundled_rules("en"), artifact.bundled_soft("en"))
    taught = load_recipe()(Task(nlp, Corpus(), Checkpoints(), phrases, meanings=meanings), bundled).model
    with run_cache(None, Path(output)) as cache:
        texts = Corpus(), build_corpus(read_documents(CORPUS), nlp, cache)
        # A meaning would bring in the classes of the English grammar.
        alone, learned = (
            load_recipe(CONFIG)(Task(nlp, text, Checkpoints(), phrases), Model()).model for text in texts
        )
    rows = {
        f"no English ({CONFIG.as_posix()})": (Model(), alone, learned),
        f"the bundled model ({output})": (bundled, taught, model_of(load_pipeline(output))),
    }
    print(f"\nStrict F1 on {sum(len(each.spans) for each in documents)} model-labelled expressions\n")
    print(f"{'starting from':40}{'the start':>12}{'seeds alone':>14}{'with the corpus':>18}")
    for name, models in rows.items():
        print("{:40}{:12.1f}{:14.1f}{:18.1f}".format(name, *(f1(model, documents) for model in models)))
    print("\nWith no English, it learned words that no seed has (CLDR's lists complete some classes):")
    seeded = {(Form(piece.form),) for phrase in phrases for piece in split_phrase(phrase)}
    for name, members in learned.rules.classes.items():
        if new := [phrase_text(m) for m in members if m not in seeded and isinstance(m[0], Form)]:
            print(f"  <{name}> = {' | '.join(new[:SHOWN])}")
    print("and rules, such as:")
    for rule in sorted(learned.rules.rules, key=lambda rule: -int(rule.stats.get("count", 0)))[:SHOWN]:
        print(f"  {rule}")


if __name__ == "__main__":
    main(*sys.argv[1:])
