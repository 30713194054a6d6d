"""Finding the words of a meaning that a part of the seed stands for.

A part stands for some words if its own English can take their place without changing the meaning. So "drei"
is found in "three days ago" and in "3 days ago" alike.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ...patterns.translation import UNKNOWN_WORD, PhraseParse
from ...text.pieces import split_phrase
from ...text.spans import Extent
from ...timex.meanings import Point
from .english import agree, closed_class, sense_of

_TOKEN = re.compile(r"\d+|[^\W\d]+|\S")


class Part(NamedTuple):
    """Some pieces of a seed, as a member of a class."""

    start: int
    end: int
    name: str
    english: str


def parts_of(parse: PhraseParse, names: Sequence[str]) -> list[Part]:
    """Every match of the classes: the longest first, and of equal ones in the order of `names`."""
    found = [
        Part(start, end, name, translation.english)
        for start in range(len(parse.keys))
        for name in names
        for end, translation in parse.of_class(name, start).items()
        if end > start and UNKNOWN_WORD not in translation.english
    ]
    return sorted(found, key=lambda part: part.start - part.end)


def overlaps(extent: Extent | Part, others: Iterable[Extent | Part]) -> bool:
    return any(extent[0] < other[1] and other[0] < extent[1] for other in others)


class Wording:
    """A meaning as its seed words it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.sense = sense_of(text)
        self.tokens: list[Extent] = [token.span() for token in _TOKEN.finditer(text)]

    @cached_property
    def _runs(self) -> list[Extent]:
        return [(start, end) for n, (start, _) in enumerate(self.tokens) for _, end in self.tokens[n:]]

    @cached_property
    def holidays(self) -> list[Extent]:
        return [run for run in self._runs if closed_class(self[run]) == "holiday"]

    @cached_property
    def _extents(self) -> list[Extent]:
        """Every run of tokens: the shortest first, but "3rd" before its "3"."""

        def splits_a_word(place: int) -> bool:
            return place > 0 and len(pair := self.text[place - 1 : place + 1]) == 2 and pair.isalnum()

        # No part of "May Day" means anything by itself.
        runs = [
            run
            for run in self._runs
            if all(run[0] <= name[0] and name[1] <= run[1] for name in self.holidays if overlaps(run, [name]))
        ]
        return sorted(runs, key=lambda run: (any(map(splits_a_word, run)), run[1] - run[0]))

    def __getitem__(self, extent: Extent) -> str:
        return self.text[extent[0] : extent[1]]

    def replaced(self, extent: Extent, english: str) -> str:
        before, after = self.text[: extent[0]], self.text[extent[1] :]
        gap = " " * (after[:1].isalpha() and english[-1:].isalpha())
        return f"{before}{english}{gap}{after}"

    def is_needed(self, extent: Extent) -> bool:
        return sense_of(self.replaced(extent, "")) != self.sense

    def find(self, english: str, taken: Iterable[Extent] = ()) -> Extent | None:
        """The words, apart from those taken, that mean the same as `english` here."""
        taken = list(taken)
        free = [extent for extent in self._extents if not overlaps(extent, taken)]
        # "1 week" stands for "a week", though it would fit in place of "week" too.
        free.sort(
            key=lambda each: (
                self[each].lower() != english.lower(),
                sense_of(self[each]) != sense_of(english),
            )
        )
        fitting = (extent for extent in free if sense_of(self.replaced(extent, english)) == self.sense)
        return next(filter(self.is_needed, fitting), None) if english else None

    def unexplained(self, taken: Iterable[Extent]) -> list[Extent]:
        """The runs of words outside `taken`, without the words at their edges that add nothing."""
        taken = list(taken)
        runs: list[list[Extent]] = [[]]
        for token in self.tokens:
            if overlaps(token, taken):
                runs.append([])
            else:
                runs[-1].append(token)
        needed = (list(filter(self.is_needed, run)) for run in runs)
        return [(run[0][0], run[-1][1]) for run in needed if run]

    def variants(self, phrase: str) -> Iterator["Wording"]:
        """Itself, and then other wordings that a seed may share more with."""
        yield self
        point = self.sense[0] if len(self.sense) == 1 else None
        if not isinstance(point, Point):
            return
        if point.hour is not None:
            # "15 Uhr" is found in "15:00" but not in "3pm", and "halv åtta" only in "30 minutes to 8".
            ahead = f"{60 - (point.minute or 0)} minutes to {point.hour % 12 + 1}"
            for clock in (f"{point.hour}:{point.minute:02}", *[ahead] * bool(point.minute)):
                if (extent := self.find(clock)) and self[extent] != clock:
                    yield Wording(self.replaced(extent, clock))
        for piece in split_phrase(phrase) if point.month and point.day else ():
            if "day-month" in piece.shapes:
                dated = (Wording(self.replaced(run, piece.lower)) for run in self._runs)
                yield from (wording for wording in dated if agree(wording.sense, self.sense))
