"""The `temporal_capitals` component, which parses a text written in capitals again in lower case."""

from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from ..text.annotation import is_in_capitals

NAME = "temporal_capitals"
_COPIED = ["TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE"]
_LEAST_TOKENS = 20


class Capitals(Pipe):
    """Trained pipelines take most words in capitals for names. This mends the annotation, not the tokens."""

    def __init__(self, name: str, annotators: Iterable[Callable[[Doc], Doc]]) -> None:
        self.name = name
        self.annotators = list(annotators)

    def __call__(self, doc: Doc) -> Doc:
        if len(doc) < _LEAST_TOKENS or not is_in_capitals(doc.text):
            return doc
        lower = Doc(doc.vocab, [token.lower_ for token in doc], [bool(token.whitespace_) for token in doc])
        for annotator in self.annotators:
            lower = annotator(lower)
        # The doc lacks what comes from a component that is disabled.
        copied: Any = [name for name in _COPIED if lower.has_annotation(name) and doc.has_annotation(name)]
        return doc.from_array(copied, lower.to_array(copied)) if copied else doc  # type: ignore[arg-type]

    def initialize(self, get_examples: Any = None, *, nlp: Language | None = None) -> None:
        """Take the components that now stand before this one."""
        if nlp:
            self.annotators = list(
                takewhile(lambda each: each is not self, (pipe for _, pipe in nlp.pipeline))
            )


def read_capitals_in_lower_case(nlp: Language) -> None:
    """Add the component after those of a base pipeline, if it has any."""
    if nlp.pipe_names and NAME not in nlp.pipe_names:
        nlp.add_pipe(NAME)
