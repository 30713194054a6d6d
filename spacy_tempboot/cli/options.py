"""The options that several commands share."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from ..artifact import NORMALIZER
from ..errors import TempbootError
from ..files.dates import parse_dct
from ..files.documents import Document
from ..files.sources import ReadOptions
from ..pipeline.loading import factories
from ..pipeline.loading import load_pipeline as load_pipeline
from ..runs.tagging import ModelSpec

BAD_RECORDS_STATUS = 3


class Order(str, Enum):
    MDY = "MDY"
    DMY = "DMY"


class Mode(str, Enum):
    auto = "auto"
    news = "news"
    narrative = "narrative"
    scheduling = "scheduling"


_VALUES = "Values"
_INPUT = "Reading files"
_SCALE = "Large inputs"

ModelPath = Annotated[
    Path | None, typer.Option("--model", "-m", help="A pipeline to use in place of the bundled model.")
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        help="text, lines, jsonl, csv, tsv, docbin, timeml or inline. By default each file's suffix decides.",
        rich_help_panel=_INPUT,
    ),
]
Encoding = Annotated[str, typer.Option("--encoding", help="The encoding of text.", rich_help_panel=_INPUT)]
SeedsEncoding = Annotated[
    str | None,
    typer.Option(
        "--seeds-encoding",
        help="The encoding of seeds and negatives.",
        show_default="that of --encoding",
        rich_help_panel=_INPUT,
    ),
]
TextColumn = Annotated[
    str, typer.Option("--text-column", help="The column or JSON key of the text.", rich_help_panel=_INPUT)
]
IdColumn = Annotated[
    str | None,
    typer.Option(
        "--id-column", help="The column or key of the id.", show_default="id", rich_help_panel=_INPUT
    ),
]
DateColumn = Annotated[
    str | None,
    typer.Option(
        "--date-column",
        help="The column or key of the document's date, or none.",
        show_default="dct or date",
        rich_help_panel=_INPUT,
    ),
]
DateOrder = Annotated[
    Order | None,
    typer.Option(
        "--date-order", help="How to read 03/04/2021.", case_sensitive=False, rich_help_panel=_INPUT
    ),
]
SkipBad = Annotated[
    bool,
    typer.Option(
        "--skip-bad",
        help=f"Report each bad record and carry on. The exit status is then {BAD_RECORDS_STATUS}.",
        rich_help_panel=_INPUT,
    ),
]
Dct = Annotated[
    str | None,
    typer.Option(
        "--dct", help="The date of documents that have none, as in 2024-03-15.", rich_help_panel=_VALUES
    ),
]
Anchoring = Annotated[
    Mode | None,
    typer.Option(
        "--mode", help='What "Tuesday" and "the next day" are counted from.', rich_help_panel=_VALUES
    ),
]
OutputFormat = Annotated[
    str | None,
    typer.Option(
        "--to", help="jsonl, csv, tsv, docbin, timeml or html. By default the output's suffix decides."
    ),
]
Workers = Annotated[
    int, typer.Option("--workers", min=1, help="The number of local processes.", rich_help_panel=_SCALE)
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", help="The address of a Dask scheduler.", rich_help_panel=_SCALE)
]
Cache = Annotated[
    Path | None,
    typer.Option(
        "--cache",
        envvar="TEMPBOOT_CACHE",
        help="The folder for shards and checkpoints. By default it is in the user's cache folder.",
        rich_help_panel=_SCALE,
    ),
]


def model_spec(model: Path | None, mode: Mode | None, date_order: Order | None) -> ModelSpec:
    """The model with these settings for values. It is opened now, so that a bad one is refused at once."""
    spec = ModelSpec.of(model, mode=mode and mode.value, date_order=date_order and date_order.value)
    if NORMALIZER not in factories(spec.load()).values() and mode:
        raise TempbootError(f"--mode is a setting of {NORMALIZER}, which {model} does not have.")
    return spec


def dated(documents: Iterable[Document], dct: str | None, options: ReadOptions) -> Iterator[Document]:
    """The documents, with `--dct` for those that have no date of their own."""
    try:
        default = parse_dct(dct, options.date_order)
    except TempbootError as error:
        raise TempbootError(f"--dct: {error}") from None
    return (replace(document, dct=document.dct or default) for document in documents)


@contextmanager
def reading(
    format: str | None = None,
    encoding: str = "utf-8",
    text_column: str = "text",
    id_column: str | None = None,
    date_column: str | None = None,
    date_order: Order | None = None,
    skip_bad: bool = False,
) -> Iterator[ReadOptions]:
    """Put a whole command in this block: at its end, the exit status shows any records that were skipped."""
    skipped = 0

    def report(error: TempbootError) -> None:
        nonlocal skipped
        skipped += 1
        tqdm.write(f"Skipped {error}", file=sys.stderr)

    yield ReadOptions(
        format and format.lower(),
        encoding,
        text_column,
        id_column,
        date_column,
        date_order.value if date_order else None,
        dates=date_column is None or date_column.lower() not in ("", "none"),
        on_bad_record=report if skip_bad else None,
    )
    if skipped:
        typer.echo(f"Bad records skipped: {skipped:,}", err=True)
        raise typer.Exit(BAD_RECORDS_STATUS)
