"""What is left of a phrase without its time."""

from collections.abc import Iterable, Iterator

from ..cues.text import CuedText, Kinds
from ..link.expression import Expression

_LEADING = (
    *(
        "no-later",
        "no-earlier",
        "looking-back",
        "before-event",
        "after-event",
        "until",
        "deadline",
        "starting",
    ),
    *(
        "range-opener",
        "range",
        "same-day",
        "recurring-on",
        "clock-time",
        "delay",
        "within",
        "length",
        "so-far",
    ),
    *("except", "from-then", "up-to-then", "preposition"),
)
_TRAILING = ("or-later", "or-earlier", "so-far", "at-the-latest", "postposition")
_BETWEEN = (*_LEADING, "pair", "list", "article", "owner")
_MARKS = ",;:-–—@/~()"
_LONGEST_GAP = 4


def _longest(kinds: Kinds, wanted: Iterable[str]) -> int:
    return max((kinds[kind].size for kind in wanted if kind in kinds), default=0)


def extents(text: CuedText, parts: list[Expression]) -> list[tuple[int, int]]:
    """The runs of pieces that hold the parts, their prepositions, and the words that join them."""
    runs: list[tuple[int, int]] = []
    for part in parts:
        start, end = part.start, part.event.end if part.event else part.end
        end += _longest(text.at(end), _TRAILING)
        start -= _longest(text.before(start), ("article", "roughly"))
        start -= _longest(text.before(start), _LEADING)
        gap = runs[-1][1] if runs else -_LONGEST_GAP
        if start - gap <= _LONGEST_GAP and runs and text.skip(gap, *_BETWEEN, marks=_MARKS + ".") >= start:
            runs[-1] = runs[-1][0], max(end, runs[-1][1])
        else:
            runs.append((start, end))
    # A bracket goes with its partner.
    return [(a, b + (text.word(b) == ")" and "(" in text.words(a, b))) for a, b in runs]


def outside(text: CuedText, runs: list[tuple[int, int]]) -> Iterator[int]:
    edges = [1, *(edge for run in runs for edge in run), len(text.spaced) - 1]
    for start, end in zip(edges[::2], edges[1::2]):
        yield from range(start, end)


def rest_of(text: CuedText, runs: list[tuple[int, int]]) -> str:
    whole, rest, position = text.pieces.text, "", 0
    for start, end in [*(text.pieces.characters(*run) for run in runs), (len(whole), len(whole))]:
        part = whole[position:start]
        if rest.endswith("(") and part.startswith(")"):
            rest, part = rest[:-1], part[1:]
        # The mark after a time follows the word before it, and takes the place of a mark there.
        rest = rest.rstrip(" ,") + part if part[:1] in ".,;:!?" or part[:1].isspace() else rest + part
        position = end
    rest = rest.strip().lstrip(",;:.-–—@ ").rstrip(",;:-–—@ ")
    return rest if any(map(str.isalnum, rest)) else ""
