import re
from pathlib import Path

import typer

from spacy_tempboot.cli.app import program


def test_the_manual_has_every_option_and_no_other():
    manual = (Path(__file__).parents[2] / "docs" / "cli.md").read_text("utf-8")
    commands = typer.main.get_command(program()).commands.values()
    options = {
        name
        for command in commands
        for p in command.params
        for name in (*p.opts, *p.secondary_opts)
        if name.startswith("--")
    }
    assert set(re.findall(r"--[a-z][a-z-]*", manual)) - {"--help"} == options
