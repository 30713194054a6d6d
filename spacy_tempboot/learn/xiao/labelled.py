"""Labelled documents as examples."""

from collections.abc import Iterator, Sequence

from spacy.language import Language

from ...files.documents import Document
from ...pipeline.make_doc import make_doc
from ...soft.examples import LabelledText, mentions
from ...text.annotation import annotate
from ...text.parts import PARSED_PART_CHARS, encodable, part_bounds
from ...text.pieces import Pieces


def examples_of(documents: Sequence[Document], nlp: Language) -> list[LabelledText]:
    """An example for each document, or each part of a long one, with the annotation that `nlp` gives."""
    return [example for document in documents for example in _parts(document, nlp)]


def _parts(document: Document, nlp: Language) -> Iterator[LabelledText]:
    for start, end in part_bounds(document.text, PARSED_PART_CHARS):
        text = encodable(document.text[start:end])
        annotation = annotate(nlp(make_doc(nlp, text))) if nlp.pipe_names else None
        yield example_of(document, Pieces(text, annotation), start, nlp.lang or "xx")


def example_of(document: Document, pieces: Pieces, offset: int = 0, lang: str = "en") -> LabelledText:
    """The labels of a document on the pieces of its text from `offset`."""

    def placed(spans: list[dict]) -> list[tuple[int, int, str]]:
        inside = [s for s in spans if offset <= s["start"] and s["end"] <= offset + len(pieces.text)]
        extents = [
            (*pieces.covering(s["start"] - offset, s["end"] - offset), s.get("label", "")) for s in inside
        ]
        return [span for span in extents if span[0] < span[1]]

    fillers = document.roles or {}
    ignore = [span[:2] for span in placed(document.ignore)]
    return LabelledText(
        pieces, placed(document.spans) + mentions(pieces, fillers), ignore, fillers=fillers, lang=lang
    )
