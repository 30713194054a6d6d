"""`tempboot fix`"""

from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ..errors import TempbootError
from ..files.documents import Document
from ..files.readers import read_documents
from ..files.sources import STANDARD_STREAM
from ..fixing import calls
from ..report.matches import printable
from . import options as shared

_CHANGES_SHOWN = 10


def fix(
    text: Annotated[str, typer.Argument(help="A text with the words in [brackets].")],
    right: Annotated[
        str,
        typer.Argument(
            help="A TIMEX3 value, a meaning in plain English, none, or a field such as when=none."
        ),
    ],
    model: Annotated[
        Path,
        typer.Option("--model", "-m", help="The pipeline to correct. A new one starts as the bundled model."),
    ],
    corpus: Annotated[
        list[Path] | None, typer.Option(help="Text in which to show what else changes. It may be repeated.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Save without asking.")] = False,
    lang: shared.Lang = None,
    dct: shared.Dct = None,
    anchors: shared.Anchors = None,
    mode: shared.Anchoring = None,
    fiscal_year_end: shared.FiscalYearEnd = None,
    country: shared.Country = None,
    timezone: shared.Timezone = None,
    date_order: shared.DateOrder = None,
    format: shared.Format = None,
    encoding: shared.Encoding = "utf-8",
    text_column: shared.TextColumn = "text",
    date_column: shared.DateColumn = None,
) -> None:
    """Mend one mistake by example, and keep the example as a test."""
    if STANDARD_STREAM in (corpus or ()) and not yes:
        raise TempbootError(
            "Standard input is where the answer comes from. Give the corpus as a file, or --yes."
        )
    settings = shared.settings_of(mode, date_order, fiscal_year_end, country, timezone)
    with shared.reading(format, encoding, text_column, None, date_column, date_order, lang=lang) as options:
        (given,) = shared.dated([Document(0, text)], dct, options, anchors)
        files = chain.from_iterable(
            read_documents(path, replace(options, labels=False)) for path in corpus or ()
        )
        documents = (
            replace(each, dct=each.dct or given.dct) for each in shared.dated(files, None, options, anchors)
        )
        context = {"dct": given.dct, "anchors": given.anchors, "lang": lang, "corpus": documents, **settings}
        result = calls.fix(text, right, model=model, save=False, **context)
    typer.echo(f"Now:   {printable(result.before)}")
    if result.lines:
        typer.echo(f"Fixed: {printable(result.after)}\n\nby adding to the corrections:")
        typer.echo("\n".join(f"  {line}" for line in result.lines))
    else:
        typer.echo("That is right already, so only the example is kept.")
    if corpus and result.lines:
        typer.echo(f"\nPlaces that change in the corpus: {len(result.changes):,}")
        for change in result.changes[:_CHANGES_SHOWN]:
            typer.echo(printable(f"  {change.document}: {change.quotation}"))
            typer.echo(printable(f"    {change.before}  ->  {change.after}"))
    if not (yes or typer.confirm("\nSave it?")):
        typer.echo("Nothing was saved.")
        return
    result.save()
    typer.echo(f"Saved in {model}, with the example in {result.folder.file}.")
