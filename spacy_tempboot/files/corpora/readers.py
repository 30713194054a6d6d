"""Which files belong to each public corpus, and what reads them."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from ...errors import TempbootError
from ..documents import Document
from ..formats.timeml import read_timeml
from ..labels import with_time_labels
from ..readers import format_suffix, read_inline, sources_in
from ..sources import ReadOptions, Source
from .e3c import read_e3c
from .muc import read_muc
from .recognizers import read_recognizers
from .snips import SNIPS_FILE, read_snips


def _stem(source: Source) -> str:
    return Path(source.name).stem.removesuffix(".key")


def _timeml(source: Source) -> Iterator[Document]:
    """TempEval-3, WikiWars and the tweets: a document is known by its file, and its text is trimmed."""
    documents = list(read_timeml(source))
    for document in documents:
        cut = len(document.text) - len(document.text.lstrip())
        spans = [{**span, "start": span["start"] - cut, "end": span["end"] - cut} for span in document.spans]
        name = _stem(source) if len(documents) == 1 else document.id
        yield replace(document, id=name, text=document.text.strip(), spans=spans)


def _seminars(source: Source) -> Iterator[Document]:
    # The announcements are also shipped without tags.
    if "untagged" not in source.name:
        for document in read_inline(source):
            yield replace(document, id=f"seminar-{_stem(source)}")


_CORPORA: dict[str, tuple[Callable[[Source], Iterator[Document]], Callable[[Path], object]]] = {
    "timeml": (_timeml, lambda path: format_suffix(path) == ".tml" or path.name.endswith(".key.xml")),
    "seminars": (_seminars, lambda path: format_suffix(path) in (".txt", "")),
    "e3c": (read_e3c, lambda path: format_suffix(path) in (".xml", ".xmi")),
    "snips": (read_snips, lambda path: SNIPS_FILE.fullmatch(path.name)),
    "recognizers": (read_recognizers, lambda path: path.name == "DateTimeModel.json"),
}
CORPORA = (*_CORPORA, "muc4")


def read_public(corpus: str, path: Path, options: ReadOptions) -> list[Document]:
    """The documents of one of `CORPORA`. In a folder, only the files of that corpus's kind are read."""
    if corpus not in CORPORA:
        raise TempbootError(f'"{corpus}" is not a known corpus. Choose from {", ".join(CORPORA)}.')
    sources = sources_in(path, options)
    documents = read_muc(sources) if corpus == "muc4" else []
    if corpus in _CORPORA:
        read, belongs = _CORPORA[corpus]
        for source in sources:
            if not path.is_dir() or belongs(source.path):
                with source.record(), source.expecting(corpus):
                    documents += read(source)
    if not documents:
        raise TempbootError(f"{path} holds no {corpus} documents.")
    return [with_time_labels(document, options.time_labels) for document in documents]
