"""The `temporal_capitals` component, which parses a text written in capitals again in lower case."""

from spacy.language import Language
from spacy.tokens import Doc

from ..text.annotation import is_in_capitals

NAME = "temporal_capitals"
_COPIED = ["TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP", "ENT_IOB", "ENT_TYPE"]
_LEAST_TOKENS = 20


class Capitals:
    """Trained pipelines take most words in capitals for names. This mends the annotation, not the tokens."""

    def __init__(self, nlp: Language) -> None:
        self.nlp = nlp

    def __call__(self, doc: Doc) -> Doc:
        if len(doc) < _LEAST_TOKENS or not is_in_capitals(doc.text):
            return doc
        lower = Doc(doc.vocab, [token.lower_ for token in doc], [bool(token.whitespace_) for token in doc])
        for _, component in self.nlp.pipeline:
            if component is self:
                break
            lower = component(lower)
        copied: list[int | str] = [name for name in _COPIED if lower.has_annotation(name)]
        return doc.from_array(copied, lower.to_array(copied)) if copied else doc  # type: ignore[arg-type]


def read_capitals_in_lower_case(nlp: Language) -> None:
    """Add the component after those of a base pipeline, if it has any."""
    if nlp.pipe_names and NAME not in nlp.pipe_names:
        nlp.add_pipe(NAME)
