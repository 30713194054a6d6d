"""The grammar's classes as the productions of a chart parser.

The matcher decides whether words are a time expression. The parser is given words that are one, so it is
lenient: it passes over punctuation and letter case, and over what `&` and `!` ask beyond their first part.

- a first word, as in `{lapse …}`: names the action. Without one, the parts are merged into a point
- `7`, `"MO"`, `unit=day`: constants
- `unit=<units>`: passes that class's meaning by keyword, if it matched. `_=<units>` drops it
- a class that is not named: is passed in order, after the constants

The parser is more lenient than the matcher, since it is given words that are known to be a time expression.
It passes over punctuation and letter case, and of `<a>&<b>` it asks only for `<a>`. `phrases.txt` adds
looser members that only the parser sees, such as a preposition before a date. Of two members of a class
that fit the same words, the earlier wins.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import cache, partial
from itertools import count
from typing import Any, NamedTuple

from ...patterns.elements import Choice, Class, Classes, Element, Filter, Form, Phrase, Repeat, meaning_of

SILENT = frozenset(',."()[]*_-')
"""The marks that a phrase may have or lack."""

UNKNOWN_WORD = "unknown word"
"""The symbol for `<unknown>`: any word that the grammar does not have."""

_ARGUMENT = re.compile(r'(?:(\w+)=)?(?:"([^"]*)"|(\S+))')
_CONSTANT = re.compile(r"-?\d+")


class Slot(NamedTuple):
    symbols: tuple[str, ...]
    optional: bool


class Production(NamedTuple):
    symbol: str
    slots: tuple[Slot, ...]
    action: Callable[..., Any] | None
    """None where no action is written."""
    keywords: Mapping[tuple[str, int], str]
    """The keyword under which each use of a class is passed. Uses without one are passed in order."""


def is_group(symbol: str) -> bool:
    """Whether a symbol stands for brackets or a repeat, whose parts belong to the production around it."""
    return symbol[0] == "("


def compile_productions(classes: Classes, actions: Mapping[str, Callable[..., Any]]) -> list[Production]:
    compiler = _Compiler(classes)
    # The members of one line share its action.
    call_of = cache(lambda meaning: _call(meaning, actions) if meaning else (None, {}))
    for name, members in classes.items():
        for member in members:
            call = call_of(meaning_of(member))
            # Marks count where they are all that a member with a meaning has, as in the sign of a zone.
            slots = compiler.slots(member) or (Slot((str(member[0]),), False),) * bool(call[0])
            if slots:
                compiler.productions.append(Production(f"<{name}>", slots, *call))
    return compiler.productions


def split_off_words(productions: list[Production]) -> tuple[list[Production], dict[str, list[Production]]]:
    """The productions of phrases, and by word those of single words.

    A token that holds its word's classes from the start lets "Monday" and "Friday" share derivations.
    """
    phrases, words = [], defaultdict(list)
    for production in productions:
        first, *rest = production.slots
        if not rest and production.symbol[0] == "<" and all(map(str.isalpha, first.symbols)):
            for word in first.symbols:
                words[word].append(production)
        else:
            phrases.append(production)
    return phrases, dict(words)


def _call(
    meaning: str, actions: Mapping[str, Callable[..., Any]]
) -> tuple[Callable[..., Any], dict[tuple[str, int], str]]:
    """Read `{action constant keyword=constant keyword=<class>}`."""
    name, plain, named, keywords = "merge", [], {}, {}
    uses: dict[str, int] = defaultdict(int)
    for position, (keyword, quoted, bare) in enumerate(_ARGUMENT.findall(meaning[1:-1])):
        constant = int(bare) if _CONSTANT.fullmatch(bare) else quoted or bare
        if bare.startswith("<"):
            keywords[bare, uses[bare]] = keyword
            uses[bare] += 1
        elif keyword:
            named[keyword] = constant
        elif position == 0 and bare.isidentifier():
            name = bare
        else:
            plain.append(constant)
    return partial(actions[name], *plain, **named), keywords


class _Compiler:
    def __init__(self, classes: Classes) -> None:
        self.productions: list[Production] = []
        self._groups = count()
        self._slot_of: dict[Element, Slot] = {}
        self._may_be_empty = {
            name
            for name, members in classes.items()
            if any(not meaning_of(member) and all(map(_is_silent, member)) for member in members)
        }

    def slots(self, phrase: Phrase) -> tuple[Slot, ...]:
        return tuple([slot for slot in map(self._slot, phrase) if slot.symbols])

    def _slot(self, element: Element) -> Slot:
        slot = self._slot_of.get(element)
        if slot is None:
            slot = self._slot_of[element] = self._new_slot(element)
        return slot

    def _new_slot(self, element: Element) -> Slot:
        if _is_silent(element):
            # A phrase keeps a dash between numbers, so the parser must be able to take one.
            return Slot(("-",) if str(element).startswith("-") else (), True)
        if isinstance(element, Filter):
            return self._slot(element.required[0])
        if isinstance(element, Repeat):
            slot = self._slot(element.element)
            if element.times != "?" and slot.symbols:
                group = self._new_group()
                self._add_group(group, (Slot(slot.symbols, False), Slot((group,), True)))
                slot = Slot((group,), slot.optional)
            return Slot(slot.symbols, slot.optional or element.times != "+")
        if isinstance(element, Choice):
            options = list(map(self.slots, element.options))
            symbols = [symbol for slots in options if len(slots) == 1 for symbol in slots[0].symbols]
            if longer := [slots for slots in options if len(slots) > 1]:
                symbols.append(self._new_group())
                for slots in longer:
                    self._add_group(symbols[-1], slots)
            optional = any(all(slot.optional for slot in slots) for slots in options)
            return Slot(tuple(dict.fromkeys(symbols)), optional)
        if element == Class("unknown"):
            return Slot((UNKNOWN_WORD,), False)
        return Slot((str(element),), isinstance(element, Class) and element.name in self._may_be_empty)

    def _new_group(self) -> str:
        return f"({next(self._groups)})"

    def _add_group(self, symbol: str, slots: tuple[Slot, ...]) -> None:
        self.productions.append(Production(symbol, slots, None, {}))


def _is_silent(element: Element) -> bool:
    first = element.required[0] if isinstance(element, Filter) else element
    return isinstance(first, Form) and first.form in SILENT
