"""The `tempboot` program."""

import sys

import typer

from ..errors import TempbootError

app = typer.Typer(
    name="tempboot",
    help="Find time expressions, and learn new ones from a few examples and raw text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def main() -> None:
    try:
        app(prog_name="tempboot")
    except (TempbootError, OSError) as error:
        sys.exit(f"Error: {error}")
