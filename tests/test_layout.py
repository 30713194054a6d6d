"""Imports run one way, in the order that docs/development.md gives."""

import ast
import re
from pathlib import Path

import spacy_tempboot

PACKAGE = Path(spacy_tempboot.__file__).parent
LAYOUT = (Path(__file__).parents[1] / "docs/development.md").read_text("utf-8")


def test_each_folder_imports_only_from_those_above_it():
    rows = re.findall(r"^\| (`\w+/`(?:, `\w+/`)*) \|", LAYOUT, re.MULTILINE)
    level = {name: number for number, row in enumerate(rows) for name in re.findall(r"\w+", row)}
    upwards = []
    for path in PACKAGE.glob("*/**/*.py"):
        parts = path.relative_to(PACKAGE).parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == len(parts):
                names = [node.module.split(".")[0]] if node.module else [each.name for each in node.names]
                upwards += [(str(path), name) for name in names if level.get(name, -1) > level[parts[0]]]
    assert upwards == []
