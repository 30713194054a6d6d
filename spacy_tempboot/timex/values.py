"""From the spans of a text to their fields, through the stages of linking, choosing and writing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..lang.locale import Locale
from ..text.pieces import Pieces
from ..text.spans import CharSpan
from .calendar.reference import reference_moment, reference_zone
from .choose.decoding import Decoder
from .choose.weights import Weights
from .cues.text import CuedText
from .link.document import Linked, link
from .phrase.spans import SpanMeaning, Words
from .settings import Settings
from .write.draft import Attributes
from .write.records import explained, rivals_of, write


def linked_text(
    pieces: Pieces,
    spans: Sequence[CharSpan],
    locale: Locale,
    settings: Settings,
    dct: str | None,
    anchors: Mapping[str, str],
    terms: Mapping[Words, SpanMeaning],
    prefer: str | None = None,
) -> Linked:
    """The spans are in text order, and the dates in ISO 8601."""
    if dct and not settings.timezone and (zone := reference_zone(dct)):
        settings = replace(settings, timezone=zone)
    now = reference_moment(dct, settings.timezone) if dct else None
    return link(CuedText(pieces, locale), spans, settings, now, anchors, terms, prefer)


def fields_of(linked: Linked, weights: Weights, explain: bool = False) -> list[Attributes]:
    """The fields of each span. With `explain`, each also has `why` and `rivals`."""
    decoder = Decoder(linked, weights)
    drafts = [draft for draft, _ in write(decoder.scene, decoder.decode())]
    for expression in linked.firsts if explain else ():
        draft = drafts[expression.index]
        draft.fields["why"] = explained(decoder.scene, draft, drafts)
        draft.fields["rivals"] = rivals_of(decoder.scene, draft)
    return [drafts[expression.index].fields for expression in linked.firsts]
