"""The sentence around a span, to quote beside it. Only punctuation and layout are used, in any language."""

import re
from dataclasses import replace

from ..text.markup import shown_text
from .documents import Document

MAX_CONTEXT_CHARS = 300
"""How far a quotation reaches on each side of its span."""
_SHORTEST_WRAPPED_LINE = 55
_BREAK = re.compile(r"""[.!?…؟।]["'”’»)\]]{0,3}\s+|[。！？][”」』）]?\s*|[\r\n]\s*""")
_LAST_WORD = re.compile(r"(?<![^\W\d])[^\W\d]{1,3}$")


def sentence_bounds(text: str, start: int, end: int) -> tuple[int, int]:
    first, last = max(start - MAX_CONTEXT_CHARS, 0), min(end + MAX_CONTEXT_CHARS, len(text))
    for found in _BREAK.finditer(text, first, last):
        if found.end() <= start and _ends_sentence(text, found):
            first = found.end()
        elif found.end() >= end and _ends_sentence(text, found):
            return first, found.end()
    return first, last


def sentence(text: str, start: int, end: int) -> str:
    """The sentence on one line."""
    return " ".join(text[slice(*sentence_bounds(text, start, end))].split())


def without_markup(document: Document) -> Document:
    """Return the document as its reader sees it, to quote from."""
    shown = shown_text(document.text)
    if not shown:
        return document
    spans = [
        {**s, "start": shown.offset_of(s["start"]), "end": shown.offset_of(s["end"])} for s in document.spans
    ]
    return replace(document, text=shown.text, spans=spans)


def _ends_sentence(text: str, found: re.Match[str]) -> bool:
    mark, at = found[0], found.start()
    if mark.count("\n") > 1 or mark[0] in "。！？":
        return True
    following = text[found.end() : found.end() + 1]
    if mark[0] in "\r\n":
        # After a short line comes a new field, item or message. A long one was only wrapped.
        line = text[max(at - _SHORTEST_WRAPPED_LINE, 0) : at]
        short = "\n" in line or len(line) < _SHORTEST_WRAPPED_LINE
        return not following.islower() and (short or not following.isalnum())
    word = _LAST_WORD.search(text, max(at - 3, 0), at)
    abbreviated = mark[0] == "." and word and (len(word[0]) == 1 or word[0].istitle()) and "\n" not in mark
    return not following.islower() and not abbreviated
