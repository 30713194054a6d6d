"""`tempboot parse`"""

import json
from enum import Enum
from typing import Annotated

import typer

from ..files.documents import Document
from ..files.sources import ReadOptions
from ..pipeline import parsing
from . import options as shared


class Preference(str, Enum):
    future = "future"
    past = "past"


def parse(
    text: Annotated[str, typer.Argument(help='A phrase or query, such as "invoices since March".')],
    prefer: Annotated[
        Preference, typer.Option("--prefer", help='Where "Friday" lies, if no word shows it.')
    ] = Preference.future,
    model: shared.ModelPath = None,
    lang: shared.Lang = None,
    dct: shared.Dct = None,
    anchors: shared.Anchors = None,
    mode: shared.Anchoring = None,
    fiscal_year_end: shared.FiscalYearEnd = None,
    country: shared.Country = None,
    timezone: shared.Timezone = None,
    min_confidence: shared.MinConfidence = None,
    date_order: shared.DateOrder = None,
) -> None:
    """Print the window of time that a phrase names, as JSON. Without --dct, it counts from the present."""
    spec = shared.model_spec(
        model, mode, date_order, lang, fiscal_year_end, country, timezone, min_confidence
    )
    options = ReadOptions(date_order=date_order.value if date_order else None, lang=spec.load().lang)
    (given,) = shared.dated([Document(0, text)], dct, options, anchors)
    record = parsing.parse(
        text,
        given.dct,
        prefer=prefer.value,
        lang=lang,
        model=spec.path,
        anchors=given.anchors,
        **dict(spec.normalizer),
    )
    typer.echo(json.dumps(record, ensure_ascii=False))
