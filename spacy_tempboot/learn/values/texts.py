"""Texts with their dates, and with any values that their labels want."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from spacy.language import Language

from ...evaluation.labels import Labelled, Span, value_label, verdicts
from ...files.documents import Document
from ...patterns.elements import Form, Phrase
from ...patterns.rules import DEFAULT_LABEL
from ...text.pieces import Pieces
from ..trial import Trial
from ..xiao.labelled import examples_of


@dataclass(frozen=True)
class Text:
    pieces: Pieces
    dct: str | None
    labels: list[Span] | None = None
    """None for raw text."""
    ignore: list[Span] = field(default_factory=list)
    welcome: str = ""
    """Values that are right for it, with "; " between them. Unlike a label's, a seed may overrule them."""

    @cached_property
    def _forms(self) -> set[str]:
        return set(self.pieces.forms())

    @property
    def labelled(self) -> Labelled:
        return Labelled("", self.pieces.text, self.labels or [], {}, self.ignore)

    def may_hold(self, phrase: Phrase) -> bool:
        return all(element.form in self._forms for element in phrase if isinstance(element, Form))

    def agreement(self, trial: Trial) -> float:
        """The model's right values, less a half for each wrong one. That is about what F1 gains."""
        found = verdicts(self.labelled, trial.records(self.pieces, self.dct))
        return found.count(True) - found.count(False) / 2


def labelled_texts(documents: Sequence[Document], nlp: Language) -> list[Text]:
    """Each document or part of a long one, if any of them labels time expressions."""
    if not any(span["label"] == DEFAULT_LABEL for document in documents for span in document.spans):
        return []
    texts = []
    for document in documents:
        offset = 0
        for example in examples_of([document], nlp):
            end = offset + len(example.pieces.text)
            labels = [
                value_label(span) | {name: span[name] for name in ("type", "mod") if span.get(name)}
                for span in document.spans
                if span["label"] == DEFAULT_LABEL
            ]
            texts.append(
                Text(
                    example.pieces,
                    document.dct,
                    _moved(labels, offset, end),
                    _moved(document.ignore, offset, end),
                )
            )
            offset = end
    return texts


def _moved(spans: list[Span], start: int, end: int) -> list[Span]:
    inside = (span for span in spans if start <= span["start"] and span["end"] <= end)
    return [{**span, "start": span["start"] - start, "end": span["end"] - start} for span in inside]
