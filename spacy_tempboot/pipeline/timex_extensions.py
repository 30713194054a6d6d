"""`doc._.dct` and the `span._.timex_*` extensions.

Only strings and numbers are stored, under keys of the form that spaCy gives to extensions. They then survive
every way of saving a doc, and move with their spans in `Doc.from_docs` and `Span.as_doc`.
"""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span

from ..errors import TempbootError
from ..timex.calendar.reference import reference_time
from ..timex.context.expression import Attributes

_DCT = ("._.", "dct", None, None)
_ANCHORS = ("._.", "anchors", None, None)

FIELDS = (
    *("type", "value", "mod", "quant", "freq", "readings", "range", "basis", "begins", "ends", "interval"),
    *("anchor", "offset", "when", "rrule"),
)
"""What the normaliser can say about an expression. Each is `span._.timex_NAME` and a key of its record."""

Stored = tuple[int, int, Attributes]
"""An expression's characters, counted from the start of its span, and its attributes."""


def values_key(start_char: int, end_char: int) -> tuple[str, str, int, int]:
    """Where `user_data` holds the expressions of the span with these offsets."""
    return "._.", "timex", start_char, end_char


def user_data(doc: Doc) -> dict[Any, Any]:
    """spaCy's type stubs allow only string keys, though its own are tuples."""
    return doc.user_data


def document_time(doc: Doc) -> str | None:
    return user_data(doc).get(_DCT)


def _set_document_time(doc: Doc, given: object) -> None:
    user_data(doc)[_DCT] = None if given is None else reference_time(given)


def document_anchors(doc: Doc) -> dict[str, str]:
    return anchor_dates(user_data(doc).get(_ANCHORS))


def anchor_dates(given: Mapping[str, object] | None) -> dict[str, str]:
    """The names of events, with their dates in ISO 8601."""
    if not isinstance(given, Mapping | None):
        raise TempbootError(f"Anchors map the names of events to their dates, unlike {given!r:.60}.")
    return {str(name): reference_time(when) for name, when in (given or {}).items()}


def _set_anchors(doc: Doc, given: Mapping[str, object] | None) -> None:
    user_data(doc)[_ANCHORS] = anchor_dates(given)


def _attribute(name: str, span: Span) -> Any:
    stored = user_data(span.doc).get(values_key(span.start_char, span.end_char))
    if not stored:
        # A DocBin from `tempboot convert` or another program has plain extension values.
        return user_data(span.doc).get(("._.", f"timex_{name}", span.start_char, span.end_char))
    field = stored[0][2].get(name)
    return tuple(field) if isinstance(field, list) else field


def _set_attribute(name: str, span: Span, field: str | None) -> None:
    key = values_key(span.start_char, span.end_char)
    (start, end, attributes), *others = user_data(span.doc).get(key) or [(0, len(span.text), {})]
    changed = {name: kept for name, kept in {**attributes, name: field}.items() if kept is not None}
    user_data(span.doc)[key] = [(start, end, changed), *others]


def _edge(index: int, span: Span) -> datetime | None:
    from ..timex.objects import interval_of

    interval = interval_of(_attribute("value", span) or "") if _attribute("type", span) != "SET" else None
    return interval[index] if interval else None


def _duration(span: Span) -> Any:
    from ..timex.objects import duration_of

    return duration_of(_attribute("value", span) or "")


Doc.set_extension("dct", getter=document_time, setter=_set_document_time, force=True)
Doc.set_extension("anchors", getter=document_anchors, setter=_set_anchors, force=True)
for _name in FIELDS:
    Span.set_extension(
        f"timex_{_name}", getter=partial(_attribute, _name), setter=partial(_set_attribute, _name), force=True
    )
Span.set_extension("timex_start", getter=partial(_edge, 0), force=True)
Span.set_extension("timex_end", getter=partial(_edge, 1), force=True)
Span.set_extension("timex_duration", getter=_duration, force=True)
