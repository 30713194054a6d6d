"""Tagging any number of documents, in batches that a killed run need not repeat."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import metadata
from pathlib import Path
from typing import Any

from ..core.model import Model
from ..core.records import Record
from ..core.windows import Window, extend_spans, windows
from ..errors import TempbootError
from ..files.documents import Document, batches
from ..pipeline.opening import open_model
from .cache import digest, folder_digest
from .checkpoints import Checkpoints
from .executor import Executor, Serial
from .progress import word_bar


@dataclass(frozen=True)
class ModelSpec:
    """What a worker needs to open the same pipeline as the main process."""

    path: Path | None
    lang: str | None
    normalizer: tuple[tuple[str, Any], ...]
    fingerprint: str

    @classmethod
    def of(cls, model: Path | None, lang: str | None = None, **normalizer: Any) -> "ModelSpec":
        settings = tuple((name, value) for name, value in normalizer.items() if value is not None)
        path = model.resolve() if model and model.exists() else model
        return cls(
            path,
            lang,
            settings,
            digest(_model_digest(path), repr((lang, settings)), metadata.version("spacy")),
        )

    def load(self) -> Model:
        return _load(self)


def _model_digest(path: Path | None) -> str:
    if path and (path / "config.cfg").is_file():
        return folder_digest(path)
    installed = metadata.distributions(name=path.name) if path and path.name else ()
    return f"{path} {[package.version for package in installed]}"


@lru_cache(maxsize=1)
def _load(spec: ModelSpec) -> Model:
    model = open_model(spec.path, dict(spec.normalizer), spec.lang)
    if ModelSpec.of(spec.path, spec.lang, **dict(spec.normalizer)) != spec:
        raise TempbootError(f"{spec.path} changed during the run, or a worker has another version of it.")
    return model


def _tag_batch(job: tuple[list[Window], Checkpoints], model: ModelSpec) -> tuple[list[list[Record]], int]:
    batch, checkpoints = job

    def compute() -> list[list[Record]]:
        return list(map(model.load().tag_window, batch))

    return checkpoints.resume(digest(*map(repr, batch)), compute), checkpoints.resumed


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
        limit, locale = self.model.load().limit, self.model.load().locale
        # For each batch handed out: its words, and for each window the document that it ends, if any.
        waiting: deque[tuple[int, list[Document | None]]] = deque()

        def jobs() -> Iterator[tuple[list[Window], Checkpoints]]:
            parts = (
                (window.text, (window, document if window.own.stop == len(document.text) else None))
                for document in documents
                for window in windows(document.text, document.dct, limit, document.anchors, locale)
            )
            for number, (batch, words) in enumerate(batches(parts)):
                waiting.append((words, [document for _, document in batch]))
                if number == 1:
                    self.checkpoints = self.open_checkpoints()
                yield [window for window, _ in batch], Checkpoints(self.checkpoints.folder)

        spans: list[Record] = []
        with word_bar("Tagging") as bar:
            for results, resumed in self.executor.map(_tag_batch, jobs(), self.model):
                words, ended = waiting.popleft()
                self.words += words
                self.resumed_words += words * resumed
                bar.update(words)
                for found, document in zip(results, ended):
                    extend_spans(spans, found)
                    if document:
                        self.documents += 1
                        self.spans += len(spans)
                        yield replace(document, spans=spans, ignore=[], roles=None)
                        spans = []
