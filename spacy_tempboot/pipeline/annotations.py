"""Spans on a doc.

A span covers whole tokens, while an expression may lie inside one. The exact characters, rule and score of
each expression are kept in the span group's `attrs`, which spaCy serialises with the spans.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from operator import itemgetter
from typing import Any

from spacy.scorer import Scorer
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.util import filter_spans

from ..text.spans import CharSpan

_EXPRESSIONS = "expressions"
_IN_ENTS = "in_ents"


def _recorded(group: SpanGroup) -> dict[tuple[int, int, str], list[CharSpan]]:
    recorded: dict[tuple[int, int, str], list[CharSpan]] = {}
    for start_char, end_char, *fields in group.attrs.get(_EXPRESSIONS, ()):
        found = CharSpan(*fields)
        recorded.setdefault((start_char, end_char, found.label), []).append(found)
    return recorded


def read_expressions(doc: Doc, key: str) -> list[tuple[Span, list[CharSpan]]]:
    """Each span of a group with the expressions in it, in characters.

    A span that another component added is one expression. One of ours holds several when they share their
    tokens, as the years of "1914–1918" do.
    """
    if key not in doc.spans:
        return []
    recorded = _recorded(doc.spans[key])
    return [
        (span, recorded.get(place) or [CharSpan(*place, span.id_, 1.0)])
        for span in doc.spans[key]
        for place in [(span.start_char, span.end_char, span.label_)]
    ]


def write_expressions(
    doc: Doc, key: str, expressions: Iterable[CharSpan], annotate_ents: bool = False
) -> None:
    """Replace our spans in a group by these expressions, given in characters. Others' spans stay."""
    earlier = doc.spans.get(key)
    reusable: dict[tuple[int, int, str, str], Span] = {}
    foreign: list[Span] = []
    attrs: dict[str, Any] = {}
    if earlier is not None:
        ours = _recorded(earlier)
        for old in earlier:
            if recorded := ours.get((old.start_char, old.end_char, old.label_)):
                reusable[recorded[0][:4]] = old
            else:
                foreign.append(old)
        attrs.update(earlier.attrs)
        if attrs.get(_IN_ENTS):
            stale = [
                entity for entity in doc.ents if (entity.start_char, entity.end_char, entity.label_) in ours
            ]
            doc.set_ents([], outside=stale, default="unmodified")

    spans: dict[tuple[int, int, str], Span] = {}
    records = attrs[_EXPRESSIONS] = []
    for found in sorted(expressions):
        span = reusable.get(found[:4]) or doc.char_span(
            found.start, found.end, found.label, alignment_mode="expand", span_id=found.rule
        )
        assert span is not None
        start_char, end_char = span.start_char, span.end_char
        spans.setdefault((start_char, end_char, found.label), span)
        records.append((start_char, end_char, *found))
    group = list(spans.values())
    if foreign:
        unique = [span for span in foreign if (span.start_char, span.end_char, span.label_) not in spans]
        group = sorted(group + unique, key=lambda span: span.start)
    if annotate_ents or attrs.get(_IN_ENTS):
        attrs[_IN_ENTS] = True
        free = [span for span in spans.values() if not any(token.ent_type for token in span)]
        doc.set_ents(filter_spans(free), default="unmodified")
    doc.spans[key] = SpanGroup(doc, name=key, attrs=attrs, spans=group)


def score_spans(examples: Iterable[Example], key: str) -> dict[str, Any]:
    """The scores `spans_KEY_p`, `_r` and `_f`, as `spacy evaluate` expects them."""
    return Scorer.score_spans(
        examples,
        f"spans_{key}",
        getter=lambda doc, _: doc.spans.get(key, []),
        has_annotation=lambda doc: key in doc.spans,
        allow_overlap=True,
    )


def _score_of(span: Span) -> float | None:
    for group in span.doc.spans.values():
        records = group.attrs.get(_EXPRESSIONS, ())
        first, last = (
            bisect(records, span.start_char, key=itemgetter(0)) for bisect in (bisect_left, bisect_right)
        )
        for _, end_char, _, _, label, _, score in records[first:last]:
            if (end_char, label) == (span.end_char, span.label_):
                return score
    return None


Span.set_extension("timex_score", getter=_score_of, force=True)
