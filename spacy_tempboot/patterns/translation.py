"""Putting a span into English, by the meanings of the rules and class members that match it."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from ..text.cache import Memo
from ..text.pieces import PIECES, Piece
from .elements import Choice, Class, Element, Exact, Filter, Form, Phrase, Repeat, meaning_of
from .keys import Lexicon
from .meaning import SLOT, is_action, slot_name, slots
from .rules import SPAN_ACTIONS, Rule, RuleSet

UNKNOWN_WORD = "⁇"
"""Stands in a translation for a word that has no meaning."""

Keys = frozenset[str]


class Wording(NamedTuple):
    """What becomes of the pieces that no meaning covers. By default they are English, and stay."""

    of_piece: Callable[[Piece, str], str] = lambda piece, _: piece.lower
    """The English of a piece, given the name of the built-in class that took it, if one did."""
    silent: frozenset[str] = frozenset()
    """The classes whose members are left out."""


class Translation(NamedTuple):
    english: str = ""
    fillers: tuple[tuple[str, str], ...] = ()
    """The name and the English of each class that the pattern took."""
    changed: bool = False
    """Whether any meaning went into it."""


_NOTHING = Translation()

_Ends = dict[int, Translation]
"""By the piece at which it ends."""


class _Step(NamedTuple):
    """An element, prepared for parsing."""

    element: Element
    first: Keys | None
    """The first piece has one of these keys. None if it may be any."""
    optional: bool = False
    options: tuple["_Steps", ...] = ()
    """The alternatives of a choice, or what a repeat repeats."""


_Steps = tuple[_Step, ...]


class _Form(NamedTuple):
    """A class member or the infix of a rule, prepared for parsing."""

    steps: _Steps
    meaning: str


def _meaning(text: str) -> str:
    return "" if is_action(text) else text


def _template(meaning: str) -> tuple[list[str], list[tuple[str, int]]]:
    return re.split("\0", SLOT.sub("\0", meaning)), slots(meaning)


_TEMPLATES = Memo(_template)


def _filled(meaning: str, fillers: tuple[tuple[str, str], ...]) -> str:
    texts, wanted = _TEMPLATES[meaning]
    english = texts[0]
    for (name, position), text in zip(wanted, texts[1:]):
        found = [filler for filled, filler in fillers if filled == name]
        english += found[position] + text if position < len(found) else text
    return " ".join(english.split())


class Translator:
    def __init__(self, rule_set: RuleSet, wording: Wording | None = None) -> None:
        self.classes = rule_set.corrected_classes()
        self.wording = wording or Wording()
        off = set(rule_set.corrections.disabled)
        rules = [*reversed(rule_set.corrections.rules), *rule_set.rules]
        self._rules = {r.id: r for r in rules if r.action in SPAN_ACTIONS and r.id not in off}
        free = [rule for rule in self._rules.values() if rule.pattern.elements == rule.pattern.infix]
        self._meaningful_rules = [rule for rule in free if _meaning(rule.meaning)]
        self._plain_rules = [rule for rule in free if not _meaning(rule.meaning)]
        self._meaningful_classes = [
            name for name, members in self.classes.items() if any(_meaning(meaning_of(m)) for m in members)
        ]
        self.keys: Memo[str, Keys] = Memo(lambda spaced: self.lexicon.keys(PIECES[spaced]))
        self.forms: Memo[str, _Form] = Memo(self._form_of_rule)
        self.members: Memo[tuple[str, Keys], list[_Form]] = Memo(self._members_starting)
        self._steps: Memo[Element, _Step] = Memo(self._step)
        self._indexes: Memo[str, dict[str | None, list[int]]] = Memo(self._index)
        self._rules_starting: Memo[Keys, list[Rule]] = Memo(self._meaningful_rules_starting)

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.classes)

    def __call__(self, spaced: Sequence[str], rule_id: str = "") -> Iterator[str]:
        """The English phrases that some pieces may stand for, the likeliest first."""
        own = self._rules.get(rule_id)
        own_meaning = bool(own and _meaning(own.meaning))
        if not spaced or not (own_meaning or self._may_have_meaning(spaced)):
            return
        parse, size = PhraseParse(self, spaced), len(spaced)
        # A rule with a meaning outranks one that only strings together the meanings of its classes.
        rules = list(self._rules_starting[parse.keys[0]])
        if own:
            rules.insert(0 if own_meaning else len(rules), own)
        for rule in rules + self._plain_rules:
            whole = parse.of_rule(rule, 0).get(size)
            if whole and whole.changed:
                yield whole.english
        if patchwork := self._part_by_part(parse):
            yield patchwork

    def english_of(self, name: str, spaced: Sequence[str]) -> str | None:
        """The English of some pieces as a member of a class, or None if they are none."""
        whole = PhraseParse(self, spaced).of_class(name, 0).get(len(spaced))
        return whole.english if whole else None

    def parts(self, spaced: Sequence[str], rule_id: str) -> list[tuple[int, int, str]]:
        """What other rules match within a span that a seed or an `extend` rule made: the longest first.

        Each part is its start, its end and its rule's id. Other spans have none.
        """
        own, parse, size = self._rules.get(rule_id), PhraseParse(self, spaced), len(spaced)
        if not own or _meaning(own.meaning) or ("seed" not in own.stats and size in parse.of_rule(own, 0)):
            return []
        rules = [own, *self._meaningful_rules, *self._plain_rules]
        found = [
            (start, end, r.id) for r in rules for start in range(size) for end in parse.of_rule(r, start)
        ]
        return sorted((part for part in found if 0 < part[1] - part[0] < size), key=lambda p: p[0] - p[1])

    def word_for_word(self, spaced: Sequence[str]) -> str:
        return " ".join(self.wording.of_piece(PIECES[piece], "") for piece in spaced)

    def _may_have_meaning(self, spaced: Sequence[str]) -> bool:
        triggers = self._triggers
        if triggers is None:
            return True
        return bool(triggers) and not all(map(triggers.isdisjoint, map(self.keys.__getitem__, spaced)))

    @cached_property
    def _triggers(self) -> Keys | None:
        """Keys of which every phrase with a meaning holds one, so that other spans need no parsing."""
        if self.wording.silent:
            # In a language other than English nearly every span has one.
            return None
        phrases = [rule.pattern.infix for rule in self._meaningful_rules]
        phrases += [
            m for name in self._meaningful_classes for m in self.classes[name] if _meaning(meaning_of(m))
        ]
        words = ([element for element in phrase if isinstance(element, Form | Exact)] for phrase in phrases)
        return _union([self._first(self._prepared(tuple(w) or p)) for w, p in zip(words, phrases)])

    def _part_by_part(self, parse: "PhraseParse") -> str | None:
        """For a span that no one rule covers: from the left, the longest part that has a meaning."""
        parts, position, changed = [], 0, False
        while position < len(parse.keys):
            options = [parse.of_rule(rule, position) for rule in self._rules_starting[parse.keys[position]]]
            if self.wording.silent:
                options += [parse.of_rule(rule, position) for rule in self._plain_rules]
            names = (*sorted(self.wording.silent), *self._meaningful_classes)
            options += [parse.of_class(name, position) for name in names]
            found = [(end, part.english) for ends in options for end, part in ends.items() if part.changed]
            found = [pair for pair in found if pair[0] > position]
            plain = position + 1, parse.piece(position).english
            position, english = max(found, key=lambda pair: pair[0], default=plain)
            parts.append(english)
            changed = changed or bool(found)
        return " ".join(filter(None, parts)) if changed else None

    def _meaningful_rules_starting(self, keys: Keys) -> list[Rule]:
        firsts = ((rule, self._first(self.forms[rule.id].steps)) for rule in self._meaningful_rules)
        return [rule for rule, first in firsts if first is None or not first.isdisjoint(keys)]

    def _form_of_rule(self, rule_id: str) -> _Form:
        rule = self._rules[rule_id]
        return _Form(self._prepared(rule.pattern.infix), _meaning(rule.meaning))

    def _members_starting(self, wanted: tuple[str, Keys]) -> list[_Form]:
        """The members that may start at a piece. Spelt-out ones come first, and then the later ones."""
        name, keys = wanted
        index, members = self._indexes[name], self.classes.get(name, ())
        numbers = sorted({number for key in (*keys, None) for number in index.get(key, ())}, reverse=True)
        found = sorted(
            (members[n] for n in numbers), key=lambda m: not all(isinstance(e, Form | Exact) for e in m)
        )
        return [_Form(self._prepared(member), _meaning(meaning_of(member))) for member in found]

    def _index(self, name: str) -> dict[str | None, list[int]]:
        """The places of a class's members, by the keys that they may start with."""
        index: dict[str | None, list[int]] = {}
        for number, member in enumerate(self.classes.get(name, ())):
            first = (
                {str(member[0])}
                if isinstance(member[0], Form | Exact)
                else self._first(self._prepared(member))
            )
            for key in [None] if first is None else first:
                index.setdefault(key, []).append(number)
        return index

    def _prepared(self, phrase: Phrase) -> _Steps:
        return tuple(map(self._steps.__getitem__, phrase))

    def _step(self, element: Element) -> _Step:
        match element:
            case Form() | Exact():
                return _Step(element, frozenset({str(element)}))
            case Class(name):
                # A piece that is a member by itself has the class among its keys.
                longer = [
                    member
                    for member in self.classes.get(name, ())
                    if len(member) > 1 or not isinstance(member[0], Form | Exact | Filter)
                ]
                words = frozenset(str(m[0]) for m in longer if isinstance(m[0], Form | Exact))
                others = [self._prepared(m) for m in longer if not isinstance(m[0], Form | Exact)]
                first = _union([words | {str(element)}, *map(self._first, others)])
                return _Step(element, first, any(all(step.optional for step in steps) for steps in others))
            case Filter(required, _):
                return _Step(element, frozenset({str(required[0])}) if required else None)
            case Choice(phrases):
                options = tuple(map(self._prepared, phrases))
                optional = any(all(step.optional for step in option) for option in options)
                return _Step(element, _union(list(map(self._first, options))), optional, options)
            case Repeat(inner, times):
                step = self._steps[inner]
                return _Step(element, step.first, times != "+" or step.optional, ((step,),))
        return _Step(element, None)

    @staticmethod
    def _first(steps: _Steps) -> Keys | None:
        needed = next((place for place, step in enumerate(steps) if not step.optional), None)
        return None if needed is None else _union(list(map(attrgetter("first"), steps[: needed + 1])))


