"""The `tempboot` program."""

import io
import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from ..errors import TempbootError

app = typer.Typer(
    name="tempboot",
    help="Find time expressions, and learn new ones from a few examples and raw text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for name in ("bootstrap", "tag", "evaluate", "seeds", "explain", "review", "diff", "convert"):
    if find_spec(f"{__package__}.{name}"):
        app.command()(getattr(import_module(f"{__package__}.{name}"), name))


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
