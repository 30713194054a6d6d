"""Cutting a long text into parts, and mending characters that cannot be encoded."""

import re
from collections.abc import Iterator

PARSED_PART_CHARS = 100_000
"""The longest text for a trained pipeline, whose parser needs memory in proportion."""

_SURROGATE = re.compile("[\ud800-\udfff]")
# The best place for a cut comes first: a blank line, the end of a sentence, of a line, of a word.
_CUTS = [
    re.compile(rf".*{place}", re.DOTALL)
    for place in (r"\n[ \t]{0,80}\r?\n", r"[^\W\d]{5}[.!?]\s", r"[\r\n]", r"\s", r"[^\w:/.-]")
]


def encodable(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which UTF-8 cannot hold. Offsets stay the same."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def part_bounds(text: str, limit: int) -> Iterator[tuple[int, int]]:
    """Offsets of consecutive parts of at most `limit` characters, cut where it does the least harm."""
    start = 0
    while len(text) - start > limit:
        places = (cut.match(text, start + limit // 2, start + limit) for cut in _CUTS)
        end = next((place.end() for place in places if place), start + limit)
        yield start, end
        start = end
    yield start, len(text)
