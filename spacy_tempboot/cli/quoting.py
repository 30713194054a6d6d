"""Whether a command prints the text around a span. A log may be kept where the text must not be."""

import sys
from typing import Annotated

import typer

Quotes = Annotated[
    bool, typer.Option("--quotes", help="Print the text around each span even to a file or a pipe.")
]


def may_quote(asked: bool) -> bool:
    return asked or sys.stdout.isatty()
