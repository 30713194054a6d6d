"""Plain text: a document in each file, or on each line."""

from collections.abc import Iterator

from ..documents import Document
from ..sources import Source


def read_text(source: Source) -> Iterator[Document]:
    yield plain_document(source, source.text())


def plain_document(source: Source, text: str) -> Document:
    return Document(source.name, text, source=source.place())


def read_lines(source: Source) -> Iterator[Document]:
    for number, line in enumerate(source.lines(), 1):
        if line.strip():
            with source.record(number):
                text = source.check_text(line, number).rstrip("\r\n")
                yield Document(f"{source.name}:{number}", text, source=source.place(number))
