"""Paths: a phrase as a sequence of classes and words."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from ...patterns.elements import Class, Classes, Element, Form, Pattern, Phrase
from ...patterns.matcher import Matcher
from ...text.pieces import Piece, Pieces, split_phrase

NUMERAL = Class("numeral")
_NUMBER_CLASSES = ("numeric-date", "month-year", "clock", "year", "fraction", NUMERAL.name)
_LONGEST_NEW_PATH = 6
_MOST_NEW_PATHS = 5000


def number_or_form(piece: Piece) -> Form | Class:
    """The narrowest built-in class of a number, or else the piece's form."""
    return next((Class(name) for name in _NUMBER_CLASSES if name in piece.shapes), Form(piece.form))


def plain_path(phrase: str) -> Phrase:
    """The phrase with only its numbers generalised. A bare "15" or "'99" says too little for even that."""
    pieces = split_phrase(phrase)
    path = tuple(map(number_or_form, pieces))
    if all(element == NUMERAL or "mark" in piece.shapes for element, piece in zip(path, pieces)):
        return tuple(Form(piece.form) for piece in pieces)
    return path


def listed_classes(classes: Classes, name: str) -> list[Class]:
    """The classes that are members of another, which is how a language's grammar lists them."""
    return [member[0] for member in classes.get(name, ()) if isinstance(member[0], Class)]


class Generaliser:
    """Writes a phrase with the fewest elements, using the given classes."""

    def __init__(self, through: Sequence[Class], classes: Classes) -> None:
        self._through = through
        self._matcher = Matcher([Pattern((each,)) for each in through], classes)

    def __call__(self, phrase: str) -> Phrase:
        plain = plain_path(phrase)
        if not any(piece.text[0].isalpha() for piece in split_phrase(phrase)):
            return plain
        # No match splits "3mins", so the pieces are also tried apart.
        apart = " ".join(piece.text for piece in split_phrase(phrase))
        hits = self._matcher(Pieces(" ".join(phrase.split()))) + self._matcher(Pieces(apart))
        best: list[Phrase] = [()]
        for end, element in enumerate(plain, 1):
            options = [
                (*best[start - 1], self._through[numbers[0]])
                for start, stop, numbers in sorted(hits, key=lambda hit: hit[2])
                if stop - 1 == end
            ]
            best.append(min([*options, (*best[-1], element)], key=len))
        return best[-1]


def through_classes(path: Phrase, class_of: Mapping[Element, Class]) -> Phrase:
    return tuple(class_of.get(element, element) for element in path)


def recombined(paths: Iterable[Phrase], anchors: Collection[Element]) -> list[Phrase]:
    """The paths of several elements whose every step some given path takes, shortest first.

    "los <n> <días>" and "<n> <días> antes" give "los <n> <días> antes". A step before the first anchor
    differs from the same step after it, so every new path has an anchor.
    """
    Place = tuple[Element | None, bool]
    steps: dict[Place, dict[Place, None]] = defaultdict(dict)
    last: set[Place] = set()
    for path in paths:
        # A full stop at the end of a seed is more often a slip than a part of the expression.
        if any(element in anchors for element in path) and path[-1] != Form("."):
            place: Place = (None, False)
            for element in path:
                following = (element, place[1] or element in anchors)
                steps[place][following] = None
                place = following
                if element in anchors:
                    last.add(place)
            last.add(place)

    def longer(level: list[tuple[Phrase, Place]]) -> Iterator[tuple[Phrase, Place]]:
        for path, place in level[:_MOST_NEW_PATHS]:
            for element, anchored in steps[place]:
                if element is not None and path.count(element) < 2:
                    yield (*path, element), (element, anchored)

    found: list[Phrase] = []
    level: list[tuple[Phrase, Place]] = [((), (None, False))]
    for _ in range(_LONGEST_NEW_PATH):
        level = list(longer(level))
        found += [path for path, place in level if place in last and len(path) > 1]
    return found[:_MOST_NEW_PATHS]


def with_other_tails(
    seeded: Collection[Phrase], known: Collection[Phrase], anchors: Collection[Element]
) -> list[Phrase]:
    """New paths from each seed's path, or a lone anchor, and an ending that some seed can do without.

    Given "<month> <n>" and "<month> <n> , <year>", the path "<month> the <nth>" gets ", <year>" too.
    """
    stems = [path for path in seeded if any(element in anchors for element in path)]
    tails = dict.fromkeys(
        path[cut:]
        for path in stems
        for cut in range(1, len(path))
        if path[:cut] in known and any(element in anchors for element in path[:cut])
    )
    stems += [(anchor,) for anchor in sorted(anchors, key=str)]
    joined = dict.fromkeys(stem + tail for tail in tails for stem in stems if stem[-1] != tail[0])
    return [path for path in joined if path not in known][:_MOST_NEW_PATHS]
