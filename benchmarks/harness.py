"""What all benchmarks share: their command line, the corpora and Markdown tables."""

from argparse import ArgumentParser
from collections.abc import Iterable, Sequence
from pathlib import Path

from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.readers import read_documents

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def argument_parser(description: str | None) -> ArgumentParser:
    """A parser that has `--data`. Add the benchmark's own options to it."""
    parser = ArgumentParser(description=description)
    parser.add_argument("--data", type=Path, default=DATA, help="the folder of corpora")
    return parser


def read_split(data: Path, corpus: str, *splits: str) -> list[Document]:
    """The documents of `data/CORPUS/SPLIT.jsonl` for each split."""
    return [document for split in splits for document in read_documents(data / corpus / f"{split}.jsonl")]


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a Markdown table, row by row as they come. Floats get one decimal."""
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        cells = (f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)
