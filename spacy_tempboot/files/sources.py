"""An input file, and how to read it."""

import codecs
import gzip
import io
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import TempbootError
from .documents import MAX_DOCUMENT_CHARS

STANDARD_STREAM = Path("-")
_GZIP_MAGIC = b"\x1f\x8b"
_XML_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)""")
_XML_DECLARATION_BYTES = 200
_UNDECODED = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True)
class ReadOptions:
    format: str | None = None
    """Without one, each file's suffix decides."""
    encoding: str = "utf-8"
    text_column: str = "text"
    id_column: str | None = None
    """Without one, `id` if there is such a column or key."""
    date_column: str | None = None
    """Without one, `dct` or `date` if there is such a column or key."""
    date_order: str | None = None
    """How to read a document date such as 03/04/2021: "DMY" or "MDY"."""
    anchor_columns: tuple[tuple[str, str], ...] = ()
    """Pairs of an event's name and the column or key that holds its date."""
    lang: str | None = None
    """The language in which dates may be spelt, besides English."""
    time_labels: tuple[str, ...] = ()
    """If given, spans with these labels are time expressions, and all others are dropped."""
    columns_optional: bool = False
    """Whether a record that lacks the named text or id may have the default one."""
    labels: bool = True
    anchors: bool = True
    dates: bool = True
    """A job that needs no labels, anchors or dates does not read them, and so does not stop at a bad one."""
    on_bad_record: Callable[[TempbootError], None] | None = None
    """Takes each bad record's error, after which reading carries on. Without it, the error is raised."""
    on_unannotated: Callable[[], object] = tuple
    """Called for each record that is left out because an annotation tool's user did not finish it."""


@dataclass
class Source:
    path: Path
    name: str
    """The file's name within the input folder. Ids are made from it where records have none."""
    options: ReadOptions
    _declared_encoding: str | None = field(default=None, init=False)
    _sheet: str = field(default="", init=False)

    def place(self, line: int | None = None) -> str:
        file = "standard input" if self.path == STANDARD_STREAM else str(self.path)
        file += f", sheet {self._sheet}" if self._sheet else ""
        return f"{file}, line {line}" if line else file

    def sheet(self, title: str) -> "Source":
        """One sheet of a workbook that has several."""
        sheet = Source(self.path, f"{self.name}:{title}", self.options)
        sheet._sheet = title
        return sheet

    @contextmanager
    def record(self, line: int | None = None) -> Iterator[None]:
        """An error in the block marks a bad record, which ends the run or is reported and passed over."""
        try:
            yield
        except _Placed as error:
            self._reject(error)
        except TempbootError as error:
            self._reject(self.error(str(error), line))

    @contextmanager
    def expecting(self, corpus: str) -> Iterator[None]:
        """For a file of a fixed layout: whatever does not fit it means that this is some other file."""
        try:
            yield
        except TempbootError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, SyntaxError) as error:
            raise self.error(
                f"this is not a file of the {corpus} corpus ({type(error).__name__}: {error})."
            ) from None

    def error(self, problem: str, line: int | None = None) -> TempbootError:
        return _Placed(f"{self.place(line)}: {problem}")

    def _reject(self, error: TempbootError) -> None:
        if self.options.on_bad_record is None:
            raise error from None
        self.options.on_bad_record(error)

    @contextmanager
    def binary(self) -> Iterator[Any]:
        """The file's bytes, unzipped."""
        try:
            with ExitStack() as stack:
                file: Any = sys.stdin.buffer
                if self.path != STANDARD_STREAM:
                    file = stack.enter_context(self.path.open("rb"))
                if not hasattr(file, "peek"):
                    file = io.BufferedReader(file)
                yield stack.enter_context(gzip.open(file)) if file.peek(2)[:2] == _GZIP_MAGIC else file
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise self.error("the gzip data is truncated or damaged.") from None
        except OSError as error:
            raise self.error(f"{error.strerror}.") from None

    @contextmanager
    def _decoded(self) -> Iterator[io.TextIOWrapper]:
        with self.binary() as file:
            self._declared_encoding = _xml_encoding(file.peek(_XML_DECLARATION_BYTES))
            try:
                encoding = text_encoding(self._declared_encoding or self.options.encoding)
            except TempbootError:
                raise self.error(
                    f'the declared encoding "{self._declared_encoding}" is not known.', 1
                ) from None
            # Bad bytes are kept for `check_text`, so that they spoil their own record and no other.
            text = io.TextIOWrapper(file, encoding, errors="surrogateescape", newline="")
            try:
                yield text
            except UnicodeError:
                raise self._not_text(None) from None
            finally:
                text.detach()

    def lines(self) -> Iterator[str]:
        """The lines with their ends. Each must pass `check_text` before it is used."""
        with self._decoded() as file:
            for number, line in enumerate(iter(partial(file.readline, MAX_DOCUMENT_CHARS + 1), ""), 1):
                if len(line) > MAX_DOCUMENT_CHARS:
                    raise self.error(f"a line may have up to {MAX_DOCUMENT_CHARS:,} characters.", number)
                yield line

    def text(self) -> str:
        """The whole file, with its line ends as they are."""
        with self._decoded() as file:
            return self.whole(iter(partial(file.read, 1 << 20), ""))

    def whole(self, stretches: Iterator[str]) -> str:
        kept, size = [], 0
        for stretch in stretches:
            kept.append(stretch)
            size += len(stretch)
            if size > MAX_DOCUMENT_CHARS:
                raise self.error(
                    f"a file that is read whole may have up to {MAX_DOCUMENT_CHARS:,} characters. Split it, "
                    "or give it a document on each line (--format lines or jsonl)."
                )
        return self.check_text("".join(kept), 1)

    def check_text(self, text: str, first_line: int) -> str:
        if not text.isascii() and (bad := _UNDECODED.search(text)):
            raise self._not_text(first_line + text.count("\n", 0, bad.start()))
        # UTF-16 without a byte order mark is valid UTF-8, with a NUL for every other character.
        if "\0" in text and 10 * text.count("\0") > len(text):
            raise self._not_text(first_line)
        return text

    def _not_text(self, line: int | None) -> TempbootError:
        if self._declared_encoding:
            return self.error(f"this is not {self._declared_encoding} text, as its first line says.", line)
        return self.error(
            f"this is not {self.options.encoding} text. If it is text, name its encoding with --encoding, "
            "such as cp1252 or utf-16.",
            line,
        )


class _Placed(TempbootError):
    """An error whose message already names the file."""


def _xml_encoding(start: bytes) -> str | None:
    """The encoding that an XML file declares. "UTF-8" is ignored, as it outlasts a change of encoding."""
    for encoding in ("utf-16-le", "utf-16-be"):
        if start.startswith("\ufeff<?xml".encode(encoding)):
            return "utf-16"
    declared = _XML_DECLARATION.match(start)
    return declared[1].decode() if declared and not declared[1].lower().startswith(b"utf") else None


def text_encoding(name: str) -> str:
    """The codec for an encoding's name. That of UTF-8 drops a byte order mark."""
    try:
        "".encode(name)
        codec = codecs.lookup(name).name
    except LookupError:
        raise TempbootError(f'--encoding: "{name}" is not known. Try utf-8, cp1252 or utf-16.') from None
    return "utf-8-sig" if codec == "utf-8" else codec
