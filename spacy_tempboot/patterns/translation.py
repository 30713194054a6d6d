"""Putting a span into English, by the meanings of the rules and class members that match it.

A member without a meaning stands for its own words, so English that the grammar knows passes unchanged.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..text.cache import Memo
from ..text.pieces import PIECES
from .elements import Choice, Class, Element, Exact, Filter, Form, Phrase, Repeat, meaning_of
from .keys import Lexicon
from .meaning import fill, slot_name
from .rules import SPAN_ACTIONS, Rule, RuleSet


class Translation(NamedTuple):
    english: str = ""
    fillers: tuple[tuple[str, str], ...] = ()
    """The name and the English of each class that the pattern took."""
    changed: bool = False
    """Whether any meaning went into it."""


_Ends = dict[int, Translation]
"""By the piece at which it ends."""


class Translator:
    def __init__(self, rule_set: RuleSet) -> None:
        self.classes = rule_set.corrected_classes()
        self.lexicon = Lexicon(self.classes)
        off = set(rule_set.corrections.disabled)
        rules = [*reversed(rule_set.corrections.rules), *rule_set.rules]
        self._rules = {r.id: r for r in rules if r.action in SPAN_ACTIONS and r.id not in off}
        self._anywhere = [
            r for r in self._rules.values() if r.meaning and r.pattern.elements == r.pattern.infix
        ]
        self._meaningful = [name for name, members in self.classes.items() if any(map(meaning_of, members))]
        self.members: Memo[str, dict[str | None, list[Phrase]]] = Memo(self._by_first_word)

    def _by_first_word(self, name: str) -> dict[str | None, list[Phrase]]:
        members: dict[str | None, list[Phrase]] = {None: []}
        for member in self.classes.get(name, ()):
            first = str(member[0]) if isinstance(member[0], Form | Exact) else None
            members.setdefault(first, []).append(member)
        return members

    def __call__(self, spaced: Sequence[str], rule_id: str = "") -> Iterator[str]:
        """The English phrases that some pieces may stand for, the likeliest first."""
        own = self._rules.get(rule_id)
        if not (self._anywhere or self._meaningful or (own and own.meaning)):
            return
        parse, size = PhraseParse(self, spaced), len(spaced)
        leading = [own, *self._anywhere] if own and own.meaning else [*self._anywhere, *filter(None, [own])]
        for rule in leading:
            whole = parse.of_rule(rule, 0).get(size)
            if whole and whole.changed:
                yield whole.english
        if patchwork := self._part_by_part(parse, spaced):
            yield patchwork

    def _part_by_part(self, parse: "PhraseParse", spaced: Sequence[str]) -> str | None:
        """For a span that no one rule covers: from the left, the longest part that has a meaning."""
        parts, position, changed = [], 0, False
        while position < len(spaced):
            options = [parse.of_rule(rule, position) for rule in self._anywhere]
            options += [parse.of_class(name, position) for name in self._meaningful]
            found = [(end, part.english) for ends in options for end, part in ends.items() if part.changed]
            plain = position + 1, PIECES[spaced[position]].lower
            position, english = max(found, key=lambda pair: pair[0], default=plain)
            parts.append(english)
            changed = changed or bool(found)
        return " ".join(parts) if changed else None


class PhraseParse:
    """How the classes and rules of a translator match within one phrase."""

    def __init__(self, translator: Translator, spaced: Sequence[str]) -> None:
        self._members = translator.members
        self._pieces = [PIECES[piece] for piece in spaced]
        self._keys = list(map(translator.lexicon.keys, self._pieces))
        self._parsed: dict[tuple[str, int], _Ends] = {}

    def of_rule(self, rule: Rule, start: int) -> _Ends:
        return self._meant(rule.pattern.infix, rule.meaning, start)

    def of_class(self, name: str, start: int) -> _Ends:
        if start >= len(self._pieces):
            return {}
        if (name, start) not in self._parsed:
            ends = self._parsed[name, start] = {}
            by_first, keys = self._members[name], self._keys[start]
            listed = [member for key in sorted(keys & by_first.keys()) for member in by_first[key]]
            for member in listed + by_first[None]:
                _add(ends, self._meant(member, meaning_of(member), start))
            if f"<{name}>" in keys:
                ends.setdefault(start + 1, Translation(self._pieces[start].lower))
        return self._parsed[name, start]

    def _meant(self, phrase: Phrase, meaning: str, start: int) -> _Ends:
        ends = self._phrase(phrase, start)
        if not meaning:
            return ends
        return {end: Translation(fill(meaning, found.fillers), (), True) for end, found in ends.items()}

    def _phrase(self, phrase: Phrase, start: int) -> _Ends:
        ends = {start: Translation()}
        for element in phrase:
            if not (ends := self._followed_by(ends, element)):
                break
        return ends

    def _followed_by(self, ends: _Ends, element: Element) -> _Ends:
        further: _Ends = {}
        for middle, (english, fillers, changed) in ends.items():
            joined = {
                end: Translation(f"{english} {b.english}".strip(), fillers + b.fillers, changed or b.changed)
                for end, b in self._element(element, middle).items()
            }
            _add(further, joined)
        return further

    def _element(self, element: Element, start: int) -> _Ends:
        ends: _Ends = {}
        if isinstance(element, Choice):
            for option in element.options:
                _add(ends, self._phrase(option, start))
        elif isinstance(element, Repeat):
            latest = self._element(element.element, start)
            while latest:
                _add(ends, latest)
                more = self._followed_by(latest, element.element) if element.times != "?" else {}
                latest = {end: found for end, found in more.items() if end not in ends}
            if element.times != "+":
                ends.setdefault(start, Translation())
        elif start < len(self._pieces) and self._may_start(element, self._keys[start]):
            name = slot_name(element)
            ends = self.of_class(name, start) if name else {start + 1: Translation(self._pieces[start].lower)}
            ends = {
                end: found._replace(fillers=((name, found.english),) if name else ())
                for end, found in ends.items()
                if end == start + 1 or isinstance(element, Class)
            }
        return ends

    @staticmethod
    def _may_start(element: Element, keys: frozenset[str]) -> bool:
        if isinstance(element, Filter):
            return keys.issuperset(map(str, element.required)) and keys.isdisjoint(
                map(str, element.forbidden)
            )
        # A bare phrase has no lemmas or tags to check, so an element that asks for them takes any one piece.
        return not isinstance(element, Form | Exact) or str(element) in keys


def _add(ends: _Ends, more: _Ends) -> None:
    """The earlier way to reach an end stays, unless only the later one has a meaning."""
    for end, found in more.items():
        if end not in ends or found.changed > ends[end].changed:
            ends[end] = found
