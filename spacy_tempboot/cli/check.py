"""`tempboot check`"""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import TempbootError
from ..fixing import calls
from ..fixing.folder import ModelFolder
from ..report.matches import printable


def check(model: Annotated[Path, typer.Option("--model", "-m", help="The pipeline to test.")]) -> None:
    """Run the examples of a model's fixes. The exit status is 1 if any fails."""
    failures, folder = calls.check(model), ModelFolder(model)
    if not folder.file.exists():
        raise TempbootError(
            f"{folder.file} does not exist, so there is nothing to check. `tempboot fix` writes it."
        )
    for failure in failures:
        typer.echo(
            "\n".join(
                map(printable, (failure.text, f"  right: {failure.right}", f"  found: {failure.found}"))
            )
        )
    count = len(folder.examples())
    typer.echo(f"{count - len(failures):,} of {count:,} examples pass.")
    raise typer.Exit(bool(failures))
