"""A corpus, analysed once into files on disk, and passes over it."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import spacy
import srsly
from spacy.language import Language

from ..errors import TempbootError
from ..files.documents import Document, batches
from ..files.outputs import atomic_file, atomic_folder
from ..pipeline.make_doc import bounded_vocabulary, make_doc
from ..text import annotation
from ..text.annotation import Annotation, annotate
from ..text.parts import PARSED_PART_CHARS, encodable, part_bounds
from ..text.pieces import Pieces
from .cache import digest, open_cache
from .executor import Executor, Serial
from .jobs import Result
from .progress import word_bar

_PARSER_BATCH_TEXTS = 16


@dataclass(frozen=True)
class Shard:
    """A file of about 50,000 words. Its name follows from its texts and the pipeline that analysed them."""

    path: Path
    words: int

    def texts(self) -> Iterator[Pieces]:
        """Each document, or each part of a long one."""
        try:
            records = srsly.msgpack_loads(self.path.read_bytes(), use_list=False)
        except FileNotFoundError:
            raise _unreachable(self.path) from None
        except ValueError:
            self.path.unlink()
            raise TempbootError(f"{self.path} was damaged. Run the command again to rebuild it.") from None
        for text, layers in records:
            yield Pieces(text, layers and Annotation(layers[0], *map(list, layers[1:])))


@dataclass(frozen=True)
class Corpus:
    shards: tuple[Shard, ...] = ()
    documents: int = 0
    executor: Executor = field(default_factory=Serial, compare=False)
    reused: int = field(default=0, compare=False)
    """How many shards an earlier run had left in the cache."""

    @property
    def words(self) -> int:
        return sum(shard.words for shard in self.shards)

    @property
    def fingerprint(self) -> str:
        return digest(*(shard.path.name for shard in self.shards))

    def map(
        self,
        function: Callable[..., Result],
        *args: Any,
        description: str = "",
        shards: Sequence[Shard] | None = None,
    ) -> Iterator[Result]:
        """`function(shard, *args)` for each shard, in order. It must be pure, and defined at top level."""
        shards = self.shards if shards is None else shards
        with word_bar(description, sum(shard.words for shard in shards)) as bar:
            for result, shard in zip(self.executor.map(function, shards, *args), shards):
                bar.update(shard.words)
                yield result


@dataclass(frozen=True)
class _TextsInMemory(Shard):
    pieces: Sequence[Pieces] = ()

    def texts(self) -> Iterator[Pieces]:
        return iter(self.pieces)


def corpus_of(texts: Sequence[Pieces]) -> Corpus:
    """A few texts that are already in memory."""
    return Corpus((_TextsInMemory(Path(), sum(map(len, texts)), texts),), len(texts))


def build_corpus(
    documents: Iterable[Document], nlp: Language, cache_folder: Path | None, executor: Executor | None = None
) -> Corpus:
    """Cut documents into shards, and analyse those that the cache lacks. `None` is the user's own cache."""
    executor = executor or Serial()
    folder = open_cache(cache_folder)
    pipeline = _pipeline_digest(nlp) if nlp.pipe_names else ""
    shards: list[Shard] = []
    count = written = 0

    def parts() -> Iterator[tuple[str, str]]:
        nonlocal count
        for document in documents:
            count += 1
            for start, end in part_bounds(document.text, PARSED_PART_CHARS):
                text = encodable(document.text[start:end])
                if text and not text.isspace():
                    yield text, text

    def missing() -> Iterator[tuple[Shard, list[str]]]:
        for texts, words in batches(parts()):
            shards.append(Shard(folder / f"shard-{digest(pipeline, *texts)}", words))
            if _mark_used(shards[-1].path):
                bar.update(words)
            else:
                yield shards[-1], texts

    with word_bar("Reading the corpus") as bar:
        if not pipeline:
            # Pieces are cut from the text itself, so there is nothing to hand out.
            done = Serial().map(_write_shard, missing(), None)
        elif isinstance(executor, Serial):
            done = executor.map(_write_shard, missing(), nlp)
        else:
            done = executor.map(_write_shard, missing(), _shared_copy(nlp, folder / f"pipeline-{pipeline}"))
        for shard in done:
            written += 1
            bar.update(shard.words)
    return Corpus(tuple(shards), count, executor, len(shards) - written)


def _pipeline_digest(nlp: Language) -> str:
    return digest(
        spacy.__version__,
        Path(annotation.__file__).read_bytes(),
        *nlp.pipe_names,
        nlp.config.to_str(),
        nlp.to_bytes(exclude=["vocab", "meta.json", "config.cfg"]),
        nlp.vocab.vectors.to_bytes(exclude=["strings"]),
    )


def _mark_used(path: Path) -> bool:
    with suppress(FileNotFoundError):
        os.utime(path)
        return True
    return False


def _shared_copy(nlp: Language, path: Path) -> Path:
    if not _mark_used(path):
        with atomic_folder(path) as draft:
            nlp.to_disk(draft)
    return path


@lru_cache(maxsize=1)
def _load_copy(path: Path) -> Language:
    if not path.is_dir():
        raise _unreachable(path)
    return spacy.load(path)


def _unreachable(path: Path) -> TempbootError:
    return TempbootError(
        f"{path} is missing. --cache must name a folder that all workers reach by that path."
    )


def _write_shard(job: tuple[Shard, list[str]], base: Language | Path | None) -> Shard:
    shard, texts = job
    layers: list[Annotation | None] = [None] * len(texts)
    if base is not None:
        nlp = _load_copy(base) if isinstance(base, Path) else base
        with bounded_vocabulary(nlp):
            docs = nlp.pipe((make_doc(nlp, text) for text in texts), batch_size=_PARSER_BATCH_TEXTS)
            layers = list(map(annotate, docs))
    with atomic_file(shard.path) as draft:
        draft.write_bytes(srsly.msgpack_dumps(list(zip(texts, layers))))
    return shard
