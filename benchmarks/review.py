"""What 50 answers to `tempboot review` are worth, when they are simulated from the train split's labels."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import spacy
from spacy.language import Language

from spacy_tempboot.evaluation.scoring import score
from spacy_tempboot.evaluation.seed_selection import diverse_seeds, frequent_seeds
from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.seed_files import read_phrases
from spacy_tempboot.learn.assembly import assemble, model_of
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.task import Model, Task
from spacy_tempboot.patterns.matcher import Matcher
from spacy_tempboot.patterns.rule_file import parse_rule_file
from spacy_tempboot.patterns.rules import ALSO
from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.pipeline.tagging import tag_text
from spacy_tempboot.review.opening import open_review
from spacy_tempboot.review.session import Question, Review, examples
from spacy_tempboot.review.survey import Place
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import build_corpus

from .harness import argument_parser, print_table, read_split

ANSWERS = 50
MAX_SKIPS = 200
FOLDS = 4


class SimulatedUser:
    """Knows the labels of the review's first texts, and nothing else."""

    def __init__(self, review: Review, labelled: Sequence[Document]) -> None:
        self.review = review
        self.gold = []
        for pieces, document in zip(review.texts, labelled):
            assert pieces.text == document.text
            self.gold.append({pieces.covering(span["start"], span["end"]) for span in document.spans})

    def answer(self, question: Question) -> bool | None:
        """Yes if most of five examples are right. None if the labelled texts have too few to tell."""
        places = [place for place in question.changes if place.text < len(self.gold)]
        shown = examples(sorted({*places, *self._matches(question)}))
        right = [self._is_right(place, question.proposal.removes) for place in shown]
        return 2 * sum(right) > len(right) if len(right) >= min(2, len(question.changes)) else None

    def _matches(self, question: Question) -> Iterator[Place]:
        """Where a proposed rule matches the labelled texts, other than inside a longer span."""
        classes = self.review.spotter.tagger.rule_set.corrected_classes()
        rules = parse_rule_file(question.proposal.line, "question").rules
        matcher = Matcher([rule.pattern for rule in rules if rule.action == ALSO], classes)
        for text in range(len(self.gold)):
            spans = {span[:2] for span in self.review.spans[text]}
            for start, end, _ in matcher(self.review.texts[text]):
                if (start, end) in spans:
                    yield Place(text, start, end)

    def _is_right(self, place: Place, in_part: bool) -> bool:
        gold = self.gold[place.text]
        return any(a < place.end and place.start < b for a, b in gold) if in_part else place[1:] in gold


def bootstrapped(lang: str, seeds: Sequence[str], documents: list[Document], start: Model) -> Language:
    nlp = spacy.blank(lang)
    task = Task(nlp, build_corpus(documents, nlp, None), Checkpoints(), tuple(seeds))
    return assemble(nlp, load_recipe()(task, start).model)


def measure(
    nlp: Language, labelled: list[Document], raw: list[Document], held_out: list[Document]
) -> list[object]:
    """The answers, corrections and skipped questions, then strict F1 before, after and the difference."""
    with TemporaryDirectory() as folder:
        model = Path(folder)
        nlp.to_disk(model)
        before = _strict_f1(model, held_out)
        review = open_review(model, labelled + raw)
        user, skipped = SimulatedUser(review, labelled), 0
        while len(review.answers) < ANSWERS and skipped < MAX_SKIPS and (question := review.next_question()):
            if (yes := user.answer(question)) is None:
                review.skip(question)
                skipped += 1
            else:
                review.answer(question, yes)
        after = _strict_f1(model, held_out)
    return [
        len(review.answers),
        sum(a.applied for a in review.answers),
        skipped,
        before,
        after,
        after - before,
    ]


def _strict_f1(model: Path, gold: list[Document]) -> float:
    nlp = load_pipeline(model)
    return score(gold, [tag_text(nlp, document.text) for document in gold])["strict"]["f"]


def _rows(data: Path, fold: int | None) -> Iterator[list[object]]:
    def split(corpus: str) -> tuple[list[Document], list[Document]]:
        train = read_split(data, corpus, "train")
        if fold is None:
            return train, read_split(data, corpus, "test")
        return [document for n, document in enumerate(train) if n % FOLDS != fold], train[fold::FOLDS]

    def seeds_of(corpus: str, train: list[Document]) -> list[str]:
        return (
            read_phrases(data / corpus / "seeds.txt", "utf-8") if fold is None else frequent_seeds(train, 100)
        )

    train, held_out = split("voice")
    bundled, seeds = load_pipeline(None), seeds_of("voice", train)
    yield ["voice, bundled model", *measure(bundled, train, [], held_out)]
    nlp = bootstrapped("en", seeds, train, model_of(bundled))
    yield [f"voice, bundled model and {len(seeds)} seeds", *measure(nlp, train, [], held_out)]

    train, held_out = split("spanish")
    raw = read_split(data, "unlabelled", "spanish")
    # The full list of seeds already gives away most of the labels that the answers come from.
    for chosen in (seeds_of("spanish", train), diverse_seeds(train, 20, lang="es")):
        nlp = bootstrapped("es", chosen, train + raw, Model())
        yield [f"spanish, {len(chosen)} seeds", *measure(nlp, train, raw, held_out)]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument(
        "--fold", type=int, choices=range(FOLDS), help="score this quarter of train, not test"
    )
    arguments = parser.parse_args()
    header = ["start", "answers", "corrections", "skipped", "F1 before", "F1 after", "gain"]
    print_table("Review, strict F1", header, _rows(arguments.data, arguments.fold))


if __name__ == "__main__":
    main()
