"""`tempboot evaluate`"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import TempbootError
from ..evaluation.predictions import read_predictions
from ..evaluation.scoring import MEASURES, score
from ..files.documents import Document, SpanRecord
from ..files.readers import read_labelled
from ..patterns.rules import DEFAULT_LABEL
from ..runs.executor import open_executor
from ..runs.tagging import Tagging
from . import options as shared


def evaluate(
    gold: Annotated[Path, typer.Argument(help="Labelled documents: a file or a folder.")],
    model: shared.ModelPath = None,
    predictions: Annotated[
        Path | None, typer.Option(help="Score these JSON Lines of ids and spans, and run no model.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object, not a table.")] = False,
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
    time_labels: shared.TimeLabels = None,
    skip_bad: shared.SkipBad = False,
    workers: shared.Workers = 1,
) -> None:
    """Score a model against labelled documents."""
    if model and predictions:
        raise TempbootError("Give --model or --predictions, not both.")
    spec = None
    if not predictions:
        spec = shared.model_spec(
            model, mode, date_order, lang, fiscal_year_end, country, timezone, min_confidence
        )
        lang = spec.load().lang
    with shared.reading(
        format,
        encoding,
        text_column,
        id_column,
        date_column,
        date_order,
        skip_bad,
        anchor_columns,
        lang,
        time_labels,
    ) as options:
        documents = list(shared.dated(read_labelled(gold, options), dct, options, anchors))
        if odd := next((d for d in documents if (d.roles is None) != (documents[0].roles is None)), None):
            raise TempbootError(f'{odd.source}: either every document has "roles", or none has.')
        if predictions:
            predicted = read_predictions(predictions, documents)
        else:
            assert spec
            with open_executor(workers) as executor:
                predicted = [document.spans for document in Tagging(spec, executor)(documents)]
        _warn_of_other_labels(documents, predicted)
        scores = score(documents, predicted)
        typer.echo(json.dumps(scores) if as_json else "\n".join(_table(scores, documents)))


def _warn_of_other_labels(gold: list[Document], predicted: list[list[SpanRecord]]) -> None:
    wanted = {span["label"] for document in gold for span in document.spans}
    found = {span["label"] for spans in predicted for span in spans}
    if wanted and found == {DEFAULT_LABEL} and DEFAULT_LABEL not in wanted:
        typer.echo(
            f"The predictions are {DEFAULT_LABEL}, and the gold labels are {', '.join(sorted(wanted))}. "
            "Name those of time expressions with --time-label.",
            err=True,
        )


def _table(scores: dict[str, Any], gold: list[Document]) -> Iterator[str]:
    stated = {"strict", "relaxed"}.union(*(span for document in gold for span in document.spans))
    rows = [(measure, scores[measure]) for measure in MEASURES if measure in scores and measure in stated]
    if len(scores["labels"]) > 1 or not rows:
        rows += [(f"{label} (strict)" if rows else label, s) for label, s in scores["labels"].items()]
    width = max((len(name) for name, _ in rows), default=0)
    yield f"{'':{width}}  precision  recall     F1"
    for name, figures in rows:
        yield f"{name:{width}}  {figures['p']:9.1f}  {figures['r']:6.1f}  {figures['f']:5.1f}"