def _union(sets: list[Keys | None]) -> Keys | None:
    if len(sets) == 1:
        return sets[0]
    return None if None in sets else frozenset().union(*filter(None, sets))


class PhraseParse:
    """How the classes and rules of a translator match within one phrase."""

    def __init__(self, translator: Translator, spaced: Sequence[str]) -> None:
        self._translator = translator
        self._spaced = spaced
        self.keys = list(map(translator.keys.__getitem__, spaced))
        self._parsed: dict[tuple[str, int], _Ends] = {}

    def piece(self, position: int, shape: str = "") -> Translation:
        return Translation(self._translator.wording.of_piece(PIECES[self._spaced[position]], shape))

    def of_rule(self, rule: Rule, start: int) -> _Ends:
        return self._meant(self._translator.forms[rule.id], start)

    def of_class(self, name: str, start: int) -> _Ends:
        if start >= len(self.keys):
            return {}
        ends = self._parsed.get((name, start))
        if ends is None:
            ends = self._parsed[name, start] = {}
            keys = self.keys[start]
            for member in self._translator.members[name, keys]:
                _add(ends, self._meant(member, start))
            if start + 1 not in ends and f"<{name}>" in keys:
                ends[start + 1] = self.piece(start, name)
            if name in self._translator.wording.silent:
                ends.update(dict.fromkeys(ends, Translation(changed=True)))
        return ends

    def _meant(self, form: _Form, start: int) -> _Ends:
        ends = self._sequence(form.steps, {start: _NOTHING})
        if not (ends and form.meaning):
            return ends
        return {
            end: Translation(_filled(form.meaning, found.fillers), (), True) for end, found in ends.items()
        }

    def _sequence(self, steps: _Steps, ends: _Ends) -> _Ends:
        """Where the steps end if they follow any of `ends`."""
        keys, size = self.keys, len(self.keys)
        for step in steps:
            further: _Ends = {}
            first = step.first
            for middle, left in ends.items():
                if middle < size and (first is None or not first.isdisjoint(keys[middle])):
                    _add(further, self._after(left, step, middle))
            if step.optional:
                _add(further, ends)
            if not further:
                return further
            ends = further
        return ends

    def _after(self, left: Translation, step: _Step, start: int) -> _Ends:
        element = step.element
        if step.options:
            ends: _Ends = {}
            latest = {start: left}
            while latest:
                more: _Ends = {}
                for option in step.options:
                    _add(more, self._sequence(option, latest))
                again = isinstance(element, Repeat) and element.times != "?"
                latest = {end: found for end, found in more.items() if end not in ends} if again else {}
                _add(ends, more)
            return ends
        name = slot_name(element)
        if isinstance(element, Filter) and not self._passes(element, self.keys[start]):
            return {}
        # A bare phrase has no lemmas or tags to check, so an element that asks for them takes any one piece.
        parts = self.of_class(name, start) if name else {start + 1: self.piece(start)}
        return {
            end: Translation(
                f"{left.english} {part.english}".strip(),
                (*left.fillers, (name, part.english)) if name else left.fillers,
                left.changed or part.changed,
            )
            for end, part in parts.items()
            if end == start + 1 or isinstance(element, Class)
        }

    @staticmethod
    def _passes(element: Filter, keys: Keys) -> bool:
        return keys.issuperset(map(str, element.required)) and keys.isdisjoint(map(str, element.forbidden))


def _add(ends: _Ends, more: _Ends) -> None:
    """The earlier way to reach an end stays, unless only the later one has a meaning."""
    for end, found in more.items():
        if end not in ends or found.changed > ends[end].changed:
            ends[end] = found
