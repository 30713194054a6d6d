"""From the named fields of a JSON object or a table row to a document."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ..errors import TempbootError
from .dates import parse_dct
from .documents import Document
from .sources import ReadOptions, Source

# The dot is what pandas writes when it flattens a record's "anchors" into columns.
_ANCHOR_COLUMN = re.compile(r"anchors?[.:]\s*(.+)")


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    """A column's name without what typing and exporting change: letter case, spaces, a byte order mark."""
    return " ".join(name.replace("\ufeff", "").replace("\u200b", "").split()).casefold()


def _find(names: Iterable[str], *wanted: str) -> str | None:
    for choice in wanted:
        if choice in names:
            return choice
        for name in names:
            if plain_name(name) == plain_name(choice):
                return name
    return None


def missing_field(wanted: str, option: str, names: Iterable[str]) -> TempbootError:
    present = ", ".join(f'"{name.strip()[:30]}"' for name in list(names)[:12] if name.strip()) or "nothing"
    return TempbootError(f'there is no "{wanted}" among {present}. Name the right one with {option}.')


def field_names(names: Iterable[str], options: ReadOptions) -> tuple[str, str | None, str | None]:
    """Which of these names are the text's, the id's and the date's."""

    def chosen(wanted: str, option: str, *others: str) -> str:
        name = _find(names, wanted, *others)
        if name is None:
            raise missing_field(wanted, option, names)
        return name

    if options.columns_optional:
        text = chosen(options.text_column, "--text-column", "text")
        identifier = _find(names, options.id_column or "id", "id")
    else:
        text = chosen(options.text_column, "--text-column")
        identifier = chosen(options.id_column, "--id-column") if options.id_column else _find(names, "id")
    for _, column in options.anchor_columns:
        chosen(column, "--anchor-column")
    if not options.dates:
        return text, identifier, None
    date = (
        chosen(options.date_column, "--date-column") if options.date_column else _find(names, "dct", "date")
    )
    return text, identifier, date


def to_document(fields: Mapping[str, Any], source: Source, line: int | None) -> Document:
    """The text, id, date and anchors of a record. `line` also numbers a record without an id."""
    options = source.options
    text_name, id_name, date_name = field_names(fields, options)
    text = fields[text_name]
    if not isinstance(text, str):
        raise TempbootError(f'"{text_name}" is not a string.')
    identifier = fields[id_name] if id_name else None
    if identifier is None or identifier == "":
        identifier = f"{source.name}:{line}" if line else source.name
    elif not isinstance(identifier, str | int):
        identifier = str(identifier)
    try:
        dct = parse_dct(fields[date_name], options.date_order, options.lang) if date_name else None
    except TempbootError as error:
        raise TempbootError(f'{error} To ignore "{date_name}", give --date-column none.') from None
    document = Document(identifier, text, dct, source=source.place(line))
    if options.anchors:
        document.anchors = _anchors(fields, options)
    if date_name and not options.date_column and plain_name(date_name) != "dct":
        document.guessed_date_field = date_name.strip()
    return document


def _anchors(fields: Mapping[str, Any], options: ReadOptions) -> dict[str, str]:
    given = fields.get(_find(fields, "anchors") or "anchors") or {}
    if isinstance(given, str):
        with suppress(ValueError, RecursionError):
            given = json.loads(given.strip() or "{}")
    if not isinstance(given, dict):
        raise TempbootError('"anchors" should map names to dates, as in {"surgery": "2021-03-05"}.')
    columns = [(found[1], name) for name in fields if (found := _ANCHOR_COLUMN.fullmatch(plain_name(name)))]
    columns += [(event, _find(fields, column) or column) for event, column in options.anchor_columns]
    return read_anchors([*given.items(), *((event, fields[column]) for event, column in columns)], options)


def read_anchors(given: Iterable[tuple[str, object]], options: ReadOptions) -> dict[str, str]:
    """Events' names with their dates in ISO 8601. An event with an empty date is left out."""
    anchors: dict[str, tuple[str, str]] = {}
    for name, spelling in given:
        try:
            date = parse_dct(spelling, options.date_order, options.lang)
        except TempbootError as error:
            raise TempbootError(f'the anchor "{name:.60}": {error}') from None
        if date and not plain_name(name):
            raise TempbootError(f"the anchor {date} has no name.")
        if date and anchors.setdefault(plain_name(name), (name.strip(), date))[1] != date:
            raise TempbootError(f'the anchor "{name:.60}" has two dates.')
    return dict(anchors.values())
