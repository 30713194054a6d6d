"""Accuracy of the bundled model, and of learning from seeds with and without raw text."""

import gc
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from spacy_tempboot import artifact
from spacy_tempboot.evaluation.scoring import score
from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.seed_files import Seed, read_seeds
from spacy_tempboot.lang.locale import locale_of
from spacy_tempboot.learn.assembly import assemble
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.seeds.vocabulary import Vocabulary
from spacy_tempboot.learn.suggestions.ranking import suggest
from spacy_tempboot.learn.task import Model, Task
from spacy_tempboot.patterns.elements import (
    Choice,
    Class,
    Element,
    Filter,
    Form,
    Phrase,
    Repeat,
    classes_used,
    literal,
    meaning_of,
    with_meaning,
)
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.pipeline.loading import blank_pipeline
from spacy_tempboot.pipeline.tagging import model_of
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import Corpus, build_corpus

from .harness import argument_parser, print_table, read_split

PARTS = ("bundled", "scratch", "given", "draws", "languages", "suggestions")
ENGLISH_CORPORA = ("news", "wikiwars", "tweets", "clinical", "voice")
UNLABELLED = {"news": "newswire", "clinical": "clinical", "spanish": "spanish"}
SEEDS = Path(__file__).parent / "seeds"
NO_GRAMMAR: dict[str, Any] = {"seeds.begin.knowledge.enabled": False}
NO_CLDR: dict[str, Any] = {"seeds.repeat.cluster.cldr": False, "seeds.repeat.paths.cldr": False}
TIME_WORDS = (
    "month",
    "weekday",
    "today",
    "unit",
    "units",
    "season",
    "day-part",
    "frequency",
    "holiday",
    "named-hour",
)
MOST_NEGATIVES = 20
WITHHELD, SUGGESTED = 30, 60


class Bench:
    def __init__(self, data: Path, name: str, cache: Path, lang: str = "en") -> None:
        self.data, self.name, self.cache, self.lang = data, name, cache, lang
        self.test = self.split("test")

    def split(self, *names: str) -> list[Document]:
        return read_split(
            self.data, self.name, *(n for n in names if (self.data / self.name / f"{n}.jsonl").exists())
        )

    def corpus(self, documents: Sequence[Document]) -> Corpus:
        return build_corpus(documents, blank_pipeline(self.lang), self.cache)

    def spans(self, model: Model, documents: Sequence[Document]) -> list[list[dict[str, Any]]]:
        tag = model_of(assemble(blank_pipeline(self.lang), model.with_rules(model.rules)))
        return [tag(document.text, document.dct, None) for document in documents]

    def scores(self, model: Model) -> dict[str, Any]:
        return score(self.test, self.spans(model, self.test))

    def strict(self, model: Model) -> str:
        return "{f:.1f} ({p:.0f}/{r:.0f})".format(**self.scores(model)["strict"])

    def learn(
        self,
        start: Model,
        seeds: Sequence[Seed],
        text: Corpus,
        negatives: Sequence[str] = (),
        **overrides: Any,
    ) -> Model:
        phrases = tuple(dict.fromkeys(seed.phrase for seed in seeds))
        meanings = tuple(seed for seed in seeds if seed.meaning)
        task = Task(
            blank_pipeline(self.lang), text, Checkpoints(), phrases, tuple(negatives), meanings=meanings
        )
        return load_recipe(overrides={"seeds.finish.suggestions.most": 0, **overrides})(task, start).model

    def from_its_seeds(self, start: Model, negatives: Sequence[str] = (), **overrides: Any) -> list[str]:
        """The result without a corpus, then with the text of the train split and the unlabelled text."""
        seeds = read_seeds(self.data / self.name / "seeds.txt")
        raw = read_split(self.data, "unlabelled", UNLABELLED[self.name]) if self.name in UNLABELLED else []
        texts = Corpus(), self.corpus([*self.split("train"), *raw])
        return [self.strict(self.learn(start, seeds, text, negatives, **overrides)) for text in texts]

    def negatives(self, model: Model) -> list[str]:
        """What a user would list: the commonest false spans in train, of forms that are never true there."""
        train = self.split("train")
        true = {literal(d.text[span["start"] : span["end"]]) for d in train for span in d.spans}
        false = [
            span["text"]
            for document, spans in zip(train, self.spans(model, train))
            for span in spans
            if literal(span["text"]) not in true
            if not any(
                span["start"] < o["end"] and o["start"] < span["end"]
                for o in document.spans + document.ignore
            )
        ]
        example = {literal(text): text for text in reversed(false)}
        return [example[form] for form, _ in Counter(map(literal, false)).most_common(MOST_NEGATIVES)]


def bundled_model() -> Model:
    return Model(artifact.bundled_rules("en"), artifact.bundled_soft("en"))


def bundled_rows(data: Path, cache: Path) -> Iterator[list[object]]:
    for name in ENGLISH_CORPORA:
        yield [name, *map(Bench(data, name, cache).strict, (Model(locale_of("en").rules), bundled_model()))]


def scratch_rows(data: Path, cache: Path) -> Iterator[list[object]]:
    spanish, news = Bench(data, "spanish", cache, "es"), Bench(data, "news", cache)
    yield ["spanish, from scratch", *spanish.from_its_seeds(Model()), 73]
    yield ["the same, with no classes from CLDR", *spanish.from_its_seeds(Model(), **NO_CLDR), ""]
    yield ["news, with no written English", *news.from_its_seeds(Model(), **NO_GRAMMAR), 80]
    yield ["the same, with no classes from CLDR", *news.from_its_seeds(Model(), **NO_GRAMMAR, **NO_CLDR), ""]


