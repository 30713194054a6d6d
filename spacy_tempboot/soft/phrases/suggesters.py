"""Ways to propose spans for any label, with no rules to start from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial

import catalogue

from ...errors import TempbootError
from ...text.spans import Extent
from .layout import Layout

MAX_CANDIDATE_PIECES = 16
MAX_NGRAM = 6
_MAX_JOINED_RUNS = 3
_ABBREVIATION_LETTERS = 4
_JOINING_MARKS = frozenset(",-(/&#\"':.")
_JOINING_WORD_LETTERS = 5


def whole_runs(layout: Layout) -> list[Extent]:
    """The longest stretches of capitalised words, numbers and what is glued into them, within a line."""
    shapes, spaced = layout.shapes, layout.pieces.spaced
    inside = [shape[0] == "X" or shape[0] == "0" for shape in shapes]
    for position in range(1, len(shapes) - 1):
        if inside[position - 1] and "glued" in layout.all[position].shapes and not inside[position]:
            before, shape = layout.all[position - 1], shapes[position]
            joins = spaced[position + 1][:1].isalpha() and shape in ("-", "'")
            abbreviates = shape == "." and before.text.isalpha() and len(before.text) <= _ABBREVIATION_LETTERS
            inside[position] = shape == "x" or joins or abbreviates
    runs: list[Extent] = []
    for position in (position for position, is_inside in enumerate(inside) if is_inside):
        gap = len(spaced[position]) - len(layout.all[position].text)
        if runs and runs[-1][1] == position and not layout.starts_line[position] and gap <= 2:
            runs[-1] = runs[-1][0], position + 1
        else:
            runs.append((position, position + 1))
    return runs


def runs(layout: Layout) -> Iterator[Extent]:
    """Each run, its beginnings and its ends, and joins of neighbouring runs."""
    found = whole_runs(layout)
    for index, (start, end) in enumerate(found):
        for cut in range(1, min(end - start, MAX_CANDIDATE_PIECES) + 1):
            yield start, start + cut
            if layout.shapes[end - cut][0] in "X0":
                yield end - cut, end
        first = start - 1
        if layout.shapes[first] == "x" and not layout.starts_line[start] and layout.shapes[start][0] == "0":
            yield first, end
        for next_start, next_end in found[index + 1 : index + _MAX_JOINED_RUNS]:
            between = layout.forms[end:next_start]
            if len(between) > 2 or not all(map(_joins, between)):
                break
            end = next_end
            yield start, end
            if layout.forms[end] == ")" and "(" in layout.forms[start:end]:
                yield start, end + 1
            elif layout.forms[end - 1] == ".":
                yield start, end - 1


def _joins(form: str) -> bool:
    return form in _JOINING_MARKS or (form.isalpha() and len(form) <= _JOINING_WORD_LETTERS)


def chunks(layout: Layout) -> Iterator[Extent]:
    return (extent for extent, (kind, _) in layout.chunks.items() if kind == "NP")


def bare_chunks(layout: Layout) -> Iterator[Extent]:
    """Noun chunks without their determiners and numbers. Pronouns are left out."""
    for start, end in chunks(layout):
        while start < end and (index := layout.token_at[start]) is not None:
            token = layout.tokens[index]
            if token.pos not in ("DET", "PRON", "PUNCT", "NUM") or (token.pos == "NUM" and token.end >= end):
                break
            start = token.end
        yield start, end


def ngrams(size: int, layout: Layout) -> Iterator[Extent]:
    edges = ["mark" not in piece.shapes for piece in layout.all]
    return ((at, at + size) for at in range(1, len(edges) - size) if edges[at] and edges[at + size - 1])


BUILT_IN: dict[str, Callable[[Layout], Iterable[Extent]]] = {
    "runs": runs,
    "classes": lambda layout: layout.class_matches,
    "entities": lambda layout: layout.entities,
    "bare chunks": bare_chunks,
    "chunks": chunks,
    **{f"{size}-grams": partial(ngrams, size) for size in range(1, MAX_NGRAM + 1)},
}
# A saved model names its suggesters. In a registry of their own, it can name no other function.
suggesters = catalogue.create("spacy_tempboot", "suggesters", entry_points=True)
for _name, _suggester in BUILT_IN.items():
    suggesters.register(_name, func=_suggester)


@cache
def _registered(name: str) -> Callable[[Layout], Iterable[Extent]]:
    if name not in suggesters:
        raise TempbootError(
            f'There is no suggester "{name}". Choose from: {", ".join(suggesters.get_all())}.'
        )
    return suggesters.get(name)


def propose(layout: Layout, names: Sequence[str]) -> list[Extent]:
    extents = {extent for name in names for extent in _registered(name)(layout)}
    can_span = layout.pieces.can_span
    return sorted(e for e in extents if e[1] - e[0] <= MAX_CANDIDATE_PIECES and can_span(*e))
