"""Precision, recall and F1, in per cent."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from typing import Any

from ..files.documents import Document, SpanRecord
from ..soft.examples import head_word

MEASURES = ("strict", "relaxed", "type", "value")


def score(gold: Sequence[Document], predicted: Sequence[list[SpanRecord]]) -> dict[str, Any]:
    """Scores of the spans predicted for each gold document.

    `strict` needs equal offsets and `relaxed` an overlap, one to one. `type` and `value` need an overlap and
    an equal attribute. `labels` has the strict score of each label. Gold with roles gives only `labels`.
    """
    by_role = bool(gold) and gold[0].roles is not None
    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for document, spans in zip(gold, predicted, strict=True):
        (_count_fillers if by_role else _count_spans)(document, spans, counts)
    labels = {label: _percentages(counts[label], "strict") for label in sorted(counts)}
    if by_role:
        return {"labels": labels}
    total = sum(counts.values(), Counter[str]())
    return {**{measure: _percentages(total, measure) for measure in MEASURES}, "labels": labels}


def _percentages(counts: Counter[str], measure: str) -> dict[str, float]:
    if not counts[measure]:
        return {"p": 0.0, "r": 0.0, "f": 0.0}
    precision, recall = (100 * counts[measure] / counts[whole] for whole in ("predicted", "gold"))
    f1 = 2 * precision * recall / (precision + recall)
    return {"p": round(precision, 1), "r": round(recall, 1), "f": round(f1, 1)}


class _Index:
    """Spans in text order, to be found by overlap without a scan of a long document."""

    def __init__(self, spans: Iterable[SpanRecord]) -> None:
        self.spans = sorted(spans, key=lambda span: (span["start"], span["end"]))
        self._starts = [span["start"] for span in self.spans]
        self._reach = list(accumulate((span["end"] for span in self.spans), max))

    def overlapping(self, span: SpanRecord) -> list[int]:
        nearby = range(bisect_right(self._reach, span["start"]), bisect_left(self._starts, span["end"]))
        return [index for index in nearby if self.spans[index]["end"] > span["start"]]


def _pairs(gold: list[SpanRecord], found: _Index) -> Iterator[tuple[SpanRecord, SpanRecord, bool]]:
    """Gold and predicted spans, one to one, and whether their offsets are equal. Equal ones pair first."""
    used: set[int] = set()
    for exact in (True, False):
        left = []
        for want in gold:
            for index in found.overlapping(want):
                got = found.spans[index]
                same = (got["start"], got["end"]) == (want["start"], want["end"])
                if index not in used and got["label"] == want["label"] and (same or not exact):
                    used.add(index)
                    yield want, got, exact
                    break
            else:
                left.append(want)
        gold = left


def _count_spans(document: Document, spans: list[SpanRecord], counts: dict[str, Counter[str]]) -> None:
    if document.ignore:
        wanted, ignored = _Index(document.spans), _Index(document.ignore)
        spans = [span for span in spans if wanted.overlapping(span) or not ignored.overlapping(span)]
    for side, listed in (("gold", document.spans), ("predicted", spans)):
        for span in listed:
            counts[span["label"]][side] += 1
    for want, got, exact in _pairs(document.spans, _Index(spans)):
        agreed = [name for name in ("type", "value") if want.get(name) and want[name] == got.get(name)]
        counts[want["label"]].update(["relaxed", *agreed, *["strict"] * exact])


def _count_fillers(document: Document, spans: list[SpanRecord], counts: dict[str, Counter[str]]) -> None:
    """Fillers match by head noun, and repeated mentions count once."""
    for role, fillers in (document.roles or {}).items():
        heads = {head_word(document.text[s["start"] : s["end"]]) for s in spans if s["label"] == role}
        wanted = {frozenset(map(head_word, alternatives)) for alternatives in fillers}
        right = sum(not heads.isdisjoint(filler) for filler in wanted)
        wrong = sum(all(head not in filler for filler in wanted) for head in heads)
        counts[role].update(strict=right, predicted=right + wrong, gold=len(wanted))
