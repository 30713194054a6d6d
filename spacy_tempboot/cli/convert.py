"""`tempboot convert`"""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import TempbootError
from ..files.corpora.readers import CORPORA, read_public
from ..files.corpora.splits import split_corpus
from ..files.output_folders import SPLITS
from ..files.outputs import atomic_folder, check_output_folder
from ..files.readers import read_documents
from ..files.sources import STANDARD_STREAM
from ..files.writers import output_format, write_documents
from . import options as shared


def convert(
    path: Annotated[Path, typer.Argument(help="A file, a folder, or - for standard input.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The file to write, or with --split the folder.")
    ] = STANDARD_STREAM,
    corpus: Annotated[
        str | None, typer.Option("--from", help=f"A public corpus as it is shipped: {', '.join(CORPORA)}.")
    ] = None,
    split: Annotated[
        bool, typer.Option("--split", help="Write train.jsonl, dev.jsonl and test.jsonl into a folder.")
    ] = False,
    to: shared.OutputFormat = None,
    lang: Annotated[
        str, typer.Option(help="The language, for dates in columns and the tokens of a DocBin.")
    ] = "en",
    format: shared.Format = None,
    encoding: shared.Encoding = "utf-8",
    text_column: shared.TextColumn = "text",
    id_column: shared.IdColumn = None,
    date_column: shared.DateColumn = None,
    anchor_columns: shared.AnchorColumns = None,
    date_order: shared.DateOrder = None,
    time_labels: shared.TimeLabels = None,
    skip_bad: shared.SkipBad = False,
) -> None:
    """Turn documents and their labels into another format, or a public corpus into benchmark input."""
    to = output_format(output, to)
    if split and (output == STANDARD_STREAM or to != "jsonl"):
        raise TempbootError("--split writes JSON Lines files into a folder. Name it with --output.")
    shared.check_output_file(output, path)
    if split and output.resolve() in path.resolve().parents:
        raise TempbootError(f"{output} holds the input {path}. Choose another output.")
    if split:
        check_output_folder(output, SPLITS)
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
        documents = read_public(corpus, path, options) if corpus else read_documents(path, options)
        if not split:
            write_documents(documents, output, to, lang)
            return
        splits = {name: members for name, members in split_corpus(list(documents), corpus).items() if members}
        with atomic_folder(output, SPLITS) as draft:
            for name, members in splits.items():
                write_documents(members, draft / f"{name}.jsonl")
        sizes = ", ".join(f"{name}: {len(members):,}" for name, members in splits.items())
        typer.echo(f"Wrote {output} ({sizes}).", err=True)
