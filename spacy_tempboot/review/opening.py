"""Opening a review of a saved pipeline on the start of a text."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from spacy.language import Language

from ..artifact import ANSWERS_FILE, CORRECTIONS_FILE, HARD_RULES
from ..errors import TempbootError
from ..files.documents import Document
from ..pipeline.loading import load_pipeline
from ..text.parts import part_bounds
from .answers import AnswerFiles
from .session import Review
from .tagged_texts import Text
from .trial_model import TrialModel, rules_component

DEFAULT_WORDS = 100_000
_PART_CHARACTERS = 50_000


def open_review(
    model: Path, documents: Iterable[Document], words: int = DEFAULT_WORDS, nlp: Language | None = None
) -> Review:
    """The review holds its text in memory, so it reads only about this many words.

    `nlp` is the pipeline in `model`, if that is already open.
    """
    nlp = nlp or load_pipeline(model)
    component = rules_component(nlp)
    if not model.is_dir():
        raise TempbootError(f"{model} is an installed package. Review the folder that it was built from.")
    if not component:
        raise TempbootError(f"{model} has no {HARD_RULES}, which is where answers are kept.")
    trial = TrialModel.of(nlp)
    files = AnswerFiles(model / ANSWERS_FILE, model / component / CORRECTIONS_FILE)
    return Review(trial, first_texts(trial, documents, words), files)


def first_texts(model: TrialModel, documents: Iterable[Document], words: int = DEFAULT_WORDS) -> list[Text]:
    return [Text(model.read(text), dct) for text, dct in _first_words(documents, words)]


def _first_words(documents: Iterable[Document], words: int) -> Iterator[tuple[str, str | None]]:
    for document in documents:
        for start, end in part_bounds(document.text, _PART_CHARACTERS):
            yield document.text[start:end], document.dct
            # Text without spaces, and empty records, count too.
            words -= max(len(document.text[start:end].split()), (end - start) // 20, 1)
            if words <= 0:
                return
