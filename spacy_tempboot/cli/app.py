"""The `tempboot` program."""

import io
import sys

import typer

from ..errors import TempbootError
from .bootstrap import bootstrap
from .convert import convert
from .diff import diff
from .evaluate import evaluate
from .explain import explain
from .review import review
from .seeds import seeds
from .tag import tag

app = typer.Typer(
    name="tempboot",
    help="Find time expressions, and learn new ones from a few examples and raw text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (bootstrap, tag, evaluate, seeds, explain, review, diff, convert):
    app.command()(command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Users' text may hold characters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="tempboot")
    except TempbootError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}.")
