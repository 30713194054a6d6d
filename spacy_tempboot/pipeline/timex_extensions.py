"""`doc._.dct`, `doc._.anchors` and the `timex_*` extensions."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any

from spacy.tokens import Doc, Span

from ..errors import TempbootError
from ..timex.calendar.reference import anchor_dates, reference_time, without_zone_name
from .annotations import is_misplaced, score_of
from .values import FIELDS, set_span_values, span_values, user_data

_DCT = ("._.", "dct", None, None)
_ANCHORS = ("._.", "anchors", None, None)
_FOLLOW_FROM_THE_VALUE = ("basis", "confidence", "begins", "ends", "readings", "why", "rivals")


def document_time(doc: Doc) -> str | None:
    """`doc._.dct` in ISO 8601. The extension may be one that the user registered."""
    given = user_data(doc).get(_DCT) if Doc.get_extension("dct")[2] is _stored_time else doc._.dct
    return None if given is None or given == "" else reference_time(given)


def _stored_time(doc: Doc) -> str | None:
    stored = user_data(doc).get(_DCT)
    return stored and without_zone_name(stored)


def _set_time(doc: Doc, given: object) -> None:
    if given is None:
        user_data(doc).pop(_DCT, None)
    else:
        user_data(doc)[_DCT] = reference_time(given)


def document_anchors(doc: Doc) -> dict[str, str]:
    """`doc._.anchors` in ISO 8601. A user's own extension of that name counts only if it is a mapping."""
    given = user_data(doc).get(_ANCHORS) if Doc.get_extension("anchors")[2] is _anchors else doc._.anchors
    return anchor_dates(given) if given and isinstance(given, Mapping) else {}


def _anchors(doc: Doc) -> dict[str, str]:
    return user_data(doc).setdefault(_ANCHORS, {})


def _set_anchors(doc: Doc, given: Mapping[str, object] | None) -> None:
    if dates := anchor_dates(given):
        user_data(doc)[_ANCHORS] = dates
    else:
        user_data(doc).pop(_ANCHORS, None)


def _checked(span: Span) -> Span:
    if is_misplaced(span):
        raise TempbootError(
            "The doc's tokens were merged or split after this span was made, so it now lies on other words. "
            "Run the temporal components on the doc again, and take the span from doc.spans afresh."
        )
    return span


def _fields(span: Span) -> Mapping[str, Any]:
    stored = span_values(_checked(span).doc, span.start_char, span.end_char)
    return stored[0][2] if stored else {}


def _field(name: str, span: Span) -> Any:
    field = _fields(span).get(name)
    return tuple(field) if isinstance(field, list) else field


def _set_field(name: str, span: Span, field: Any) -> None:
    place = span.start_char, span.end_char
    (start, end, old), *others = span_values(span.doc, *place) or [(0, place[1] - place[0], {})]
    new = {**old, name: field}
    if name == "value" and old.get(name) not in (None, field):
        new.update(dict.fromkeys(_FOLLOW_FROM_THE_VALUE))
    set_span_values(
        span.doc, *place, [(start, end, {k: v for k, v in new.items() if v is not None}), *others]
    )


def _instant(name: str, span: Span) -> datetime | None:
    from ..timex.objects import interval_of

    fields = _fields(span)
    if name in fields:
        return datetime.fromisoformat(fields[name])
    # Only a value that the normaliser gave has a basis, and it would have given any instants too.
    if "basis" in fields or fields.get("type") == "SET":
        return None
    interval = interval_of(fields.get("value") or "")
    return interval[name == "ends"] if interval else None


def _iso_instant(name: str, span: Span) -> str | None:
    instant = _instant(name, span)
    return _field(name, span) or (instant.isoformat() if instant else None)


def _duration(span: Span) -> Any:
    from ..timex.objects import duration_of

    return duration_of(_field("value", span) or "")


def _score(span: Span) -> float | None:
    return score_of(_checked(span))


def _all_of(extension: str, doc: Doc) -> list[Any]:
    held = {
        key[2:]: field
        for key, field in user_data(doc).items()
        if type(key) is tuple and key[1:2] == (extension,)
    }
    return [held[place] for place in sorted(held)]


def _ignore(doc: Doc, given: object) -> None:
    """`Doc.from_json` assigns every extension that was exported, even one that only reports."""


if not Doc.has_extension("dct"):
    Doc.set_extension("dct", getter=_stored_time, setter=_set_time)
if not Doc.has_extension("anchors"):
    Doc.set_extension("anchors", getter=_anchors, setter=_set_anchors)
for _name in FIELDS:
    _getter = partial(_iso_instant if _name in ("begins", "ends") else _field, _name)
    Span.set_extension(f"timex_{_name}", getter=_getter, setter=partial(_set_field, _name), force=True)
for _name in (*FIELDS, "score"):
    # Without these, `Doc.to_json(underscore=…)` fails on a doc in which no span has the field.
    Doc.set_extension(f"timex_{_name}", getter=partial(_all_of, f"timex_{_name}"), setter=_ignore, force=True)
Span.set_extension("timex_score", getter=_score, force=True)
Span.set_extension("timex_start", getter=partial(_instant, "begins"), force=True)
Span.set_extension("timex_end", getter=partial(_instant, "ends"), force=True)
Span.set_extension("timex_duration", getter=_duration, force=True)
