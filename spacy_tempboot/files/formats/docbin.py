"""spaCy's DocBin. It is one compressed block, so a file is held in memory whole."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, BinaryIO

import spacy
from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span
from spacy.vocab import Vocab

from ...errors import TempbootError
from ...patterns.rules import DEFAULT_LABEL
from ...text.parts import encodable, make_doc
from ..dates import parse_dct
from ..documents import Document
from ..sources import Source
from .inline import TIMEX_ATTRIBUTES

_SPANS_KEY = "timex"
_SPANCAT_KEY = "sc"


def _extension(name: str, span: Span | None = None) -> Any:
    """Where spaCy keeps an extension's value in `doc.user_data`."""
    return ("._.", name, *((None, None) if span is None else (span.start_char, span.end_char)))


def read_docbin(source: Source) -> Iterator[Document]:
    with source.binary() as file:
        data = file.read()
    for number, doc in enumerate(_docs(source, data), 1):
        place = f"{source.place()}, document {number}"
        with source.record():
            try:
                dct = doc.user_data.get(_extension("dct")) if source.options.dates else None
                dct = parse_dct(dct, source.options.date_order)
            except TempbootError as error:
                raise TempbootError(f"document {number}: {error}") from None
            name = doc.user_data.get("id", doc.user_data.get(_extension("id")))
            name = name if isinstance(name, str | int) else f"{source.name}:{number}"
            yield Document(name, doc.text, dct, _spans(doc) if source.options.labels else [], source=place)


def _docs(source: Source, data: bytes) -> Iterator[Doc]:
    try:
        yield from DocBin().from_bytes(data).get_docs(Vocab())
    except (ValueError, KeyError, TypeError, IndexError):
        raise source.error("this is not a DocBin, or it is truncated.") from None


def _spans(doc: Doc) -> list[dict[str, Any]]:
    spans = []
    for span in filter(len, doc.spans.get(_SPANS_KEY, doc.spans.get(_SPANCAT_KEY, doc.ents))):
        plain = {name: doc.user_data.get(_extension(f"timex_{name}", span)) for name in TIMEX_ATTRIBUTES}
        offset, label = span.start_char, span.label_ or DEFAULT_LABEL
        # The normaliser records each expression that lies inside a span's tokens.
        for start, end, given in doc.user_data.get(_extension("timex", span)) or [(0, len(span.text), plain)]:
            attributes = {name: given[name] for name in TIMEX_ATTRIBUTES if given.get(name)}
            spans.append({"start": offset + start, "end": offset + end, "label": label, **attributes})
    return spans


def write_docbin(documents: Iterable[Document], file: BinaryIO, lang: str = "en") -> None:
    try:
        nlp = spacy.blank(lang)
    except ImportError:
        raise TempbootError(f'spaCy has no tokenizer for the language "{lang}".') from None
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
    doc.user_data[_extension("dct")] = document.dct
    spans = []
    for given in document.spans:
        span = doc.char_span(given["start"], given["end"], given["label"], span_id=given.get("rule", ""))
        assert span is not None
        spans.append(span)
        attributes = {name: given[name] for name in (*TIMEX_ATTRIBUTES, "readings", "range") if name in given}
        for name, value in attributes.items():
            doc.user_data[_extension(f"timex_{name}", span)] = value
    doc.spans[_SPANS_KEY] = spans
    doc.spans[_SPANS_KEY].attrs["scores"] = [given.get("score", 1.0) for given in document.spans]
    return doc
