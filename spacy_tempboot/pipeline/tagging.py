"""Tagging documents of any length, and any number of them."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..corpus.cache import digest, folder_digest
from ..corpus.checkpoints import Checkpoints
from ..corpus.documents import Document, batches
from ..corpus.executor import Executor, Serial
from ..corpus.parts import PARSED_PART_CHARS, bounded_vocabulary, make_doc, part_bounds
from ..corpus.progress import word_bar
from ..errors import TempbootError
from .loading import COMPONENTS, factories, load_pipeline, spans_key
from .records import expressions

Spans = list[dict[str, Any]]

# A part is tagged along with the text around it. The text before holds the dates that a narrative refers
# back to, and the text after completes an expression that the cut runs through.
_SHARE_BEFORE = 0.1
_SHARE_AFTER = 0.01


@dataclass(frozen=True)
class Window:
    """A document, or a part of a long one with the text around it."""

    text: str
    dct: str | None
    offset: int
    """Where `text` starts in the document."""
    own: range
    """The offsets in the document at which this part's own spans start."""


def windows(text: str, dct: str | None, limit: int) -> Iterator[Window]:
    before, after = (0, 0) if len(text) <= limit else (int(limit * _SHARE_BEFORE), int(limit * _SHARE_AFTER))
    for start, end in part_bounds(text, limit - before - after):
        first = max(start - before, 0)
        if first:
            # Starting inside a number could invent a date.
            first = max(first, text.find(" ", first, start) + 1)
        yield Window(text[first : end + after], dct, first, range(start, end))


def window_limit(nlp: Language) -> int:
    only_ours = set(factories(nlp).values()) <= set(COMPONENTS)
    return nlp.max_length if only_ours else min(nlp.max_length, PARSED_PART_CHARS)


def _tag_window(nlp: Language, window: Window, key: str) -> Spans:
    doc = make_doc(nlp, window.text)
    doc._.dct = window.dct
    spans = expressions(nlp(doc), key)
    for span in spans:
        span["start"] += window.offset
        span["end"] += window.offset
    return [span for span in spans if span["start"] in window.own]


def _extend(spans: Spans, later: Spans) -> None:
    taken = spans[-1]["end"] if spans else 0
    spans.extend(span for span in later if span["start"] >= taken)


def tag_text(nlp: Language, text: str, dct: str | None = None) -> Spans:
    """The spans of a text of any length, as `tempboot tag` writes them."""
    spans: Spans = []
    for window in windows(text, dct, window_limit(nlp)):
        _extend(spans, _tag_window(nlp, window, spans_key(nlp)))
    return spans


@dataclass(frozen=True)
class ModelSpec:
    """What a worker needs to open the same pipeline as the main process."""

    path: Path | None
    normalizer: tuple[tuple[str, Any], ...]
    fingerprint: str

    @classmethod
    def of(cls, model: Path | None, **normalizer: Any) -> "ModelSpec":
        settings = tuple((name, value) for name, value in normalizer.items() if value is not None)
        path = model.resolve() if model and model.exists() else model
        return cls(path, settings, digest(_model_digest(path), repr(settings), spacy.__version__))

    def load(self) -> Language:
        return _load(self)


def _model_digest(path: Path | None) -> str:
    if path and (path / "config.cfg").is_file():
        return folder_digest(path)
    return f"{path} {path and spacy.util.get_package_version(path.name)}"


@lru_cache(maxsize=1)
def _load(spec: ModelSpec) -> Language:
    nlp = load_pipeline(spec.path, dict(spec.normalizer))
    if ModelSpec.of(spec.path, **dict(spec.normalizer)) != spec:
        raise TempbootError(f"{spec.path} changed during the run, or a worker has another version of it.")
    return nlp


def _tag_batch(job: tuple[list[Window], Checkpoints], model: ModelSpec) -> tuple[list[Spans], int]:
    batch, checkpoints = job

    def compute() -> list[Spans]:
        nlp = model.load()
        key = spans_key(nlp)
        with bounded_vocabulary(nlp):
            return [_tag_window(nlp, window, key) for window in batch]

    name = digest(*(part for w in batch for part in (w.text, f"{w.dct} {w.offset} {w.own}")))
    return checkpoints.resume(name, compute), checkpoints.resumed


@dataclass
class Tagging:
    """A run over documents. It saves each finished batch, so that a killed run can resume."""

    model: ModelSpec
    executor: Executor = field(default_factory=Serial)
    open_checkpoints: Callable[[], Checkpoints] = Checkpoints
    """Called when a second batch comes, so a small input never needs the cache."""
    checkpoints: Checkpoints = field(default_factory=Checkpoints)
    documents: int = 0
    words: int = 0
    spans: int = 0
    resumed_words: int = 0

    def __call__(self, documents: Iterable[Document]) -> Iterator[Document]:
        """The documents in order, each with the model's spans in place of any labels."""
        limit = window_limit(self.model.load())
        # For each batch handed out: its words, and for each window the document that it ends, if any.
        waiting: deque[tuple[int, list[Document | None]]] = deque()

        def jobs() -> Iterator[tuple[list[Window], Checkpoints]]:
            parts = (
                (window.text, (window, document if window.own.stop == len(document.text) else None))
                for document in documents
                for window in windows(document.text, document.dct, limit)
            )
            for number, (batch, words) in enumerate(batches(parts)):
                waiting.append((words, [document for _, document in batch]))
                if number == 1:
                    self.checkpoints = self.open_checkpoints()
                yield [window for window, _ in batch], Checkpoints(self.checkpoints.folder)

        spans: Spans = []
        with word_bar("Tagging") as bar:
            for results, resumed in self.executor.map(_tag_batch, jobs(), self.model):
                words, ended = waiting.popleft()
                self.words += words
                self.resumed_words += words * resumed
                bar.update(words)
                for found, document in zip(results, ended):
                    _extend(spans, found)
                    if document:
                        self.documents += 1
                        self.spans += len(spans)
                        yield replace(document, spans=spans, ignore=[], roles=None)
                        spans = []
