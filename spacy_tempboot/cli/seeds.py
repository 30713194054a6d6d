"""`tempboot seeds`"""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from ..errors import TempbootError
from ..evaluation.seed_selection import MIN_PRECISION, diverse_seeds, frequent_seeds
from ..files.readers import read_labelled
from ..files.sources import STANDARD_STREAM
from ..files.writers import open_output
from ..lang.tags import read_tag
from ..patterns.rules import DEFAULT_LABEL
from . import options as shared


def seeds(
    gold: Annotated[Path, typer.Argument(help="Labelled documents: a file or a folder.")],
    number: Annotated[int, typer.Option("--number", "-n", min=1, help="How many seeds to choose.")] = 20,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The file to write, or - for standard output.")
    ] = STANDARD_STREAM,
    frequent: Annotated[
        bool, typer.Option("--frequent", help="Choose the most frequent ones, as Poveda et al. did.")
    ] = False,
    label: Annotated[str | None, typer.Option(help="The label to choose from, if there are several.")] = None,
    lang: Annotated[str, typer.Option(help="The language, for its word classes if it has any.")] = "en",
    min_precision: Annotated[
        float, typer.Option(min=0, max=1, help="The share of a seed's occurrences that must be labelled.")
    ] = MIN_PRECISION,
    format: shared.Format = None,
    encoding: shared.Encoding = "utf-8",
    text_column: shared.TextColumn = "text",
    time_labels: shared.TimeLabels = None,
    skip_bad: shared.SkipBad = False,
) -> None:
    """Choose diverse seeds from labelled documents, and print one on each line."""
    shared.check_output_file(output, gold)
    with shared.reading(format, encoding, text_column, skip_bad=skip_bad, time_labels=time_labels) as options:
        documents = read_labelled(gold, replace(options, anchors=False, dates=False))
        labels = sorted({span["label"] for document in documents for span in document.spans})
        if not labels:
            raise TempbootError(f"{gold} has roles but no spans, and seeds are chosen from spans.")
        label = label or (labels[0] if len(labels) == 1 else DEFAULT_LABEL)
        if label not in labels:
            raise TempbootError(f"{gold} has no {label} spans. Give --label one of: {', '.join(labels)}.")
        if frequent:
            chosen = frequent_seeds(documents, number, label, min_precision)
        else:
            chosen = diverse_seeds(documents, number, label, min_precision, read_tag(lang).code)
        if not chosen:
            raise TempbootError(f"No expression in {gold} is labelled often enough. Lower --min-precision.")
        with open_output(output) as file:
            file.write("".join(f"{seed}\n" for seed in chosen).encode())
        if len(chosen) < number:
            typer.echo(f"Only {len(chosen)} distinct expressions are precise enough.", err=True)
