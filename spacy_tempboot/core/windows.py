"""Cutting a long text into parts that are tagged one at a time.

Parts are cut at a blank line where there is one. Each is tagged with the document's date and with the text
before it, a tenth of a part's length, so "the next day" finds its anchor across the cut. Sentences that
give the fiscal year or the zone of all times hold in every part. An anchor further back, or a date that
shows the document's day and month order, is not seen.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import chain

from ..lang.locale import Locale
from ..text.parts import part_bounds
from .records import Record

# A part is tagged along with the text around it. The text before holds the dates that a narrative refers
# back to, and the text after completes an expression that the cut runs through.
_SHARE_BEFORE = 0.1
_SHARE_AFTER = 0.01
_SHARE_OF_CONVENTIONS = 0.03
_CUE_REACH, _SENTENCE_REACH = 50, 150
"""In characters."""
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{5}|..\d{3}|... \d|.. \d\d)\.\s|\n\s*\n|。")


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
    text: str, dct: str | None, limit: int, anchors: Mapping[str, str] | None, locale: Locale | None
) -> Iterator[Window]:
    """Each part of a long text ends with the sentences, from anywhere, that set its fiscal year or zone."""
    if len(text) <= limit:
        yield Window(text, dct, 0, range(len(text)), anchors)
        return
    before, after = int(limit * _SHARE_BEFORE), int(limit * _SHARE_AFTER)
    conventions = _conventions(text, locale, int(limit * _SHARE_OF_CONVENTIONS)) if locale else ""
    for start, end in part_bounds(text, limit - before - after - len(conventions)):
        first = max(start - before, 0)
        if first:
            # Starting inside a number could invent a date.
            first = max(first, text.find(" ", first, start) + 1)
        yield Window(text[first : end + after] + conventions, dct, first, range(start, end), anchors)


def _conventions(text: str, locale: Locale, room: int) -> str:
    def any_of(*kinds: str) -> str:
        cues = sorted(chain.from_iterable(locale.cues[kind] for kind in kinds))
        return "|".join(r"\s*".join(map(re.escape, cue.split())) for cue in cues) or "(?!)"

    edge = any_of("closing", "opening")
    statements = any_of("all-times", "year-end", "year-to"), f"(?:{any_of('fiscal', 'year')})\\W+(?:{edge})"
    loose = f"(?:{any_of('fiscal')})[^.]{{0,{_CUE_REACH}}}?(?:{edge}|:)"
    # Far quicker than a search that ignores case. Without the Turkish letters, each offset stays as it is.
    lowered = text.replace("İ", "i").replace("ı", "i").lower()
    sentences: dict[str, None] = {}
    for pattern in (*statements, loose):
        # Each kind of statement has its own share, so that many of one cannot crowd out another.
        left = room // 3
        for found in re.finditer(pattern, lowered):
            lead = _SENTENCE_END.split(text[max(found.start() - _SENTENCE_REACH, 0) : found.start()])[-1]
            rest = _SENTENCE_END.split(text[found.end() : found.end() + _SENTENCE_REACH])[0]
            sentence = f"\n\n{lead}{text[found.start() : found.end()]}{rest}."
            left -= 0 if sentence in sentences else len(sentence)
            if left < 0:
                break
            sentences[sentence] = None
    return "".join(sentences)


def extend_spans(spans: list[Record], later: list[Record]) -> None:
    taken = spans[-1]["end"] if spans else 0
    spans.extend(span for span in later if span["start"] >= taken)
