"""Seeds whose parts cannot become slots stand for a list of siblings: "Montagabend", "3/52", "2 sprints"."""

import re
from collections.abc import Iterator

from ...files.seed_files import Seed
from ...patterns.elements import Form
from ...text.pieces import split_phrase
from ...timex.meanings import Duration
from .alignment import Wording
from .classes import GrowingClasses
from .english import closed_class, other_number, sense_of
from .paradigms import analogous

_HEADS = ("weekday", "month", "season", "number-word")
_TAILS = ("day-part",)
_SHORTEST_HEAD, _SHORTEST_TAIL = 3, 4
_LARGEST_NUMBER, _LARGEST_MULTIPLE = 31, 12
_COUNTED = re.compile(r"(\w+)(/(\d\d?)| [^\W\d]+)")


def siblings(seed: Seed, classes: GrowingClasses) -> Iterator[Seed]:
    yield from _compounds(seed, classes)
    yield from _multiples(seed, classes)
    yield from _other_weekdays(seed, classes)


def _other_weekdays(seed: Seed, classes: GrowingClasses) -> Iterator[Seed]:
    """Where the ending of a weekday holds a part of the meaning: "i måndags => last Monday"."""
    days, words, wording = (
        classes.single_words(("weekday",)),
        seed.phrase.lower().split(),
        Wording(seed.meaning),
    )
    for english in sorted(set(days.values()).intersection(seed.meaning.title().split())):
        extent = wording.find(english)
        for place, word in enumerate(words):
            if extent and word not in days and words[1:]:
                for other, day in analogous(word, days | {word: english}, classes.lang):
                    phrase = " ".join([*words[:place], other, *words[place + 1 :]])
                    yield Seed(phrase, wording.replaced(extent, day), seed.source)


def _multiples(seed: Seed, classes: GrowingClasses) -> Iterator[Seed]:
    """Other counts of a length of time: that of "3/52 => 3 weeks", or of "2 sprints => 4 weeks"."""
    found, sense = _COUNTED.fullmatch(seed.phrase), sense_of(seed.meaning)
    if not (found and len(sense) == 1 and isinstance(sense[0], Duration) and len(sense[0].amounts) == 1):
        return
    count, rest, whole = found.groups()
    numbers = {str(n): n for n in range(1, int(whole or _LARGEST_MULTIPLE) + 1)}
    if not whole:
        spelt = classes.single_words(("number",)).items()
        numbers |= {word: n for word, english in spelt if 1 < (n := _value(english)) <= _LARGEST_MULTIPLE}
    unit, amount = sense[0].amounts[0]
    if not amount or count.lower() not in numbers:
        return
    factor, remainder = divmod(amount, numbers[count.lower()])
    is_new_unit = factor > 1 and Form(rest.strip().lower()) not in classes.words
    if not remainder and (factor == 1 if whole else is_new_unit):
        for word, number in numbers.items():
            yield Seed(word + rest, f"{number * int(factor)} {other_number(unit)}", seed.source)


def _value(english: str) -> int:
    number = getattr((sense_of(english) or (None,))[0], "number", None)
    return number if isinstance(number, int) else 0


def _compounds(seed: Seed, classes: GrowingClasses) -> Iterator[Seed]:
    """The word with each other member of the class that it starts with, and of the one that it ends with."""
    pieces = split_phrase(seed.phrase)
    if len(pieces) != 1 or closed_class(seed.meaning):
        return
    word, wording = pieces[0].form, Wording(seed.meaning)
    for heads in (_words(name, classes) for name in _HEADS):
        for cut in range(len(word) - _SHORTEST_TAIL, _SHORTEST_HEAD - 1, -1):
            if word[:cut] in heads and (extent := wording.find(heads[word[:cut]])):
                for head, english in heads.items():
                    for tail, meaning in _endings(
                        word[cut:], Wording(wording.replaced(extent, english)), classes
                    ):
                        if sense_of(meaning):
                            yield Seed(head + tail, meaning, seed.source)
                return


def _endings(tail: str, wording: Wording, classes: GrowingClasses) -> list[tuple[str, str]]:
    for tails in (_words(name, classes) for name in _TAILS):
        if tail in tails and (extent := wording.find(tails[tail])):
            return [(other, wording.replaced(extent, english)) for other, english in tails.items()]
    return [(tail, wording.text)]


def _words(name: str, classes: GrowingClasses) -> dict[str, str]:
    """The English of each one-word member."""
    words = {
        form: english
        for form, english in classes.single_words((name,)).items()
        if len(form) >= _SHORTEST_HEAD
    }
    return {form: en for form, en in words.items() if not en.isdecimal() or int(en) <= _LARGEST_NUMBER}