def given_rows(data: Path, cache: Path) -> Iterator[list[object]]:
    clinical, bundled = Bench(data, "clinical", cache), bundled_model()
    negatives = clinical.negatives(bundled)
    yield [f"clinical, bundled, {len(negatives)} negatives", *clinical.from_its_seeds(bundled, negatives)]
    yield ["voice, bundled", *Bench(data, "voice", cache).from_its_seeds(bundled)]
    for name in ("news", "wikiwars", "tweets"):
        yield [f"{name}, scratch with the grammar", *Bench(data, name, cache).from_its_seeds(Model())]


def draw_rows(data: Path, cache: Path, draws: int, corpora: Sequence[str]) -> Iterator[list[object]]:
    bundled = bundled_model()
    for name in corpora:
        bench = Bench(data, name, cache)
        train, before = bench.split("train"), bench.scores(bundled)["strict"]["f"]
        phrases = [" ".join(d.text[span["start"] : span["end"]].split()) for d in train for span in d.spans]
        texts = Corpus(), bench.corpus(train)
        for size in (20, 100):
            row: list[object] = [name, size, before]
            drawn = [list(map(Seed, random.Random(number).sample(phrases, size))) for number in range(draws)]
            for text in texts:
                changes = [
                    bench.scores(bench.learn(bundled, seeds, text))["strict"]["f"] - before for seeds in drawn
                ]
                row += [f"{mean(changes):+.2f}", f"{min(changes):+.1f}"]
            yield row


def language_rows(data: Path, cache: Path) -> Iterator[list[object]]:
    for lang, target in (("et", 62), ("el", 78)):
        bench, start = Bench(data / "languages", lang, cache, lang), Model(locale_of(lang).rules)
        seeds, texts = read_seeds(SEEDS / f"{lang}.txt"), (Corpus(), bench.corpus(bench.split("raw", "dev")))
        scores = map(bench.scores, (start, *(bench.learn(start, seeds, text) for text in texts)))
        yield [lang, *(f"{each['strict']['f']:.1f} / {each['value']['f']:.1f}" for each in scores), target]


def without_words(rules: RuleSet, words: set[str]) -> RuleSet:
    """The rules with a piece that no text has in place of each word."""

    def element(old: Any) -> Element:
        match old:
            case Form(form) if form in words:
                return Form("\0")
            case Choice(options):
                return Choice(tuple(map(phrase, options)))
            case Repeat(inner, times):
                return Repeat(element(inner), times)
            case Filter(required, forbidden):
                return Filter(phrase(required), forbidden)  # type: ignore[arg-type]
        return old

    def phrase(old: Phrase) -> Phrase:
        return with_meaning(tuple(map(element, old)), meaning_of(old))

    changed = (replace(r, pattern=replace(r.pattern, infix=phrase(r.pattern.infix))) for r in rules.rules)
    classes = {name: tuple(map(phrase, members)) for name, members in rules.classes.items()}
    return replace(rules.with_rules(changed), classes=classes)


def suggestion_rows(data: Path, cache: Path) -> Iterator[list[object]]:
    text = Bench(data, "news", cache).corpus(read_split(data, "unlabelled", "newswire"))
    locale = locale_of("en")
    names = classes_used(map(Class, TIME_WORDS), locale.rules.classes)
    listed = {str(m[0]) for name in names for m in locale.rules.classes.get(name, ()) if len(m) == 1}
    frequent = [word for word in Vocabulary.of(text).counts if word in listed and word.isalpha()][
        : 2 * WITHHELD
    ]
    draws = {f"draw {number}": random.Random(number).sample(frequent, WITHHELD) for number in range(1, 6)}
    for name, words in {"the most frequent": frequent[:WITHHELD], **draws}.items():
        found = suggest(text, Model(without_words(locale.rules, set(words))), locale, most=SUGGESTED)
        yield [name, 100 * len({each.phrase.lower() for each in found}.intersection(words)) / WITHHELD]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--draws", type=int, default=10, help="of each size, on each corpus")
    parser.add_argument(
        "--corpora", nargs="+", choices=ENGLISH_CORPORA, default=ENGLISH_CORPORA, help="for the draws"
    )
    arguments = parser.parse_args()
    # Hundreds of runs each build an automaton, and the collector would spend a third of the time on them.
    gc.set_threshold(200_000, 50, 100)
    with TemporaryDirectory() as folder:
        places = arguments.data, Path(folder)
        tables = {
            "bundled": (
                "With no seeds: strict F1 (precision/recall)",
                ["corpus", "written grammar alone", "bundled model"],
                bundled_rows(*places),
            ),
            "scratch": (
                "From each corpus's seeds alone: strict F1 (precision/recall)",
                ["run", "no corpus", "with corpus", "target"],
                scratch_rows(*places),
            ),
            "given": (
                "Each corpus's seeds on top of the written rules: strict F1 (precision/recall)",
                ["run", "no corpus", "with corpus"],
                given_rows(*places),
            ),
            "draws": (
                "Random seeds on top of the bundled model: change in strict F1",
                ["corpus", "seeds", "bundled", "no corpus: mean", "worst", "with corpus: mean", "worst"],
                draw_rows(*places, arguments.draws, arguments.corpora),
            ),
            "languages": (
                "100 seeds with meanings on top of CLDR: strict / value F1",
                ["language", "CLDR alone", "seeds, no corpus", "seeds and raw text", "value target"],
                language_rows(*places),
            ),
            "suggestions": (
                f"{WITHHELD} withheld time words: percentage among the first {SUGGESTED} suggestions",
                ["withheld", "found"],
                suggestion_rows(*places),
            ),
        }
        for part in arguments.parts:
            print_table(*tables[part])


if __name__ == "__main__":
    main()
