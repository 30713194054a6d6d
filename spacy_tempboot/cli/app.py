"""The `tempboot` program."""

import atexit
import gc
import io
import signal
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import typer

from ..errors import TempbootError, TempbootWarning
from ..runs.cache import clean_cache

COMMANDS = (
    "bootstrap",
    "tag",
    "parse",
    "evaluate",
    "seeds",
    "explain",
    "fix",
    "check",
    "serve",
    "review",
    "diff",
    "convert",
)
"""Each is a function in the module of its name."""


def program(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        name="tempboot", no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )

    @app.callback()
    def tempboot() -> None:
        """Find time expressions, and learn new ones from a few examples and raw text."""

    for name in commands:
        app.command()(getattr(import_module(f".{name}", __package__), name))
    return app


@contextmanager
def _plain_warnings() -> Iterator[None]:
    """Each of our warnings is printed once, without the place in the code that raised it."""
    shown: set[str] = set()
    show_other = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
        if category is not TempbootWarning:
            show_other(message, category, *place, **more)
        elif str(message) not in shown:
            shown.add(str(message))
            typer.echo(f"Warning: {message}", err=True)

    with warnings.catch_warnings():
        warnings.showwarning = show
        yield


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """Turn a request to end into an exit, so that drafts which hold the user's text are removed."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    # Under nohup, the hang-up is ignored.
    numbers = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, lambda number, frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Users' text may hold characters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    # Whatever the command, and wherever its own cache is, the text that a killed run left must expire.
    clean_cache(None)
    # Python would otherwise search the whole model for garbage before it exits.
    atexit.register(gc.freeze)
    try:
        with _plain_warnings(), _unwinding_on_signals():
            # Only the command that was asked for is imported: those that learn take over a second.
            program(set(sys.argv[1:2]).intersection(COMMANDS) or COMMANDS)(prog_name="tempboot")
    except TempbootError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        sys.exit(f"Error: {place}{error.strerror or error}.")
