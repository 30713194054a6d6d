"""Spans on a doc.

A span covers whole tokens, while an expression may lie inside one. The exact characters, rule and score of
each expression are kept in the span group's `attrs`, which spaCy serialises with the spans. `Doc.from_docs`
drops those, so what the span itself does not tell is in `user_data` too.
"""

import struct
from collections.abc import Container, Iterable, Sequence
from typing import Any

import srsly
from spacy.tokens import Doc, Span, SpanGroup
from spacy.util import filter_spans

from ..text.spans import CharSpan
from .values import Place, Stored, set_span_values, span_values, user_data

_EXPRESSIONS = "expressions"
_IN_ENTS = "in_ents"
_SAVED_SPAN = struct.Struct(">QQQllll")

NO_TAGGER = ""
"""The owner of an expression that came from a file, or whose component is no longer known."""

Entry = tuple[int, int, int, int, str, str, float, str | None]
"""The characters of a span; the fields of a `CharSpan` in it; the name of the component that found that, or
None if it is not one of ours."""
_SpanKey = tuple[int, int, str]


def is_misplaced(span: Span) -> bool:
    """Whether tokens were merged or split under a span of a group, which spaCy then leaves on other words."""
    if span.start == span.end:
        return False
    last = span.doc[span.end - 1]
    return span.doc[span.start].idx != span.start_char or last.idx + len(last) != span.end_char


def _recorded(doc: Doc, group: SpanGroup, spans: Iterable[tuple[int, int, str, str]]) -> list[Entry]:
    """The entries of a group's spans, each given by its characters, label and id."""
    by_span: dict[_SpanKey, list[Any]] = {}
    for entry in group.attrs.get(_EXPRESSIONS, ()):
        # The first release recorded no owner.
        by_span.setdefault((entry[0], entry[1], entry[4]), []).append((*entry, NO_TAGGER)[:8])
    data = user_data(doc)
    entries: list[Entry] = []
    for first, last, label, rule in spans:
        if (first, last, label) in by_span:
            entries += by_span[first, last, label]
            continue
        score = data.get(("._.", "timex_score", first, last))
        whole = (0, last - first, label, rule, 1.0 if score is None else score)
        inside = [each for each in data.get(("._.", "timex_found", first, last), ()) if each[2] == label]
        owner = None if score is None or by_span else NO_TAGGER
        for start, end, _, own_rule, own_score in inside or [whole]:
            entries.append((first, last, first + start, first + end, label, own_rule, own_score, owner))
    return entries


def read_entries(doc: Doc, key: str) -> list[Entry]:
    """The expressions of a group. A span that another component added is one expression."""
    group = doc.spans.get(key)
    if not group:
        return []
    return _recorded(doc, group, [(s.start_char, s.end_char, s.label_, s.id_) for s in group])


def read_expressions(doc: Doc, key: str) -> list[tuple[Span, list[CharSpan]]]:
    """Each span of a group with its expressions: several if they share their tokens, as in "1914–1918"."""
    inside: dict[_SpanKey, dict[Place, CharSpan]] = {}
    for first, last, start, end, label, rule, score, _ in read_entries(doc, key):
        found = CharSpan(start, end, label, rule, score)
        inside.setdefault((first, last, label), {}).setdefault((start, end), found)
    return [(s, list(inside[s.start_char, s.end_char, s.label_].values())) for s in doc.spans.get(key, ())]


def write_expressions(
    doc: Doc,
    key: str,
    expressions: Iterable[CharSpan],
    annotate_ents: bool = False,
    owner: str = NO_TAGGER,
    replacing: Container[str | None] = (),
) -> list[Entry]:
    """Put expressions in a group, in place of their owner's earlier ones and those of `replacing`."""
    earlier = doc.spans.get(key)
    attrs: dict[str, Any] = {} if earlier is None else dict(earlier.attrs)
    old_spans = {(s.start_char, s.end_char, s.label_): s for s in earlier or ()}
    spans: dict[_SpanKey, Span] = {}
    entries: list[Entry] = []
    for entry in _recorded(doc, earlier, [(*at, s.id_) for at, s in old_spans.items()]) if earlier else ():
        found_by = entry[7]
        if found_by not in (owner, NO_TAGGER) and found_by not in replacing:
            at = entry[0], entry[1], entry[4]
            spans[at] = old_spans[at]
            entries += [entry] * (found_by is not None)
    others = set(spans)
    for found in sorted(expressions):
        start, end, label, rule, _ = found
        span = old_spans.get((start, end, label))
        if span is None or span.id_ != rule:
            span = doc.char_span(start, end, label, alignment_mode="expand", span_id=rule)
        assert span is not None
        first, last = span.start_char, span.end_char
        spans.setdefault((first, last, label), span)
        entries.append((first, last, *found, owner))
    # The soft component goes on with the entities that the hard rules began.
    if annotate_ents or (attrs.get(_IN_ENTS) and replacing):
        stale = old_spans.keys() - others if attrs.get(_IN_ENTS) else set()
        _write_entities(doc, stale, [spans[e[0], e[1], e[4]] for e in entries if e[7] == owner])
        attrs[_IN_ENTS] = True
    for first, last, _ in old_spans.keys() - spans.keys():
        _forget(doc, first, last)
    group = list(spans.values())
    if others:
        group.sort(key=lambda span: span.start)
        entries.sort(key=lambda entry: entry[:4])
    _store(doc, key, group, attrs, entries)
    return entries


