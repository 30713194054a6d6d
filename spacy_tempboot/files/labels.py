"""Labelled spans, as every reader checks and tidies them."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from typing import Any

from ..errors import TempbootError
from ..patterns.rules import DEFAULT_LABEL
from .documents import Document, SpanRecord

TIMEX_ATTRIBUTES = ("type", "value", "mod", "quant", "freq")
TIME_TAGS = {"timex", "timex2", "timex3"}
_ASTRAL = "[\U00010000-\U0010ffff]"
# Scripts from Thai on have no spaces to show where a word ends.
_INSIDE_A_WORD = re.compile(r"(?<=[^\W\u0e00-\U0010ffff])[^\W\u0e00-\U0010ffff]")
_MISCOUNTED = re.compile(f"{_ASTRAL}|\r\n")


def label_of(name: str) -> str:
    """TimeML's and TIMEX2's names for a time expression are all one label."""
    return DEFAULT_LABEL if name.lower() in TIME_TAGS else name


def with_time_labels(document: Document, labels: tuple[str, ...]) -> Document:
    """The document with only the spans that have these labels, as time expressions. No labels keeps all."""
    if labels:
        document.spans = [{**s, "label": DEFAULT_LABEL} for s in document.spans if s["label"] in labels]
    return document


def trimmed(text: str, spans: list[SpanRecord]) -> list[SpanRecord]:
    """The spans in text order, without white space at their edges. Blank ones are left out."""
    kept = []
    for span in spans:
        inner = text[span["start"] : span["end"]]
        start = span["end"] - len(inner.lstrip())
        if inner.strip():
            kept.append({**span, "start": start, "end": start + len(inner.strip())})
    return sorted(kept, key=lambda span: (span["start"], span["end"]))


def add_labels(document: Document, fields: Mapping[str, Any]) -> None:
    """Give a document the `spans`, `ignore` and `roles` of a record."""
    document.spans = checked_spans(fields.get("spans"), "spans", document.text)
    document.ignore = checked_spans(fields.get("ignore"), "ignore", document.text)
    roles = fields.get("roles")
    if roles is not None:
        if not isinstance(roles, dict):
            raise TempbootError('"roles" should map each role to a list of its fillers.')
        document.roles = {role: _checked_fillers(role, fillers) for role, fillers in roles.items()}


def checked_spans(spans: Any, name: str, text: str) -> list[SpanRecord]:
    for span in _with_offsets(spans, name):
        start, end = span["start"], span["end"]
        if not 0 <= start < end <= len(text):
            raise TempbootError(
                f"the span {start}-{end} is empty or outside the text's {len(text)} characters."
            )
        if not isinstance(span.setdefault("label", DEFAULT_LABEL), str) or not span["label"].strip():
            raise TempbootError(f'the "label" of the span {start}-{end} is not a name.')
        if span.get("text", text[start:end]) != text[start:end]:
            raise TempbootError(
                f"the span {start}-{end} says {span['text']!r:.60}, but covers {text[start:end]!r:.60}."
            )
    return spans or []


def _with_offsets(spans: Any, name: str) -> list[SpanRecord]:
    if spans is None:
        return []
    if not isinstance(spans, list) or not all(isinstance(span, dict) for span in spans):
        raise TempbootError(f'"{name}" should be a list of objects with "start", "end" and "label".')
    if not all(type(span.get("start")) is int and type(span.get("end")) is int for span in spans):
        raise TempbootError(f'each of "{name}" needs whole numbers as its "start" and "end".')
    return spans


def _checked_fillers(role: str, fillers: Any) -> list[list[str]]:
    listed = fillers if isinstance(fillers, list) else [] if fillers is None else [fillers]
    alternatives = [filler if isinstance(filler, list) else [filler] for filler in listed]
    if not all(strings and all(isinstance(string, str) for string in strings) for strings in alternatives):
        raise TempbootError(f'each filler of "{role}" should be a string, or a list of alternative strings.')
    return alternatives


def browser_spans(text: str, spans: list[SpanRecord], utf16: bool = False) -> list[SpanRecord]:
    """The spans of an annotation tool, checked, and with their offsets in code points.

    Depending on its version and settings, a tool counts an emoji as one or two, and CRLF as two or one. The
    count is used under which the spans best fit their own `text`, or else whole words. `utf16` breaks a tie.
    """
    choices = [_with_offsets(spans, "spans")]
    if _MISCOUNTED.search(text):
        counts = [_converter(text, pairs, crlf) for crlf in (False, True) for pairs in (utf16, not utf16)]
        choices = [[{**s, "start": at(s["start"]), "end": at(s["end"])} for s in spans] for at in counts]
    best = min(choices, key=lambda choice: sum(_misfit(text, span) for span in choice))
    for span in best:
        if _has_its_text(text, span):
            span.pop("text", None)
    checked = checked_spans(best, "spans", text)
    return trimmed(text, [{**span, "label": label_of(span["label"].strip())} for span in checked])


def _converter(text: str, utf16: bool, short_crlf: bool) -> Callable[[int], int]:
    """From an offset in the tool's units to one in code points."""
    places, shifts = [], [0]
    for found in _MISCOUNTED.finditer(text):
        if short_crlf if found[0] == "\r\n" else utf16:
            places.append(found.start() - shifts[-1])
            shifts.append(shifts[-1] + (1 if found[0] == "\r\n" else -1))
    return lambda offset: offset + shifts[bisect_left(places, offset)]


def _has_its_text(text: str, span: SpanRecord) -> bool:
    # Label Studio writes a line break in a span's text as a backslash and an n.
    quoted, covered = str(span.get("text")), text[span["start"] : span["end"]]
    return quoted.replace("\\n", "\n").split() == covered.replace("\\n", "\n").split()


def _misfit(text: str, span: SpanRecord) -> int:
    start, end = span["start"], span["end"]
    if not 0 <= start < end <= len(text) or ("text" in span and not _has_its_text(text, span)):
        return 100
    inside_words = sum(bool(_INSIDE_A_WORD.match(text, at)) for at in (start, end))
    return 2 * inside_words + sum(not text[at].isalnum() for at in (start, end - 1))
