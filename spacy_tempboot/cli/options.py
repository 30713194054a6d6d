"""The options that several commands share."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path
from typing import Annotated, Any

import typer
from tqdm import tqdm

from ..artifact import NORMALIZER
from ..errors import TempbootError
from ..files.default_dates import dated as dated
from ..files.outputs import check_not_in_output, check_not_input
from ..files.readers import READERS
from ..files.sources import STANDARD_STREAM, ReadOptions
from ..files.writers import WRITERS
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
        help=f"{', '.join(READERS)}. By default each file's suffix decides.",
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
Lang = Annotated[
    str | None,
    typer.Option(
        "--lang",
        help="The language of the text, as in de or pt-BR. For tag and parse also auto.",
        show_default="en, or that of --model",
        metavar="CODE",
    ),
]
Anchors = Annotated[
    list[str] | None,
    typer.Option(
        "--anchor",
        help="The date of an event, as in surgery=2021-03-05. Repeat it for each event.",
        metavar="NAME=DATE",
        rich_help_panel=_VALUES,
    ),
]
AnchorColumns = Annotated[
    list[str] | None,
    typer.Option(
        "--anchor-column",
        help="A column or key that holds the date of an event. Repeat it for each event.",
        metavar="[NAME=]COLUMN",
        rich_help_panel=_INPUT,
    ),
]
TimeLabels = Annotated[
    list[str] | None,
    typer.Option(
        "--time-label",
        help="A label that marks time expressions, such as DATE. Repeat it for each. Others are dropped.",
        metavar="LABEL",
        rich_help_panel=_INPUT,
    ),
]
FiscalYearEnd = Annotated[
    int | None,
    typer.Option(
        "--fiscal-year-end",
        min=1,
        max=12,
        help="The last month of the fiscal year.",
        metavar="MONTH",
        rich_help_panel=_VALUES,
    ),
]
Country = Annotated[
    str | None,
    typer.Option(
        "--country",
        help="The country for holidays, business days and zone abbreviations, as in US or DE.",
        metavar="CODE",
        rich_help_panel=_VALUES,
    ),
]
Timezone = Annotated[
    str | None,
    typer.Option(
        "--timezone",
        help="The zone of times that name none, as in Europe/Paris.",
        metavar="NAME",
        rich_help_panel=_VALUES,
    ),
]
MinConfidence = Annotated[
    float | None,
    typer.Option(
        "--min-confidence",
        min=0,
        max=1,
        help="Leave out the expressions whose confidence is lower. At 0.9, only the sure ones stay.",
        metavar="NUMBER",
        rich_help_panel=_VALUES,
    ),
]
OutputFormat = Annotated[
    str | None,
    typer.Option("--to", help=f"{', '.join(WRITERS)}. By default the output's suffix decides."),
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
        help="A folder in which to keep the analysed corpus for later runs. By default none is kept.",
        rich_help_panel=_SCALE,
    ),
]


def check_output_file(output: Path, path: Path, model: Path | None = None) -> None:
    """Refuse an output that would replace an input, or a part of a model or of a split."""
    brat_text = path.with_suffix(".txt") if path.suffix == ".ann" else None
    check_not_input(output, [path, model, brat_text])
    if output != STANDARD_STREAM:
        check_not_in_output(output)


def settings_of(
    mode: Mode | None,
    date_order: Order | None,
    fiscal_year_end: int | None,
    country: str | None,
    timezone: str | None,
) -> dict[str, Any]:
    """The normaliser's settings that were given."""
    settings = {
        "mode": mode and mode.value,
        "date_order": date_order and date_order.value,
        "fiscal_year_end": fiscal_year_end,
        "country": country,
        "timezone": timezone,
    }
    return {name: given for name, given in settings.items() if given is not None}


def model_spec(
    model: Path | None,
    mode: Mode | None,
    date_order: Order | None,
    lang: str | None = None,
    fiscal_year_end: int | None = None,
    country: str | None = None,
    timezone: str | None = None,
    min_confidence: float | None = None,
) -> ModelSpec:
    """The model with these settings for values. It is opened now, so that a bad one is refused at once."""
    settings = {
        **settings_of(mode, date_order, fiscal_year_end, country, timezone),
        "min_confidence": min_confidence,
    }
    spec = ModelSpec.of(model, lang=lang, **settings)
    has_normalizer = spec.load().locale is not None
    for name, given in settings.items():
        # The order of dates also serves to read files.
        if given and not has_normalizer and name != "date_order":
            option = name.replace("_", "-")
            raise TempbootError(f"--{option} is a setting of {NORMALIZER}, which {model} does not have.")
    return spec


def _anchor_column(given: str) -> tuple[str, str]:
    event, _, column = given.rpartition("=")
    return event or column.replace("_", " "), column


@contextmanager
def reading(
    format: str | None = None,
    encoding: str = "utf-8",
    text_column: str = "text",
    id_column: str | None = None,
    date_column: str | None = None,
    date_order: Order | None = None,
    skip_bad: bool = False,
    anchor_columns: list[str] | None = None,
    lang: str | None = None,
    time_labels: list[str] | None = None,
) -> Iterator[ReadOptions]:
    """Put a whole command in this block: at its end, the exit status shows any records that were skipped."""
    skipped = unannotated = 0

    def count_unannotated() -> None:
        nonlocal unannotated
        unannotated += 1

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
        tuple(map(_anchor_column, anchor_columns or ())),
        lang,
        tuple(time_labels or ()),
        dates=date_column is None or date_column.lower() not in ("", "none"),
        on_bad_record=report if skip_bad else None,
        on_unannotated=count_unannotated,
    )
    if unannotated:
        typer.echo(f"Records left out as unannotated, skipped or rejected: {unannotated:,}", err=True)
    if skipped:
        typer.echo(f"Bad records skipped: {skipped:,}", err=True)
        raise typer.Exit(BAD_RECORDS_STATUS)
