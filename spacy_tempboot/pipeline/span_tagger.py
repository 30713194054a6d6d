"""What the two components that tag spans have in common."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from ..text.spans import CharSpan
from . import timex_extensions  # noqa: F401
from .analysis import LatestWorkspace


class SpanTagger(Pipe):
    def __init__(
        self, name: str, lang: str, *, spans_key: str, annotate_ents: bool, scorer: Callable[..., Any] | None
    ) -> None:
        self.name = name
        self.lang = lang
        self.spans_key = spans_key
        self.annotate_ents = annotate_ents
        self.scorer = scorer
        self._workspace = LatestWorkspace()

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, self.predict(doc))
        return doc

    @abstractmethod
    def predict(self, doc: Doc) -> list[CharSpan]:
        """The expressions in a doc, with exact character offsets. Its spans stay as they are."""

    @abstractmethod
    def set_annotations(self, doc: Doc, expressions: list[CharSpan]) -> None:
        """Write the expressions to the span group, beside those of other components."""

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return super().score(examples, **{**kwargs, "spans_key": self.spans_key})
