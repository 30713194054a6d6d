"""Trying a model on texts while it is being learned."""

from collections.abc import Sequence

from ..core.records import Record, in_characters, record_of
from ..core.values import ValueReader
from ..patterns.tagger import Tagger
from ..soft.model import SoftModel
from ..text.pieces import Pieces
from ..text.spans import PieceSpan
from ..timex.calendar.reference import reference_time
from ..timex.link.document import Linked
from ..timex.phrase.spans import span_meanings
from ..timex.settings import Settings
from ..timex.values import linked_text
from .task import Model


class Trial:
    def __init__(self, model: Model, lang: str) -> None:
        self.model, self.tagger = model, Tagger(model.rules)
        self._soft = model.soft or SoftModel()
        self._reader = ValueReader(lang, Settings())
        self._reader.adjust(model.changes)
        self._locale = self._reader.locale(self.tagger)
        self.needs_annotation = bool(self.tagger.matcher.layers or self._soft.layers)

    def spans(self, pieces: Pieces) -> list[PieceSpan]:
        return self._soft(pieces, self.tagger)

    def senses(self, pieces: Pieces, spans: Sequence[PieceSpan]) -> list[object]:
        """For each span its place and meaning, which are far quicker to get than its value."""
        meanings = span_meanings(self._locale)
        return [(span[:3], meanings[(span.rule, *pieces.spaced[span.start : span.end])][1]) for span in spans]

    def records(
        self, pieces: Pieces, dct: str | None, spans: Sequence[PieceSpan] | None = None
    ) -> list[Record]:
        """Each also has its `sense`."""
        spans = self.spans(pieces) if spans is None else spans
        placed = in_characters(spans, pieces)
        values = self._reader.values(pieces, placed, self.tagger, dct and reference_time(dct), {})
        return [
            record_of(pieces.text, span, fields) | {"sense": sense}
            for span, fields, sense in zip(placed, values, self.senses(pieces, spans))
        ]

    def linked(self, pieces: Pieces, dct: str | None) -> tuple[Linked, list[dict[str, int]]]:
        """With the characters of each span."""
        spans = in_characters(self.spans(pieces), pieces)
        linked = linked_text(pieces, spans, self._locale, Settings(), dct and reference_time(dct), {}, {})
        return linked, [{"start": span.start, "end": span.end} for span in spans]
