"""Reading the pattern syntax, which docs/rules.md describes."""

import re
from functools import lru_cache

from ..errors import TempbootError
from ..text.pieces import is_unspaced
from .elements import (
    MODIFIERS,
    Choice,
    Chunk,
    Class,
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
    rf"""(?:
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
_SYMBOLS = re.compile(re.sub(r"\(\?P<\w+>", "(?:", _SYMBOL.pattern), re.VERBOSE)
_ENDS_A_PHRASE = frozenset({"", "|", ")", "[", "]"})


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
    for member in members if len(text) > MAX_ELEMENTS else ():
        _check_size(member)
    return members


def _check_size(phrase: Phrase) -> None:
    if sum(1 for _ in walk(phrase)) > MAX_ELEMENTS:
        raise TempbootError(f"a pattern may have at most {MAX_ELEMENTS} elements")


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


@lru_cache(maxsize=4096)
def _elements(text: str) -> Phrase:
    """What one symbol matches: an element, or several for text such as "a.m.". Nothing for a sign."""
    symbol = _SYMBOL.match(text)
    assert symbol
    if symbol["chunk"]:
        lemma = _unescape(symbol["head"]).lower() if symbol["head"] else None
        return (
            Chunk(symbol["chunk"], Class(symbol["head_class"].lower()) if symbol["head_class"] else lemma),
        )
    if symbol["layer"]:
        value = _unescape(symbol["value"])
        cased = {"lemma": value.lower(), "pos": value.upper(), "ent": value}
        return (Tagged(symbol["layer"], cased[symbol["layer"]]),)
    if symbol["class"]:
        return (Class(symbol["class"].lower()),)
    if symbol["exact"]:
        return exact(_unescape(symbol["exact"]))
    if text.isascii() and text.isalpha():
        return (Form(text.lower()),)
    return literal(_unescape(symbol["text"])) if symbol["text"] else ()


class _Reader:
    def __init__(self, text: str) -> None:
        # The next symbol is the last. The empty one stands for the end of the text.
        self.symbols = ["", *reversed(_SYMBOLS.findall(text))]
        self.depth = 0

    def take(self, sign: str) -> bool:
        return self.symbols[-1] == sign and bool(self.symbols.pop())

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            self.finish()
            raise TempbootError(f"a closing {sign} is missing")

    def finish(self) -> None:
        if found := self.symbols[-1]:
            raise TempbootError(f"unexpected {found}; to match the character itself, write \\{found[0]}")

    def modifiers(self) -> tuple[str, ...]:
        names = []
        while self.symbols[-1].startswith("=") and self.symbols[-1][1:]:
            names.append(self.symbols.pop()[1:].upper())
            if names[-1] not in MODIFIERS:
                raise TempbootError(f"unknown modifier ={names[-1]}; there is only ={', ='.join(MODIFIERS)}")
        return tuple(names)

    def options(self) -> tuple[Phrase, ...]:
        options = [self.phrase()]
        while self.take("|"):
            options.append(self.phrase())
        if not all(options):
            if self.symbols[-1] != ")":
                self.finish()
            raise TempbootError("an alternative is empty")
        return tuple(options)

    def phrase(self) -> Phrase:
        elements: Phrase = ()
        symbols = self.symbols
        while symbols[-1] not in _ENDS_A_PHRASE:
            run = () if symbols[-1] == "!" else self.atom()
            if symbols[-1] == "&" or (symbols[-1] == "!" and not run):
                run = self.filtered(run)
            if not run:
                break
            if symbols[-1] in ("?", "+", "*"):
                run = (Repeat(run[0] if len(run) == 1 else Choice((run,)), symbols.pop()),)
            elements += run
        return elements

    def filtered(self, first: Phrase) -> Phrase:
        """A piece with its conditions. `first` is what stood before the first `&`, unless that was a `!`."""
        rest: Phrase = ()
        if first and is_unspaced(phrase_text(first)):
            # Each character of such a word is a piece, and the conditions are on the first.
            first, rest = first[:1], first[1:]
        parts = [(self.take("!"), self.atom()) if not first else (False, first)]
        while self.take("&"):
            parts.append((self.take("!"), self.atom()))
        required: list[Simple] = []
        forbidden: list[Simple] = []
        for negated, run in parts:
            if negated and run and is_unspaced(phrase_text(run)):
                run = run[:1]
            if len(run) != 1 or not isinstance(run[0], Form | Exact | Class):
                raise TempbootError(
                    r"! and & take one word or one class; for the characters, write \! and \&"
                )
            (forbidden if negated else required).append(run[0])
        return (Filter(tuple(required), tuple(forbidden)), *rest)

    def atom(self) -> Phrase:
        if self.take("("):
            self.depth += 1
            if self.depth > MAX_NESTING:
                raise TempbootError(f"brackets may nest at most {MAX_NESTING} deep")
            choice = Choice(self.options())
            self.expect(")")
            self.depth -= 1
            return (choice,)
        run = _elements(self.symbols[-1]) if self.symbols[-1] else ()
        if run:
            self.symbols.pop()
        return run
