"""What 50 answers to `tempboot review` are worth, when a program gives them from labelled documents.

A program answers, from the labels of the text under review: the dev split for Estonian and Greek, and the
train split for English. It looks only at the five examples that a question shows, says yes if most agree
with the labels, and never skips. Where a question asks for a meaning and most examples lack the right
value, it types `WORDS => MEANING` for one labelled span among them. The English comes from templates, and
is the phrase that gives the labelled value to most spans with those words. It knows no Estonian or Greek,
so some of its meanings fit only their example; unlike a person, it knows the labels' conventions.

Random order is one shuffle of the same open questions, and its gain varies widely: in Greek we have seen
from 0 to 10. On clinical text, where the bundled model is already good, answers gain nothing.
"""

import random
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from spacy_tempboot.artifact import HARD_RULES
from spacy_tempboot.evaluation.scoring import score
from spacy_tempboot.files.documents import Document
from spacy_tempboot.lang.locale import ENGLISH, locale_of
from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.pipeline.tagging import tag_text
from spacy_tempboot.review import session
from spacy_tempboot.review.answers import Answer
from spacy_tempboot.review.opening import open_review
from spacy_tempboot.review.proposals import Proposal
from spacy_tempboot.review.ranking import ranked

from .harness import argument_parser, print_table, read_split
from .simulated_user import SimulatedUser

ANSWERS = 50
# The folder, the language, the split that the user knows, and the measure.
CORPORA = {
    "et": ("languages/et", "et", "dev", "value"),
    "el": ("languages/el", "el", "dev", "value"),
    "voice": ("voice", "en", "train", "strict"),
    "clinical": ("clinical", "en", "train", "strict"),
}


def _f1(model: Path, gold: list[Document], measure: str) -> float:
    nlp = load_pipeline(model)
    return score(gold, [tag_text(nlp, document.text, document.dct) for document in gold])[measure]["f"]


def _shuffled(
    proposals: Collection[Proposal], answers: Sequence[Answer], skipped: set[str]
) -> list[Proposal]:
    """The same open questions, in an order that ignores their worth."""
    waiting = ranked(proposals, answers, skipped)
    random.Random(len(answers)).shuffle(waiting)
    return waiting


def row(data: Path, name: str, order: str, tuning: bool, verbose: bool) -> list[object]:
    folder, lang, split, measure = CORPORA[name]
    known = read_split(data, folder, split)
    known, held_out = (known[::2], known[1::2]) if tuning else (known, read_split(data, folder, "test"))
    with (
        TemporaryDirectory() as path,
        patch.object(session, "ranked", _shuffled if order == "random" else ranked),
    ):
        model = Path(path)
        nlp = load_pipeline(lang=lang)
        if lang != ENGLISH:
            nlp.get_pipe(HARD_RULES).rules = locale_of(lang).rules
        nlp.to_disk(model)
        before = _f1(model, held_out, measure)
        review = open_review(model, known)
        user = SimulatedUser(review, known, gives_meanings=measure == "value")
        while len(review.answers) < ANSWERS and (question := review.next_question()):
            shown = [review.tagged.surface(passage) for passage in session.examples(question.passages)]
            reply = user.answer(question)
            if verbose:
                print(question.proposal.kind, len(question.passages), shown, repr(question.lines), reply)
        after = _f1(model, held_out, measure)
    corrections = sum(answer.applied for answer in review.answers)
    counts = [len(review.answers), user.meanings, corrections]
    return [name, order, *counts, measure, before, after, after - before]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("corpora", nargs="*", default=list(CORPORA), help=", ".join(CORPORA))
    parser.add_argument("--orders", nargs="+", choices=("ranked", "random"), default=("ranked", "random"))
    parser.add_argument("--tune", action="store_true", help="review half of the known split, score the rest")
    parser.add_argument("--verbose", action="store_true", help="print each question and its answer")
    arguments = parser.parse_args()

    def rows() -> Iterator[list[object]]:
        for name in arguments.corpora:
            for order in arguments.orders:
                yield row(arguments.data, name, order, arguments.tune, arguments.verbose)

    header = ["corpus", "order", "answers", "meanings", "corrections", "F1", "before", "after", "gain"]
    print_table("Review", header, rows())


if __name__ == "__main__":
    main()
