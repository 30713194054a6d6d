"""Tagging a text of any length."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from spacy.language import Language

from ..text.parts import PARSED_PART_CHARS, make_doc, part_bounds
from .loading import COMPONENTS, factories, spans_key
from .records import expressions

Spans = list[dict[str, Any]]

# A part is tagged along with the text around it. The text before holds the dates that a narrative refers
# back to, and the text after completes an expression that the cut runs through.
_SHARE_BEFORE = 0.1
_SHARE_AFTER = 0.01


@dataclass(frozen=True)
class Window:
    """A document, or a part of a long one with the text around it."""

    text: str
    dct: str | None
    offset: int
    """Where `text` starts in the document."""
    own: range
    """The offsets in the document at which this part's own spans start."""
    anchors: Mapping[str, str] | None = None


def windows(
    text: str, dct: str | None, limit: int, anchors: Mapping[str, str] | None = None
) -> Iterator[Window]:
    before, after = (0, 0) if len(text) <= limit else (int(limit * _SHARE_BEFORE), int(limit * _SHARE_AFTER))
    for start, end in part_bounds(text, limit - before - after):
        first = max(start - before, 0)
        if first:
            # Starting inside a number could invent a date.
            first = max(first, text.find(" ", first, start) + 1)
        yield Window(text[first : end + after], dct, first, range(start, end), anchors)


def window_limit(nlp: Language) -> int:
    only_ours = set(factories(nlp).values()) <= set(COMPONENTS)
    return nlp.max_length if only_ours else min(nlp.max_length, PARSED_PART_CHARS)


def tag_window(nlp: Language, window: Window, key: str) -> Spans:
    doc = make_doc(nlp, window.text)
    doc._.dct = window.dct
    doc._.anchors = window.anchors
    spans = expressions(nlp(doc), key)
    for span in spans:
        span["start"] += window.offset
        span["end"] += window.offset
    return [span for span in spans if span["start"] in window.own]


def extend_spans(spans: Spans, later: Spans) -> None:
    taken = spans[-1]["end"] if spans else 0
    spans.extend(span for span in later if span["start"] >= taken)


def tag_text(
    nlp: Language, text: str, dct: str | None = None, anchors: Mapping[str, str] | None = None
) -> Spans:
    """The spans of a text of any length, as `tempboot tag` writes them."""
    spans: Spans = []
    for window in windows(text, dct, window_limit(nlp), anchors):
        extend_spans(spans, tag_window(nlp, window, spans_key(nlp)))
    return spans