def remove_expressions(doc: Doc, key: str, places: Container[Place]) -> None:
    """Take the expressions with these characters out of a group, and out of the entities made from it."""
    group = doc.spans[key]
    kept = [entry for entry in read_entries(doc, key) if entry[2:4] not in places]
    spans = {(s.start_char, s.end_char, s.label_): s for s in group}
    emptied = spans.keys() - {(entry[0], entry[1], entry[4]) for entry in kept}
    if group.attrs.get(_IN_ENTS):
        _write_entities(doc, emptied, [])
    for first, last in {at[:2] for at in emptied} - {entry[:2] for entry in kept}:
        _forget(doc, first, last)
    rest = [span for at, span in spans.items() if at not in emptied]
    _store(doc, key, rest, group.attrs, [entry for entry in kept if entry[7] is not None])


def _write_entities(doc: Doc, stale: Container[_SpanKey], spans: list[Span]) -> None:
    outside = [entity for entity in doc.ents if (entity.start_char, entity.end_char, entity.label_) in stale]
    doc.set_ents([], outside=outside, default="unmodified")
    free = [span for span in spans if not any(token.ent_type for token in span)]
    doc.set_ents(filter_spans(free), default="unmodified")


def _forget(doc: Doc, first: int, last: int) -> None:
    for name in ("timex_score", "timex_found"):
        user_data(doc).pop(("._.", name, first, last), None)
    set_span_values(doc, first, last, ())


def _store(doc: Doc, key: str, spans: list[Span], attrs: dict[str, Any], entries: Sequence[Entry]) -> None:
    data = user_data(doc)
    inside: dict[Place, list[Entry]] = {}
    for entry in entries:
        inside.setdefault(entry[:2], []).append(entry)
    for (first, last), found in inside.items():
        data["._.", "timex_score", first, last] = found[0][6]
        if len(found) > 1 or found[0][2:4] != (first, last):
            data["._.", "timex_found", first, last] = [(e[2] - first, e[3] - first, *e[4:7]) for e in found]
        else:
            data.pop(("._.", "timex_found", first, last), None)
    doc.spans[key] = SpanGroup(doc, name=key, attrs={**attrs, _EXPRESSIONS: entries}, spans=spans)


def realign(doc: Doc, key: str) -> None:
    """Put the spans of a group, and their values, back on their characters if the tokens have changed."""
    group = doc.spans.data.get(key)
    try:
        if not group or not any(map(is_misplaced, group)):
            return
    except IndexError:
        # A span now ends beyond the doc, and spaCy hands it out only in its saved form.
        assert group is not None
    strings = doc.vocab.strings
    saved = list(map(_SAVED_SPAN.unpack, srsly.msgpack_loads(group.to_bytes())["spans"]))
    spans: dict[_SpanKey, Span] = {}
    moved: dict[Place, Place] = {}
    for rule, kb_id, label, _, _, first, last in saved:
        span = doc.char_span(first, last, label, kb_id, alignment_mode="expand", span_id=rule)
        if span is not None:
            moved[first, last] = span.start_char, span.end_char
            spans.setdefault((*moved[first, last], span.label_), span)
    entries = _recorded(doc, group, [(*s[5:], strings[s[2]], strings[s[0]]) for s in saved if s[5:] in moved])
    values: dict[Place, list[Stored]] = {}
    for old, new in moved.items():
        shift = old[0] - new[0]
        values.setdefault(new, []).extend((a + shift, b + shift, v) for a, b, v in span_values(doc, *old))
        _forget(doc, *old)
    for place, stored in values.items():
        set_span_values(doc, *place, stored)
    ours = [(*moved[entry[:2]], *entry[2:]) for entry in entries if entry[7] is not None]
    _store(doc, key, list(spans.values()), group.attrs, ours)


def score_of(span: Span) -> float | None:
    data = user_data(span.doc)
    for _, _, label, _, score in data.get(("._.", "timex_found", span.start_char, span.end_char), ()):
        if label == span.label_:
            return score
    if (score := data.get(("._.", "timex_score", span.start_char, span.end_char))) is not None:
        return score
    # A DocBin keeps the groups' attrs even when it leaves out `user_data`.
    wanted = span.start_char, span.end_char, span.label_
    entries = (entry for group in span.doc.spans.values() for entry in group.attrs.get(_EXPRESSIONS, ()))
    return next((entry[6] for entry in entries if (entry[0], entry[1], entry[4]) == wanted), None)
