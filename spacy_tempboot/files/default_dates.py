"""The dates that the command line gives to documents and events that have none."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..errors import TempbootError
from .dates import parse_dct
from .documents import Document
from .fields import plain_name, read_anchors
from .sources import ReadOptions


def dated(
    documents: Iterable[Document], dct: str | None, options: ReadOptions, anchors: list[str] | None = None
) -> Iterator[Document]:
    """The documents, with the dates of `--dct` and `--anchor` where they have none of their own."""
    try:
        default = parse_dct(dct, options.date_order, options.lang)
    except TempbootError as error:
        raise TempbootError(f"--dct: {error}") from None
    events = _anchor_dates(anchors or [], options)

    def with_dates(document: Document) -> Document:
        if default and (name := document.guessed_date_field) and document.dct not in (None, default):
            raise TempbootError(
                f'{document.source}: "{name}" says {document.dct}, and --dct says {default}. Which is the '
                f'date of the text? Add --date-column "{name}", or --date-column none to use --dct.'
            )
        own = set(map(plain_name, document.anchors))
        others = {name: date for name, date in events.items() if plain_name(name) not in own}
        return replace(document, dct=document.dct or default, anchors=others | document.anchors)

    return map(with_dates, documents)


def _anchor_dates(anchors: list[str], options: ReadOptions) -> dict[str, str]:
    pairs = [anchor.partition("=")[::2] for anchor in anchors]
    if not all(name.strip() and date.strip() for name, date in pairs):
        raise TempbootError("--anchor takes a name and a date, as in --anchor surgery=2021-03-05.")
    try:
        return read_anchors(pairs, options)
    except TempbootError as error:
        raise TempbootError(f"--anchor: {error}") from None
