"""spaCy's DocBin. It is one compressed block, so a file is held in memory whole."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import BinaryIO

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ...errors import TempbootError
from ...patterns.rules import DEFAULT_LABEL
from ...pipeline.factories import SPANS_KEY
from ...pipeline.loading import blank_pipeline
from ...pipeline.make_doc import make_doc
from ...pipeline.records import expressions, set_expressions
from ...pipeline.timex_extensions import document_anchors, document_time, user_data
from ...text.parts import encodable
from ..dates import parse_dct
from ..documents import Document, SpanRecord
from ..labels import TIMEX_ATTRIBUTES
from ..sources import Source

_SPANCAT_KEY = "sc"


def read_docbin(source: Source) -> Iterator[Document]:
    with source.binary() as file:
        data = file.read()
    options = source.options
    for number, doc in enumerate(_docs(source, data), 1):
        with source.record():
            name = doc.user_data.get("id", user_data(doc).get(("._.", "id", None, None)))
            name = name if isinstance(name, str | int) else f"{source.name}:{number}"
            document = Document(name, doc.text, source=f"{source.place()}, document {number}")
            try:
                if options.dates:
                    document.dct = parse_dct(document_time(doc), options.date_order, options.lang)
                if options.anchors:
                    document.anchors = document_anchors(doc)
            except TempbootError as error:
                raise TempbootError(f"document {number}: {error}") from None
            document.spans = _spans(doc) if options.labels else []
            yield document


def _docs(source: Source, data: bytes) -> Iterator[Doc]:
    try:
        yield from DocBin().from_bytes(data).get_docs(Vocab())
    except (ValueError, KeyError, TypeError, IndexError):
        raise source.error("this is not a DocBin, or it is truncated.") from None


def _spans(doc: Doc) -> list[SpanRecord]:
    labelled = doc.spans.get(SPANS_KEY, doc.spans.get(_SPANCAT_KEY, doc.ents))
    if SPANS_KEY not in doc.spans:
        doc.spans[SPANS_KEY] = list(labelled)
    # Another program stores each attribute as a plain extension.
    plain = {
        (span.start_char, span.end_char): {
            name: value
            for name in TIMEX_ATTRIBUTES
            if (value := user_data(doc).get(("._.", f"timex_{name}", span.start_char, span.end_char)))
        }
        for span in labelled
    }
    # spaCy's span categoriser keeps its scores so, and so did earlier versions of `tag`.
    listed = getattr(labelled, "attrs", {}).get("scores", ())
    scores = {(span.start_char, span.end_char): float(score) for span, score in zip(labelled, listed)}
    spans = []
    for span in expressions(doc):
        span["score"] = scores.get((span["start"], span["end"]), span["score"])
        if not span["rule"]:
            span = plain.get((span["start"], span["end"]), {}) | span
            # These say nothing of a span that no rule found.
            del span["rule"], span["text"]
            if span["score"] == 1:
                del span["score"]
        if span["start"] < span["end"]:
            spans.append({**span, "label": span["label"] or DEFAULT_LABEL})
    return spans


def write_docbin(documents: Iterable[Document], file: BinaryIO, lang: str = "en") -> None:
    nlp = blank_pipeline(lang)
    docs = (_to_doc(nlp, document) for document in documents)
    file.write(DocBin(["ORTH"], store_user_data=True, docs=docs).to_bytes())


def _to_doc(nlp: Language, document: Document) -> Doc:
    """A doc whose tokens are also split at the spans' edges, so that the spans are exact."""
    starts, ends = ({span[edge] for span in document.spans} for edge in ("start", "end"))
    words, spaces = [], []
    for token in make_doc(nlp, document.text):
        word, start = token.text_with_ws, token.idx
        end = start + len(word)
        # A span that starts or ends with the token's trailing space needs that space to be text.
        spaced = bool(token.whitespace_) and end - 1 not in starts and end not in ends
        cuts = [
            start,
            *(at for at in range(start + 1, end - spaced) if at in starts or at in ends),
            end - spaced,
        ]
        words += [word[first - start : last - start] for first, last in pairwise(cuts)]
        spaces += [False] * (len(cuts) - 2) + [spaced]
    doc = Doc(nlp.vocab, words=words, spaces=spaces)
    doc.user_data["id"] = encodable(document.id) if isinstance(document.id, str) else document.id
    doc._.dct, doc._.anchors = document.dct, document.anchors
    set_expressions(doc, document.spans)
    return doc
