"""Reading the pattern syntax, which docs/rules.md describes."""

import re

from ..errors import TempbootError
from ..text.pieces import is_unspaced
from .elements import (
    MODIFIERS,
    Choice,
    Chunk,
    Class,
    Element,
    Exact,
    Filter,
    Form,
    Pattern,
    Phrase,
    Repeat,
    Simple,
    Tagged,
    exact,
    literal,
    phrase_text,
    walk,
)

MAX_ELEMENTS = 200
MAX_NESTING = 10

CLASS_NAME = r"""[^\s<>\\\[\]()|#"&=]+"""
_TEXT = r'(?:\\.|[^\s\\\[\]()|?+*<>#"&!=])+'
_SYMBOL = re.compile(
    rf"""\s*(?:
        chunk:(?P<chunk>\w+)(?::(?:<(?P<head_class>{CLASS_NAME})>|(?P<head>{_TEXT})))?
      | (?P<layer>lemma|pos|ent):(?P<value>{_TEXT})
      | <(?P<class>{CLASS_NAME})>
      | "(?P<exact>(?:\\.|[^"\\])+)"
      | =(?P<modifier>[\w-]+)
      | (?P<text>{_TEXT})
      | (?P<sign>\S)
    )""",
    re.VERBOSE,
)


def parse_pattern(text: str) -> Pattern:
    reader = _Reader(text)
    prefix: Phrase = ()
    postfix: Phrase = ()
    infix = reader.phrase()
    if reader.take("["):
        prefix, infix = infix, reader.phrase()
        reader.expect("]")
        postfix = reader.phrase()
    pattern = Pattern(infix, prefix, postfix, reader.modifiers())
    reader.finish()
    if not infix:
        raise TempbootError("the pattern has nothing to match")
    _check_size(pattern.elements)
    return pattern


def parse_members(text: str) -> tuple[Phrase, ...]:
    """The members of a class, with `|` between them."""
    reader = _Reader(text)
    members = reader.options()
    reader.finish()
    for member in members:
        _check_size(member)
    return members


def _check_size(phrase: Phrase) -> None:
    if sum(1 for _ in walk(phrase)) > MAX_ELEMENTS:
        raise TempbootError(f"a pattern may have at most {MAX_ELEMENTS} elements")


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


class _Reader:
    def __init__(self, text: str) -> None:
        self.symbols = list(_SYMBOL.finditer(text.rstrip()))[::-1]
        self.depth = 0

    def take(self, signs: str) -> str | None:
        sign = self.symbols[-1]["sign"] if self.symbols else None
        return self.symbols.pop()["sign"] if sign and sign in signs else None

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            self.finish()
            raise TempbootError(f"a closing {sign} is missing")

    def finish(self) -> None:
        if self.symbols:
            found = self.symbols[-1].group().strip()
            raise TempbootError(f"unexpected {found}; to match the character itself, write \\{found[0]}")

    def modifiers(self) -> tuple[str, ...]:
        names = []
        while self.symbols and self.symbols[-1]["modifier"]:
            names.append(self.symbols.pop()["modifier"].upper())
            if names[-1] not in MODIFIERS:
                raise TempbootError(f"unknown modifier ={names[-1]}; there is only ={', ='.join(MODIFIERS)}")
        return tuple(names)

    def options(self) -> tuple[Phrase, ...]:
        options = [self.phrase()]
        while self.take("|"):
            options.append(self.phrase())
        if not all(options):
            if self.symbols and self.symbols[-1]["sign"] != ")":
                self.finish()
            raise TempbootError("an alternative is empty")
        return tuple(options)

    def phrase(self) -> Phrase:
        elements: list[Element] = []
        while run := self.filtered():
            if times := self.take("?+*"):
                run = (Repeat(run[0] if len(run) == 1 else Choice((run,)), times),)
            elements.extend(run)
        return tuple(elements)

    def filtered(self) -> Phrase:
        required: list[Simple] = []
        forbidden: list[Simple] = []
        rest: Phrase = ()
        while True:
            side = forbidden if self.take("!") else required
            run = self.atom()
            more = self.take("&")
            if not more and side is required and not required and not forbidden:
                return run
            if side is required and not required and not forbidden and is_unspaced(phrase_text(run)):
                # Each character of such a word is a piece, and the conditions are on the first.
                run, rest = run[:1], run[1:]
            if len(run) != 1 or not isinstance(run[0], Form | Exact | Class):
                raise TempbootError(
                    r"! and & take one word or one class; for the characters, write \! and \&"
                )
            side.append(run[0])
            if not more:
                return (Filter(tuple(required), tuple(forbidden)), *rest)

    def atom(self) -> Phrase:
        """The next element, or several for text such as "a.m." that is more than one piece."""
        if self.take("("):
            self.depth += 1
            if self.depth > MAX_NESTING:
                raise TempbootError(f"brackets may nest at most {MAX_NESTING} deep")
            choice = Choice(self.options())
            self.expect(")")
            self.depth -= 1
            return (choice,)
        if not self.symbols or self.symbols[-1]["sign"] or self.symbols[-1]["modifier"]:
            return ()
        symbol = self.symbols.pop()
        if symbol["chunk"]:
            lemma = _unescape(symbol["head"]).lower() if symbol["head"] else None
            return (
                Chunk(
                    symbol["chunk"], Class(symbol["head_class"].lower()) if symbol["head_class"] else lemma
                ),
            )
        if symbol["layer"]:
            value = _unescape(symbol["value"])
            cased = {"lemma": value.lower(), "pos": value.upper(), "ent": value}
            return (Tagged(symbol["layer"], cased[symbol["layer"]]),)
        if symbol["class"]:
            return (Class(symbol["class"].lower()),)
        if symbol["exact"]:
            return exact(_unescape(symbol["exact"]))
        return literal(_unescape(symbol["text"]))
