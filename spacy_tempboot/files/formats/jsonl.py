"""JSON Lines, and JSON files that hold a list of the same records."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, BinaryIO

from ...errors import TempbootError
from ..documents import Document
from ..sources import Source
from .tool_exports import record_documents

# Not srsly's reader, which drops lone surrogates and so shifts offsets. A raw tab in a string is harmless.
_DECODER = json.JSONDecoder(strict=False)
# Joined files have a byte order mark in the middle, and DOS ends a file with Ctrl-Z.
_PADDING = re.compile(r"[\s\ufeff\x1a]*")
_SEPARATOR = re.compile(r"[\s\ufeff\x1a,]*")
_LINE_BREAKS = re.compile("[\x85\u2028\u2029]")


def read_jsonl(source: Source) -> Iterator[Document]:
    return read_json_lines(source, source.lines())


def read_json_lines(source: Source, lines: Iterator[str]) -> Iterator[Document]:
    for fields, line, number in json_objects(source, lines):
        with source.record(line):
            for document in record_documents(fields, source, number):
                document.source = source.place(line)
                yield document


def json_objects(source: Source, lines: Iterator[str]) -> Iterator[tuple[dict[str, Any], int, int]]:
    """Each object with its line and its number, which in JSON Lines is its line too."""
    first = True
    for number, line in enumerate(lines, 1):
        if _PADDING.fullmatch(line):
            continue
        if first and (line.strip() == "{" or line.lstrip().startswith("[")):
            yield from _read_whole(source, source.whole(chain(["\n" * (number - 1), line], lines)))
            return
        first = False
        with source.record(number):
            source.check_text(line, number)
            position = _skip(_PADDING, line, 0)
            while position < len(line):
                fields, position = _decode(source, line.rstrip("\r\n"), position, number)
                position = _skip(_SEPARATOR, line, position)
                yield _object(fields), number, number


def _read_whole(source: Source, text: str) -> Iterator[tuple[dict[str, Any], int, int]]:
    """Records that are spread over lines, in a list or one after another."""
    position = _skip(_PADDING, text, 0)
    end = len(text.rstrip())
    if text[position] == "[":
        if text[end - 1] != "]":
            raise source.error(
                "the JSON list is not closed: the file is truncated.", text.count("\n", 0, end) + 1
            )
        position, end = position + 1, end - 1
    line, counted, count = 1, 0, 0
    while (position := _skip(_SEPARATOR, text, position)) < end:
        line += text.count("\n", counted, position)
        counted, count = position, count + 1
        fields, position = _decode(source, text, position, 1)
        with source.record(line):
            yield _object(fields), line, count


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    return pattern.match(text, position).end()  # type: ignore[union-attr]


def _decode(source: Source, text: str, position: int, first_line: int) -> tuple[Any, int]:
    try:
        return _DECODER.raw_decode(text, position)
    except json.JSONDecodeError as error:
        problem = f"this is not JSON ({error.msg.removesuffix(' at')} at column {error.colno})."
        raise source.error(problem, first_line + error.lineno - 1) from None
    except (RecursionError, ValueError):
        raise source.error("the JSON is nested too deeply, or has a huge number.", first_line) from None


def _object(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise TempbootError('a record should be a JSON object, as in {"text": "We met on Friday."}.')
    return value


def write_jsonl(documents: Iterable[Document], file: BinaryIO) -> None:
    for document in documents:
        line = json.dumps(document.to_record(), ensure_ascii=False)
        if not line.isascii():
            # Many readers would take these for the end of the record.
            line = _LINE_BREAKS.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
        # The escape that Python gives a lone surrogate is also JSON's.
        file.write(line.encode("utf-8", "backslashreplace") + b"\n")
