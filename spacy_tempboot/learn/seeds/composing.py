"""Rules that combine the parts of several paths freely, also in ways that the corpus never shows.

"the past <numeral> <units>" and "<numeral> <units> ago" give an opener, a modifier and a closer.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ...patterns.elements import Choice, Class, Element, Form, Pattern, Phrase, Repeat, walk
from ...patterns.rules import TAG, Rule, RuleSet, merge_classes

_OPENER = Class("span-opener")
_COUNT_OPENER, _COUNT_CLOSER = Class("count-opener"), Class("count-closer")
_MODIFIER, _NOUN, _CLOSER = Class("span-modifier"), Class("span-noun"), Class("span-closer")


class _Parts(NamedTuple):
    opener: Element | None
    modifiers: Phrase
    unit: Element
    closer: Phrase


def one_of(elements: Iterable[Element]) -> Element:
    options = tuple((element,) for element in dict.fromkeys(elements))
    return Choice(options) if len(options) > 1 else options[0][0]


class Composer:
    def __init__(
        self,
        seeded: Collection[Phrase],
        anchors: Collection[Element],
        number: Element,
        common: Collection[str],
    ) -> None:
        """The `common` words, such as "of", join phrases and modify none."""
        self._anchors, self._number, self._common = anchors, number, common
        self._openers = [parts.opener for path in seeded if (parts := self._parts(path)) and parts.opener]
        pairs = (pair for path in seeded for pair in zip(path, path[1:]))
        # Names of days and months follow no number, and combine less freely.
        self._units = [after for before, after in pairs if before == number and after in anchors]

    def _is_word(self, element: Element) -> bool:
        if element == self._number or element in self._anchors:
            return False
        if isinstance(element, Class):
            return element.name.startswith("like-")
        return isinstance(element, Form) and element.form.isalpha()

    def _parts(self, path: Phrase) -> _Parts | None:
        """None for a path that has more than words, one number and one anchor."""
        places = [place for place, element in enumerate(path) if element in self._anchors]
        if len(places) != 1 or path.count(self._number) > 1:
            return None
        head, closer = path[: places[0]], path[places[0] + 1 :]
        opener = head[0] if head and self._is_word(head[0]) else None
        modifiers = tuple(element for element in head[bool(opener) :] if element != self._number)
        if not all(map(self._is_word, modifiers + closer)) or any(str(e) in self._common for e in modifiers):
            return None
        return _Parts(opener, modifiers, path[places[0]], closer) if opener or not modifiers else None

    def opening(self) -> Phrase:
        """Any opener of a seed, and then any unit. Empty if the seeds lack either."""
        return (one_of(self._openers), one_of(self._units)) if self._openers and self._units else ()

    def composed(
        self,
        rule_set: RuleSet,
        induced: Sequence[Rule],
        modifiers: Sequence[Element],
        nouns: Sequence[Element],
    ) -> RuleSet:
        """The rule set with general rules in place of those `induced` ones that they cover.

        `modifiers` add to those of the rules, and `nouns` take modifiers as the units do.
        """
        opening = self.opening()
        parts_of: dict[Rule, _Parts] = {}
        for rule in induced if opening else ():
            path = rule.pattern.infix
            parts = self._parts(
                (self._openers[0], self._units[0], *path[2:]) if path[:2] == opening else path
            )
            if rule.action == TAG and parts and parts.unit in self._units:
                parts_of[rule] = parts
        if not parts_of:
            return rule_set
        counted = [parts for rule, parts in parts_of.items() if self._number in rule.pattern.infix]
        members = self._members(list(parts_of.values()), counted, modifiers, nouns)
        number, unit = self._number, opening[1]
        any_number, any_closer = Repeat(number, "?"), (Repeat(_CLOSER, "?"),) * bool(members[_CLOSER])
        paths: list[Phrase] = [
            (_OPENER, any_number, Repeat(_MODIFIER, "+"), any_number, _NOUN, *any_closer),
            (Repeat(_OPENER, "?"), _NOUN, _CLOSER),
            (_COUNT_OPENER, number, unit),
            (number, unit, _COUNT_CLOSER),
        ]
        empty = {name for name, found in members.items() if not found}
        first = next(iter(parts_of))
        general = [
            Rule(Pattern(path), TAG, first.label, {"seed": first.stats.get("seed", "")})
            for path in paths
            if empty.isdisjoint(walk(path))
        ]
        covered = {
            rule
            for rule, parts in parts_of.items()
            if parts.modifiers or (parts.closer and not (parts.opener and parts in counted))
        }
        classes = {name.name: tuple(dict.fromkeys(found)) for name, found in members.items() if found}
        rules = [rule for rule in rule_set.rules if rule not in covered]
        return replace(
            rule_set.with_rules([*rules, *general]), classes=merge_classes(rule_set.classes, classes)
        )

    def _members(
        self,
        every: list[_Parts],
        counted: list[_Parts],
        modifiers: Sequence[Element],
        nouns: Sequence[Element],
    ) -> dict[Class, list[Phrase]]:
        """The `counted` parts are those of paths with a number. Not every word can stand beside one."""
        plain = [parts for parts in counted if not parts.modifiers]
        # A word that follows the noun in "the days following" may also stand before it.
        adjectives = [p.closer for p in every if p.opener and len(p.closer) == 1 and p not in counted]
        inner = (*(element for parts in every for element in parts.modifiers), *modifiers)
        return {
            _OPENER: [(e,) for e in (*self._openers, *(parts.opener for parts in every if parts.opener))],
            _MODIFIER: [*((element,) for element in inner), *adjectives],
            _NOUN: [(element,) for element in (*self._units, *nouns)],
            _CLOSER: [parts.closer for parts in every if parts.closer],
            _COUNT_OPENER: [(parts.opener,) for parts in plain if parts.opener and not parts.closer],
            _COUNT_CLOSER: [parts.closer for parts in plain if parts.closer and not parts.opener],
        }
