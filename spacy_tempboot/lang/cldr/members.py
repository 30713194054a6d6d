"""Collecting class members from CLDR's texts."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from babel import Locale

from ...patterns.elements import Class, Classes, Form, Phrase, exact, meaning_of, with_meaning
from ...patterns.syntax import parse_members
from ...text.cache import Memo
from ...text.pieces import split_phrase

Words = tuple[str, ...]
"""Pieces in lower case."""

_SLOT = re.compile(r"<([a-z-]+)>")
# Letters that writers replace with a more easily typed one, and Arabic and Indic signs that they leave out.
_AS_TYPED = str.maketrans(
    "ёşţșțأإʼ׳\u0901", "еșțşţاا''\u0902", "".join(map(chr, (*range(0x64B, 0x653), 0x93C)))
)
_ACCENT = re.compile("[\u0300-\u036f]")
_SHORTEST_WITHOUT_ACCENTS = 5

_PHRASES: Memo[str, Phrase] = Memo(exact, limit=10_000)


def words_of(text: str) -> Words:
    return tuple(piece.lower for piece in split_phrase(text))


def cldr_table(locale: Locale, name: str) -> Mapping[str, Any]:
    """Babel formats with these tables, but has no public way to list them. So setup.cfg pins its version."""
    return locale._data[name]


def texts_in(data: Any) -> Iterator[tuple[Any, str]]:
    """Every text of some nested CLDR tables, with its own key. Narrow forms are too short to be safe."""
    for key, value in data.items():
        if isinstance(value, str):
            yield key, value
        elif isinstance(value, Mapping) and key != "narrow":
            yield from texts_in(value)


def without_accents(text: str) -> str:
    """As a Latin or Greek word is typed in haste or in capitals. A short one would become another word."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", text))
    return bare if len(bare) >= _SHORTEST_WITHOUT_ACCENTS and max(bare) < "\u0400" else text


class Members:
    """The members found so far. A phrase keeps the first meaning that it is given in a class."""

    def __init__(self) -> None:
        self._classes: dict[str, dict[Phrase, Phrase]] = {}

    def add(self, name: str, text: str, meaning: str = "") -> None:
        """Add words as CLDR writes them. They may have `<slots>` among them."""
        text = text.replace("\xad", "")
        for spelling in dict.fromkeys((text, text.translate(_AS_TYPED))):
            phrase: Phrase = ()
            for place, part in enumerate(_SLOT.split(spelling)):
                phrase += (Class(part),) if place % 2 else tuple(e for w in part.split() for e in _PHRASES[w])
            self._add(name, phrase, meaning)

    def add_pattern(self, name: str, pattern: str, meaning: str = "") -> None:
        """Add members that are written in the rule syntax."""
        for phrase in parse_members(pattern):
            self._add(name, phrase, meaning)

    def add_prefixed(self, prefix: str, names: Iterable[str]) -> None:
        """Add the members of some classes again, with a word that is written as a part of their first."""
        for name in names:
            for member in list(self._classes.get(name, {}).values()):
                if isinstance(member[0], Form) and not member[0].form.startswith(prefix):
                    self._add(name, (Form(prefix + member[0].form), *member[1:]), meaning_of(member))

    def _add(self, name: str, phrase: Phrase, meaning: str) -> None:
        if phrase:
            self._classes.setdefault(name, {}).setdefault(phrase, with_meaning(phrase, meaning))

    def has(self, name: str, text: str) -> bool:
        return exact(text) in self._classes.get(name, ())

    def spellings(self, name: str) -> dict[Words, str]:
        """The members of a class of words, with their meanings."""
        return {
            tuple(str(element).strip('"') for element in member): meaning_of(member)
            for member in self._classes.get(name, {}).values()
        }

    def classes(self) -> Classes:
        """Members with one meaning stand together, so that they share a line in a file."""
        classes = {}
        for name, members in self._classes.items():
            by_meaning: dict[str, list[Phrase]] = {}
            for member in members.values():
                by_meaning.setdefault(meaning_of(member), []).append(member)
            classes[name] = tuple(member for group in by_meaning.values() for member in group)
        return classes
