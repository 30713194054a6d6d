"""A seed that is one compound word, as "Montagabend" and "dreitägig" are, stands for its siblings too."""

from collections.abc import Iterator

from ...files.seed_files import Seed
from ...text.pieces import split_phrase
from .alignment import Wording
from .classes import GrowingClasses
from .english import closed_class, sense_of

_HEADS = ("weekday", "month", "season", "number-word")
_TAILS = ("day-part",)
_SHORTEST_HEAD, _SHORTEST_TAIL = 3, 4
_LARGEST_NUMBER = 31


def siblings(seed: Seed, classes: GrowingClasses) -> Iterator[Seed]:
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
