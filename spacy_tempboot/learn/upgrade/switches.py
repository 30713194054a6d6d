"""What switching off a rule of the old grammar comes to in the new one, found by trying both on samples."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ...patterns.elements import Class, Classes, Pattern, walk
from ...patterns.matcher import Matcher
from ...patterns.rules import MAYBE, TAG, VETO, Rule, RuleSet
from ...patterns.samples import Sampler
from ...text.pieces import Pieces

_SAMPLES_OF_A_RULE_THAT_IS_OFF = 200
_SAMPLES_OF_ANOTHER_RULE = 15
_MEMBER_OF = "member of"


class _Place(NamedTuple):
    text: Pieces
    start: int
    end: int


class Grammar:
    def __init__(self, rules: Sequence[Rule], classes: Classes) -> None:
        self.rules = rules
        self._matcher = Matcher([rule.pattern for rule in rules], classes)
        self._sampler = Sampler(classes)

    def _matches(self, text: Pieces) -> Iterator[tuple[int, int, Rule]]:
        return ((start, end, self.rules[n]) for start, end, numbers in self._matcher(text) for n in numbers)

    def places_of(self, rule: Rule, count: int) -> Iterator[_Place]:
        """Matches of the rule in made-up texts."""
        for text in map(
            Pieces, dict.fromkeys(s.text for s in self._sampler.samples(rule.pattern.elements, count))
        ):
            extents = [(start, end) for start, end, other in self._matches(text) if other.id == rule.id]
            if extents:
                yield _Place(text, *max(extents, key=lambda extent: extent[1] - extent[0]))

    def at(self, place: _Place, action: str) -> list[Rule]:
        """The rules that do this to the place. For a veto it is enough to overlap it."""
        return [
            rule
            for start, end, rule in self._matches(place.text)
            if rule.action == action
            and (start < place.end and place.start < end if action == VETO else (start, end) == place[1:])
        ]


def switchable_rules(grammar: RuleSet) -> Iterator[Rule]:
    """A rule that is only a class, which nothing else uses, counts as one rule for each member."""
    phrases = [rule.pattern.elements for rule in grammar.rules]
    phrases += [member for members in grammar.classes.values() for member in members]
    uses = Counter(element for phrase in phrases for element in walk(phrase) if isinstance(element, Class))
    for rule in grammar.rules:
        match rule.pattern.elements:
            case (Class(name) as only,) if uses[only] == 1 and name in grammar.classes:
                for member in grammar.classes[name]:
                    yield Rule(Pattern(member), rule.action, stats={_MEMBER_OF: name})
            case _:
                yield rule


def off_line(rule: Rule) -> str:
    name = rule.stats.get(_MEMBER_OF)
    return f"off <{name}> = {rule.pattern}" if name else f"off {rule}"


def successors(rule: Rule, old: Grammar, new: Grammar, off: Collection[str]) -> list[Rule]:
    """The new rules that do what only this old one did, or it and others that are off too."""
    action = VETO if rule.action == VETO else TAG
    found: list[Rule] = []
    for place in old.places_of(rule, _SAMPLES_OF_A_RULE_THAT_IS_OFF):
        if all(other.id in off for other in old.at(place, action)):
            takers = new.at(place, action)
            # A `tag` rule that is off keeps every `maybe` from its matches, but a member does not.
            if action == TAG and all(_MEMBER_OF in taker.stats for taker in takers):
                takers += new.at(place, MAYBE)
            found += takers
    return list(dict.fromkeys(found))


def stand_ins(old: Grammar, new: Grammar, off: Collection[str]) -> Iterator[Rule]:
    """The old rules that are needed again, as a new rule that is off had taken on their matches as well."""
    actions = {rule.action for rule in new.rules if rule.id in off}
    for rule in old.rules:
        if rule.action in actions and rule.id not in off:
            takers = (new.at(place, rule.action) for place in old.places_of(rule, _SAMPLES_OF_ANOTHER_RULE))
            if any(rules and all(taker.id in off for taker in rules) for rules in takers):
                yield rule
