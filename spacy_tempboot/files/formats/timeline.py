"""A document's timeline in plain HTML: a row for each entry, with a bar on a shared axis."""

from collections.abc import Iterator
from datetime import datetime, timedelta, timezone
from html import escape

from dateutil.parser import isoparse

from ...timex.calendar.reference import without_zone_name
from ..documents import Document
from ..entries import Entry, entries
from ..sentences import sentence_bounds

STYLE = """
.timeline { width: 100%; table-layout: fixed; border-collapse: collapse; font-size: 13px; line-height: 1.35; }
.timeline caption { caption-side: bottom; text-align: left; color: #555; padding-top: 4px; }
.timeline td { padding: 4px 8px 4px 0; border-top: 1px solid #eee; overflow-wrap: anywhere; }
.timeline th { font-weight: normal; color: #555; text-align: left; vertical-align: bottom; padding: 0; }
.timeline th:first-child { width: 23%; } .timeline th:nth-child(2) { width: 32%; }
.timeline th span { float: right; padding-right: 16px; }
.timeline td:first-child { font-variant-numeric: tabular-nums; }
.timeline td:nth-child(2) { position: relative; }
.timeline a { color: inherit; font-weight: 600; text-decoration: none; }
.timeline small { display: block; color: #555; }
.timeline em { color: #a3400a; }
.axis { position: absolute; inset: 0 24px 0 5px; }
.bar, .now { position: absolute; box-sizing: border-box; }
.bar { top: 50%; height: 10px; min-width: 10px; margin: -5px; border-radius: 5px; background: #2563a8; }
.assumed .bar { background: #fff; border: 2px solid #c2550f; }
.now { top: 0; bottom: -1px; border-left: 1px dashed #777; }
"""
_CONTEXT_CHARS = 45


def timeline(document: Document, prefix: str) -> Iterator[str]:
    """`prefix` and a span's start make the id of its mark in the text."""
    rows = sorted(entries(document), key=lambda entry: _seconds(entry.start))
    if not rows:
        return
    written = [isoparse(without_zone_name(document.dct))] if document.dct else []
    first = min(rows[0].start, *written, key=_seconds) if written else rows[0].start
    last = max(*written, *(entry.end or entry.start for entry in rows), first, key=_seconds)
    length = _seconds(last) - _seconds(first) or 1

    def share(start: datetime, end: datetime) -> str:
        return f"{100 * (_seconds(end) - _seconds(start)) / length:.2f}%"

    now = "".join(f'<i class="now" style="left:{share(first, instant)}"></i>' for instant in written)
    legend = ["The dashed line is the document's date."] * len(written)
    legend += ["A hollow bar is assumed: the text leaves a part of it open."] * any(e.assumed for e in rows)
    yield f'<table class="timeline"><caption>{" ".join(legend)}</caption>\n'
    yield f"<tr><th>When</th><th>{first.date()}<span>{last.date()}</span></th><th>Text</th></tr>\n"
    for entry in rows:
        width = share(entry.start, entry.end or entry.start)
        bar = f'<i class="bar" style="left:{share(first, entry.start)};width:calc({width} + 10px)"></i>'
        yield '<tr class="assumed">' if entry.assumed else "<tr>"
        yield f"<td>{escape(_when(entry))}{' <em>assumed</em>' * entry.assumed}{_details(entry)}</td>"
        yield f'<td><span class="axis">{now}{bar}</span></td>'
        yield f'<td dir="auto">{_quotation(document.text, entry, prefix)}</td></tr>\n'
    yield "</table>\n"


def _seconds(instant: datetime) -> float:
    """The place on the axis, by the local clock: most times have no zone to be compared in."""
    return instant.replace(tzinfo=timezone.utc).timestamp()


def _when(entry: Entry) -> str:
    start, end = entry.start, entry.end
    if entry.all_day and not (entry.field("interval") or entry.field("rrule")):
        return entry.field("when") or entry.field("value")
    if entry.all_day:
        last = (end - timedelta(days=1)).date() if end else start.date()
        return f"{start.date()} – {last}" if last > start.date() else str(start.date())
    until = "" if not end else f" – {end:%H:%M}" if end.date() == start.date() else f" – {end:%Y-%m-%d %H:%M}"
    return f"{start.date()} {start:%H:%M}{until} {entry.field('zone') or start.strftime('%z')}".strip()


def _details(entry: Entry) -> str:
    counted = " ".join(filter(None, map(entry.field, ("anchor", "offset"))))
    details = (entry.field("rrule").replace(";", "; "), counted, entry.field("mod"))
    return "".join(f"<small>{escape(detail)}</small>" for detail in details if detail)


def _quotation(text: str, entry: Entry, prefix: str) -> str:
    start, end = entry.extent
    first, last = sentence_bounds(text, start, end)
    before, after = text[first:start], text[end:last]
    if len(before) > _CONTEXT_CHARS:
        before = "…" + before[-_CONTEXT_CHARS:].split(" ", 1)[-1]
    if len(after) > _CONTEXT_CHARS:
        after = after[:_CONTEXT_CHARS].rsplit(" ", 1)[0] + "…"
    return f'{escape(before)}<a href="#{prefix}{start}">{escape(text[start:end])}</a>{escape(after)}'
