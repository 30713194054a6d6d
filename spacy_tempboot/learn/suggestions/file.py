"""The file of suggestions, which the user fills in and passes back as seeds."""

import re
from collections.abc import Iterable

from ..task import Suggestion

HEADER = "# What behaves like a time expression but is unknown or has no value, the likeliest first."
_INSTRUCTIONS = (
    "# Put the meaning in English in place of the ?, or delete the ? to accept the meaning that is proposed.",
    "# Then pass this file as --seeds, beside your other seeds. Lines that still have their ? are skipped.",
)
_UNFILLED = re.compile(r"\s*(#.*|.*?=>\s*\?.*)?")
_SEPARATORS = str.maketrans(";\t\r\n", ",   ")


def suggestions_text(suggestions: Iterable[Suggestion]) -> str:
    lines = (
        f"{phrase} => ? {meaning}".ljust(44) + f" # seen {count:,} times: {example.translate(_SEPARATORS)}"
        for phrase, meaning, count, example in suggestions
    )
    return "\n".join([HEADER, *_INSTRUCTIONS, *lines, ""])


def is_filled_in(text: str) -> bool:
    return not all(map(_UNFILLED.fullmatch, text.splitlines()))
