"""`tempboot tag`"""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from ..files.readers import read_documents
from ..files.sources import STANDARD_STREAM
from ..files.writers import output_format, write_documents
from ..runs.cache import clean_cache
from ..runs.checkpoints import Checkpoints
from ..runs.executor import open_executor
from ..runs.tagging import Tagging
from . import options as shared


def tag(
    path: Annotated[Path, typer.Argument(help="A file, a folder, or - for standard input.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The file to write, or - for standard output.")
    ] = STANDARD_STREAM,
    to: shared.OutputFormat = None,
    model: shared.ModelPath = None,
    lang: shared.Lang = None,
    dct: shared.Dct = None,
    anchors: shared.Anchors = None,
    mode: shared.Anchoring = None,
    fiscal_year_end: shared.FiscalYearEnd = None,
    country: shared.Country = None,
    timezone: shared.Timezone = None,
    min_confidence: shared.MinConfidence = None,
    format: shared.Format = None,
    encoding: shared.Encoding = "utf-8",
    text_column: shared.TextColumn = "text",
    id_column: shared.IdColumn = None,
    date_column: shared.DateColumn = None,
    anchor_columns: shared.AnchorColumns = None,
    date_order: shared.DateOrder = None,
    skip_bad: shared.SkipBad = False,
    workers: shared.Workers = 1,
    scheduler: shared.Scheduler = None,
    cache: shared.Cache = None,
) -> None:
    """Find the time expressions in documents, with their types and values."""
    to = output_format(output, to)
    shared.check_output_file(output, path, model)
    clean_cache(cache)
    spec = shared.model_spec(
        model, mode, date_order, lang, fiscal_year_end, country, timezone, min_confidence
    )
    lang = spec.load().lang
    with shared.reading(
        format, encoding, text_column, id_column, date_column, date_order, skip_bad, anchor_columns, lang
    ) as options:
        documents = shared.dated(read_documents(path, replace(options, labels=False)), dct, options, anchors)
        with open_executor(workers, scheduler) as executor:
            open_checkpoints = partial(Checkpoints.of_run, cache, spec.fingerprint, str(path.resolve()))
            tagging = Tagging(spec, executor, open_checkpoints)
            note = write_documents(tagging(documents), output, to, lang)
        tagging.checkpoints.clear()
        if tagging.resumed_words:
            typer.echo(f"Resumed: an earlier run had tagged {tagging.resumed_words:,} words.", err=True)
        if output != STANDARD_STREAM:
            summary = f"documents: {tagging.documents:,}, expressions: {tagging.spans:,}"
            summary += f", {note}" if note else ""
            typer.echo(f"Wrote {output} ({summary}).", err=True)
