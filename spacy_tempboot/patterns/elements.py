"""The elements that patterns are made of. `str` of each is its readable syntax."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from ..text.pieces import is_unspaced, split_phrase

COMPLETE_PHRASE = "COMPLETE-PHRASE"
MODIFIERS = (COMPLETE_PHRASE,)


_SPECIAL = re.compile(r'[\\\[\]()|?+*<>#"&!=\s]')


def _escape(text: str) -> str:
    return _SPECIAL.sub(lambda special: "\\" + special[0], text)


@dataclass(frozen=True, slots=True)
class Form:
    """One piece, in any letter case and with any digits where `form` has a 0."""

    form: str

    def __str__(self) -> str:
        return _escape(self.form)


@dataclass(frozen=True, slots=True)
class Exact:
    """One piece, in any letter case but with these very digits."""

    lower: str

    def __str__(self) -> str:
        return f'"{_escape(self.lower)}"'


@dataclass(frozen=True, slots=True)
class Class:
    """Any member of a class. A member may be several pieces long."""

    name: str

    def __str__(self) -> str:
        return f"<{self.name}>"


@dataclass(frozen=True, slots=True)
class Tagged:
    """A whole token with this `lemma` or `pos`, or a whole entity (`ent`) with this label."""

    layer: str
    value: str

    def __str__(self) -> str:
        return f"{self.layer}:{_escape(self.value)}"


@dataclass(frozen=True, slots=True)
class Chunk:
    """A whole chunk. Its head has the given lemma or, in a generalised chunk, is in the given class."""

    kind: str
    head: str | Class | None = None

    def __str__(self) -> str:
        head = _escape(self.head) if isinstance(self.head, str) else self.head
        return f"chunk:{self.kind}:{head}" if head else f"chunk:{self.kind}"


Simple = Form | Exact | Class


@dataclass(frozen=True, slots=True)
class Filter:
    """One piece that is all of `required` and none of `forbidden`."""

    required: tuple[Simple, ...]
    forbidden: tuple[Simple, ...] = ()

    def __str__(self) -> str:
        return "&".join([*map(str, self.required), *(f"!{part}" for part in self.forbidden)])


@dataclass(frozen=True, slots=True)
class Choice:
    options: tuple["Phrase", ...]

    def __str__(self) -> str:
        return f"({' | '.join(map(phrase_text, self.options))})"


@dataclass(frozen=True, slots=True)
class Repeat:
    """An element at most once (`?`), at least once (`+`) or any number of times (`*`)."""

    element: "Element"
    times: str

    def __str__(self) -> str:
        return f"{self.element}{self.times}"


Element = Form | Exact | Class | Tagged | Chunk | Filter | Choice | Repeat
Phrase = tuple[Element, ...]
Classes = Mapping[str, tuple[Phrase, ...]]
"""The members of each class, by its name."""


class Member(Phrase):
    """A class member with a meaning. It equals the bare phrase, so only what needs the meaning sees it."""

    meaning: str


def with_meaning(phrase: Phrase, meaning: str) -> Phrase:
    if not meaning:
        return tuple(phrase)
    member = Member(phrase)
    member.meaning = meaning
    return member


def meaning_of(member: Phrase) -> str:
    return member.meaning if isinstance(member, Member) else ""


@dataclass(frozen=True, slots=True)
class Pattern:
    """The infix is what a match covers. The prefix and the postfix must stand around it."""

    infix: Phrase
    prefix: Phrase = ()
    postfix: Phrase = ()
    modifiers: tuple[str, ...] = ()

    def __str__(self) -> str:
        infix = phrase_text(self.infix)
        if self.prefix or self.postfix:
            infix = f"[{infix}]"
        parts = (
            phrase_text(self.prefix),
            infix,
            phrase_text(self.postfix),
            *(f"={m}" for m in self.modifiers),
        )
        return " ".join(filter(None, parts))

    @property
    def elements(self) -> Phrase:
        return self.prefix + self.infix + self.postfix


def phrase_text(phrase: Phrase) -> str:
    text, joins = "", False
    for element in phrase:
        unspaced = isinstance(element, Form) and is_unspaced(element.form)
        text += f"{'' if joins and unspaced else ' '}{element}"
        joins = unspaced
    return text[1:]


def literal(text: str) -> Phrase:
    """The phrase that matches this text, with its digits generalised."""
    return tuple(Form(piece.form) for piece in split_phrase(text))


def exact(text: str) -> Phrase:
    """The phrase that matches this text with just these digits."""
    return tuple(
        Exact(piece.lower) if "0" in piece.form else Form(piece.form) for piece in split_phrase(text)
    )


def walk(elements: Iterable[Element]) -> Iterator[Element]:
    """The elements and all that are nested in them, without looking into classes."""
    for element in elements:
        yield element
        match element:
            case Choice(options):
                for option in options:
                    yield from walk(option)
            case Repeat(inner, _):
                yield from walk((inner,))
            case Filter(required, forbidden):
                yield from required + forbidden
            case Chunk(_, Class() as head):
                yield head


def classes_used(elements: Iterable[Element], classes: Classes) -> set[str]:
    """The names of the classes that the elements refer to, also through other classes."""
    names: set[str] = set()
    pending = list(elements)
    while pending:
        for element in walk((pending.pop(),)):
            if isinstance(element, Class) and element.name not in names:
                names.add(element.name)
                pending.extend(part for member in classes.get(element.name, ()) for part in member)
    return names
