"""The model-written sentences that ship with a language's rules."""

import re
from functools import cache
from typing import NamedTuple

from .knowledge import language_folder

_BRACKET = re.compile(r"(?<!\\)[\[\]]")
_USUAL_DATE = "2023-09-14T10:00"


class Example(NamedTuple):
    text: str
    dct: str
    spans: list[tuple[int, int]]
    """In characters."""
    values: str
    """As the file writes them."""


def unmarked(marked: str) -> tuple[str, list[tuple[int, int]]]:
    """A text without its brackets, and the characters that were in them. `\\[` is a bracket of the text."""
    text, spans = "", []
    for number, part in enumerate(re.sub(r"\\([\[\]])", r"\1", each) for each in _BRACKET.split(marked)):
        spans += [(len(text), len(text) + len(part))] * (number % 2)
        text += part
    return text, spans


@cache
def examples(lang: str) -> list[Example]:
    folder, found, dct = language_folder(lang), [], _USUAL_DATE
    for path in sorted([*folder.glob("examples.txt"), *folder.glob("examples/*.txt")]):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("dct "):
                dct = line.removeprefix("dct ")
            elif line.strip() and not line.startswith(("#", "? ")):
                marked, _, values = line.partition(" => ")
                text, spans = unmarked(marked.replace("\\n", "\n").replace("\\t", "\t"))
                found.append(Example(text, dct, spans, values))
    return found


def context_examples(lang: str) -> list[Example]:
    """The texts that show how neighbours and events bear on values, without their other settings."""
    path, found, dct = language_folder(lang) / "context.txt", [], ""
    for line in path.read_text(encoding="utf-8").splitlines() if path.exists() else ():
        if line.startswith("@"):
            dct = "".join(re.findall(r"dct=(\S+)", line))
        elif line and not line.startswith("#"):
            marked, _, values = line.replace("\\n", "\n").rpartition(" => ")
            found.append(Example(re.sub("[{}]", "", marked), dct, [], values))
    return found
