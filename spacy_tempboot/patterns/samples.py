"""Making up phrases that a pattern matches, to try a rule on where there is no text."""

import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from ..text.pieces import PIECES
from ..text.shapes import BUILT_IN_CLASSES
from .elements import Choice, Class, Classes, Element, Exact, Filter, Form, Phrase, Repeat, meaning_of
from .keys import Lexicon
from .meaning import fill, slot_name

_NUMBERS = "1 2 3 5 10 12 21 30 45 120 1850 2021 0830 1.5 10:30 10.30 4/22 03/2021 2019/20 2021-03-04 3/4/21"
_ANY_WORD = "xyzzy"
_STOCK = (*_NUMBERS.split(), _ANY_WORD, ";")
_TRIES = 12


class Sample(NamedTuple):
    text: str = ""
    """Each piece has the white space before it."""
    english: str = ""
    fillers: tuple[tuple[str, str], ...] = ()

    def then(self, later: "Sample") -> "Sample":
        english = f"{self.english} {later.english}".strip()
        return Sample(self.text + later.text, english, self.fillers + later.fillers)


class _NoSample(Exception):
    """The element needs annotation, or nothing was found that it matches."""


class Sampler:
    """The same calls give the same samples."""

    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        self._lexicon = Lexicon(classes)
        self._chance = Random(0)
        self.guessed = False
        """Whether a slot of a meaning was ever filled with a made-up word."""

    def samples(self, phrase: Phrase, count: int, meaning: str = "") -> Iterator[Sample]:
        """Up to `count` samples, which may repeat."""
        for _ in range(count):
            try:
                sample = self._phrase(phrase, meaning)
            except _NoSample:
                continue
            self.guessed = self.guessed or _ANY_WORD in sample.english
            yield sample

    def _phrase(self, phrase: Phrase, meaning: str = "") -> Sample:
        sample = Sample()
        for element in phrase:
            sample = sample.then(self._element(element))
        return Sample(sample.text, fill(meaning, sample.fillers)) if meaning else sample

    def _element(self, element: Element) -> Sample:
        match element:
            case Choice(options):
                return self._phrase(self._chance.choice(options))
            case Repeat(inner, times):
                return self._element(inner) if times == "+" or self._chance.random() < 0.5 else Sample()
            case Exact(lower):
                return Sample(f" {lower}", lower)
            case Form(form):
                text = re.sub("0+", lambda zeros: self._digits(len(zeros[0])), form)
                return Sample(f" {text}", text)
            case Class(name) if name not in BUILT_IN_CLASSES:
                if not self._classes.get(name):
                    raise _NoSample
                member = self._chance.choice(self._classes[name])
                sample = self._phrase(member, meaning_of(member))
            case Class():
                sample = self._piece(Filter((element,)))
            case Filter():
                sample = self._piece(element)
            case _:
                raise _NoSample
        slot = slot_name(element)
        return sample._replace(fillers=((slot, sample.english),) if slot else ())

    def _digits(self, length: int) -> str:
        fitting = [number for number in _STOCK if number.isdecimal() and len(number) == length]
        return self._chance.choice(fitting or ["1" * length])

    def _piece(self, wanted: Filter) -> Sample:
        """One piece that passes a filter, in the first spelling that does."""
        listed = [e for e in wanted.required if not (isinstance(e, Class) and e.name in BUILT_IN_CLASSES)]
        if listed:
            words = (self._element(listed[0]) for _ in range(_TRIES))
        else:
            words = (Sample(word, word) for word in self._chance.sample(_STOCK, len(_STOCK)))
        required, forbidden = set(map(str, wanted.required)), set(map(str, wanted.forbidden))
        for sample in words:
            word = sample.text.strip()
            for spaced in (f" {word}", word, f" {word.capitalize()}", f" {word.upper()}", f"\n{word}"):
                keys = self._lexicon.keys(PIECES[spaced])
                if " " not in word and required <= keys and forbidden.isdisjoint(keys):
                    return Sample(spaced, sample.english)
        raise _NoSample
