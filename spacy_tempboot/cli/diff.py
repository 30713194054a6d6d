"""`tempboot diff`"""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from ..errors import TempbootError
from ..evaluation.differences import Difference, Span, attributes, differences
from ..files.documents import Document
from ..files.readers import read_documents
from ..patterns.rules import DEFAULT_LABEL
from ..pipeline.loading import load_pipeline
from ..pipeline.make_doc import bounded_vocabulary
from ..pipeline.tagging import tag_text
from ..report.matches import one_line
from ..review.trial_model import TrialModel
from . import options as shared

_CONTEXT_CHARACTERS = 30
_KINDS = {
    "added": "added",
    "removed": "removed",
    "changed": "with other edges or label",
    "value": "with another value",
}


def diff(
    path: Annotated[
        Path | None, typer.Argument(help="A file or folder of text, or - for standard input.")
    ] = None,
    old: Annotated[Path | None, typer.Option(help="A pipeline.", show_default="the bundled model")] = None,
    new: Annotated[
        Path | None, typer.Option(help="Another pipeline.", show_default="the bundled model")
    ] = None,
    text: Annotated[str | None, typer.Option(help="The text itself, in place of a file.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each difference as a line of JSON.")] = False,
    dct: shared.Dct = None,
    anchors: shared.Anchors = None,
    mode: shared.Anchoring = None,
    fiscal_year_end: shared.FiscalYearEnd = None,
    country: shared.Country = None,
    timezone: shared.Timezone = None,
    format: shared.Format = None,
    encoding: shared.Encoding = "utf-8",
    text_column: shared.TextColumn = "text",
    id_column: shared.IdColumn = None,
    date_column: shared.DateColumn = None,
    anchor_columns: shared.AnchorColumns = None,
    date_order: shared.DateOrder = None,
    skip_bad: shared.SkipBad = False,
) -> None:
    """Show what two models tag differently, and the values that differ."""
    if not old and not new:
        raise TempbootError("Give --old, --new or both. The one left out is the bundled model.")
    if (path is None) == (text is None):
        raise TempbootError("Give either a file or --text.")
    settings = dict(
        shared.model_spec(old or new, mode, date_order, None, fiscal_year_end, country, timezone).normalizer
    )
    given = load_pipeline(old or new, settings)
    other = load_pipeline(new, settings) if old and new else load_pipeline(None, settings, given.lang)
    before, after = (given, other) if old else (other, given)
    models = TrialModel.of(before), TrialModel.of(after)
    values = all(model.normalizer for model in models)
    with shared.reading(
        format,
        encoding,
        text_column,
        id_column,
        date_column,
        date_order,
        skip_bad,
        anchor_columns,
        after.lang,
    ) as options:
        documents = read_documents(path, options) if path else [Document("text", text or "")]
        counts: Counter[str] = Counter()
        for document in shared.dated(documents, dct, options, anchors):
            with bounded_vocabulary(before), bounded_vocabulary(after):
                old_spans, new_spans = (
                    tag_text(nlp, document.text, document.dct, document.anchors) for nlp in (before, after)
                )
            counts["equal"] += len(old_spans)
            for difference in differences(old_spans, new_spans, values):
                counts[difference.kind] += 1
                counts["equal"] -= len(difference.old)
                for model, spans in zip(models, difference):
                    for span in spans:
                        if "value" in span and (english := model.english(span["text"], span["rule"])):
                            span["meaning"] = english
                record = {"id": document.id, "kind": difference.kind, **difference._asdict()}
                typer.echo(json.dumps(record) if as_json else "\n".join(_lines(document, difference)))
        found = [f"{counts[kind]:,} {words}" for kind, words in _KINDS.items() if counts[kind]]
        typer.echo(f"Spans: {', '.join(found) or 'none different'}; {counts['equal']:,} equal.", err=as_json)


def _lines(document: Document, difference: Difference) -> Iterator[str]:
    spans = difference.old + difference.new
    start, end = min(span["start"] for span in spans), max(span["end"] for span in spans)
    around = document.text[max(start - _CONTEXT_CHARACTERS, 0) : end + _CONTEXT_CHARACTERS]
    yield one_line(f"{document.id}, {start}-{end}: {around}").strip()
    yield from (f"  - {_describe(span)}" for span in difference.old)
    yield from (f"  + {_describe(span)}" for span in difference.new)


def _describe(span: Span) -> str:
    label = [span["label"]] if span["label"] != DEFAULT_LABEL else []
    meaning = [f'means "{span["meaning"]}"'] if "meaning" in span else []
    return one_line(
        " ".join([f'"{span["text"]}"', *label, *attributes(span), *meaning, f"(rule {span['rule']})"])
    )
