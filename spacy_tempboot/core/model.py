"""A model that tags a text of any length."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import repeat

from ..lang.locale import Locale
from ..patterns.tagger import Tagger
from ..soft.decoding import Decider, decode
from ..soft.matched import read
from ..text.cache import without_collection
from ..text.parts import encodable
from ..text.pieces import Pieces
from ..timex.calendar.reference import anchor_dates, reference_time
from .records import Record, in_characters, record_of
from .values import ValueReader
from .windows import Window, extend_spans, windows

WINDOW_CHARS = 1_000_000
"""A pipeline's usual `max_length`, so that a long text is cut in the same places with or without one."""


@dataclass(frozen=True)
class Model:
    lang: str
    tag_whole: Callable[[Window], list[Record]]
    """Gives the records of a window, its margins included."""
    pieces_of: Callable[[str], Pieces]
    """Gives a text's pieces, with any annotation that the rules need."""
    tagger: Tagger
    reader: ValueReader | None
    limit: int
    """The longest window, in characters."""
    find_spans: Callable[[Window], list[Record]]
    """Like `tag_whole`, without values."""

    @cached_property
    def spans_only(self) -> "Model":
        return replace(self, tag_whole=self.find_spans, reader=None)

    @property
    def locale(self) -> Locale | None:
        """The language as the normaliser reads it. None for a model that gives no values."""
        return self.reader.locale(self.tagger) if self.reader else None

    def tag_window(self, window: Window) -> list[Record]:
        """The records that start in a window's own part."""
        return [record for record in self.tag_whole(window) if record["start"] in window.own]

    def __call__(self, text: str, dct: str | None, anchors: Mapping[str, str] | None) -> list[Record]:
        if len(text) <= self.limit:
            return self.tag_whole(Window(text, dct, 0, range(len(text)), anchors))
        records: list[Record] = []
        for window in windows(text, dct, self.limit, anchors, self.locale):
            extend_spans(records, self.tag_window(window))
        return records


def tokenless_model(
    lang: str, tagger: Tagger, soft: Sequence[Decider], reader: ValueReader | None, limit: int = WINDOW_CHARS
) -> Model | None:
    """What the three components would give. None if their rules or features need a doc's annotation."""
    if tagger.matcher.layers or any(decider.layers for decider in soft):
        return None
    return rule_model(lang, tagger, soft, reader, Pieces, limit)


def rule_model(
    lang: str,
    tagger: Tagger,
    soft: Sequence[Decider],
    reader: ValueReader | None,
    pieces_of: Callable[[str], Pieces],
    limit: int,
) -> Model:
    tag, find = (partial(_window_records, tagger, soft, each, pieces_of) for each in (reader, None))
    return Model(lang, tag, pieces_of, tagger, reader, limit, find)


@without_collection()
def _window_records(
    tagger: Tagger,
    soft: Sequence[Decider],
    reader: ValueReader | None,
    pieces_of: Callable[[str], Pieces],
    window: Window,
) -> list[Record]:
    dct = reference_time(window.dct) if window.dct else None
    anchors = anchor_dates(window.anchors) if window.anchors else {}
    pieces = pieces_of(encodable(window.text))
    spans = in_characters(decode(soft, read(pieces, tagger)), pieces)
    values = reader.values(pieces, spans, tagger, dct, anchors) if reader else repeat({})
    return [
        record_of(pieces.text, span, fields, window.offset)
        for span, fields in zip(spans, values)
        if not reader or reader.keeps(fields)
    ]
