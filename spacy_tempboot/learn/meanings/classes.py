"""The classes that seeds join, as they grow."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...lang.locale import Locale, own_rules
from ...patterns.elements import (
    Choice,
    Class,
    Element,
    Exact,
    Form,
    Phrase,
    Repeat,
    classes_used,
    meaning_of,
    walk,
    with_meaning,
)
from ...patterns.meaning import fill, slot_name
from ...patterns.rule_file import parse_rule_file
from ...patterns.rules import Rule, RuleSet
from ...patterns.translation import PhraseParse
from ...text.cache import Memo
from ...text.shapes import BUILT_IN_CLASSES
from .english import spaced

# For a language whose own rules lack them. They hold no word, so they serve any language.
_BASIC_CLASSES = """
<number> = <numeral> | <number-word>
<count> = <number>
<ordinal> = <ordinal-word>
<day-number> = <day> | <number-word>
<hour-number> = <hour> | <number-word>
<any-unit> = <unit> | <units>
<lapse> = <count> <any-unit>
<any-year> = <year>
<which-year> = <any-year>
<a-period> = <month> | <season>
<any-period> = <a-period> | <which-year>
<a-day> = <today> | <weekday> | <holiday>
<time> = <clock> | <named-hour>
<year-digits> = 00
<decade-digits> = "10" | "20" | "30" | "40" | "50" | "60" | "70" | "80" | "90"
"""
_SHAPE_EXAMPLES = {"numeral": "7", "digits": "7", "day": "17", "hour": "9", "year": "1987", "clock": "9:45"}
_MOST_EXAMPLES = 12


class GrowingClasses:
    def __init__(self, locale: Locale, start: RuleSet) -> None:
        self._locale, self._start, self.lang = locale, start, locale.code
        basic = parse_rule_file(_BASIC_CLASSES, "").added_members
        own = own_rules(locale.code) or RuleSet()
        self.members: dict[str, tuple[Phrase, ...]] = {**basic, **own.classes, **start.classes}
        self._joined: set[str] = set()
        # What the user has written for one context says more than a seed, which has none.
        in_context = (rule for rule in start.rules if rule.pattern.elements != rule.pattern.infix)
        self._leading = [rule for rule in in_context if rule.meaning and rule not in own.rules]
        phrases = [rule.pattern.infix for rule in start.rules] + [
            m for ms in self.members.values() for m in ms
        ]
        self.words = {element for phrase in phrases for element in walk(phrase) if isinstance(element, Form)}
        """Those that the start spells out."""
        self.examples: Memo[str, list[str]] = Memo(self._examples)
        """The English of some members of a class."""
        self._inner: Memo[str, set[str]] = Memo(lambda name: classes_used((Class(name),), self.members))
        self.refresh()

    def refresh(self) -> None:
        """Let `parse` see the members that have joined."""
        self._translator = self._locale.with_rules(self.rule_set()).translator
        self.examples.clear()

    def parse(self, phrase: str) -> PhraseParse:
        return PhraseParse(self._translator, spaced(phrase))

    def rule_set(self, rules: Sequence[Rule] = ()) -> RuleSet:
        """The start with these classes, and with these rules before its own."""
        return replace(
            self._start.with_rules([*self._leading, *rules, *self._start.rules]), classes=dict(self.members)
        )

    def existing(self, names: Sequence[str]) -> str | None:
        return next((name for name in names if name in self.members), None)

    def contains(self, outer: str, inner: str) -> bool:
        return inner in self._inner[outer]

    def single_words(self, names: Sequence[str]) -> dict[str, str]:
        """The English of each one-word member of some classes, and of the classes that they are made of."""
        words: dict[str, str] = {}
        for member in (member for name in names for member in self.members.get(name, ()) if len(member) == 1):
            if isinstance(member[0], Form):
                words[member[0].form] = meaning_of(member) or member[0].form
            elif isinstance(member[0], Class):
                words |= self.single_words((member[0].name,))
        return words

    def join(self, name: str, phrase: Phrase, meaning: str) -> None:
        """Add a member, unless the class would then contain itself."""
        used = [element.name for element in walk(phrase) if isinstance(element, Class)]
        if not any(self.contains(each, name) for each in used):
            # Of two members that fit the same words, the later gives the meaning.
            self.leave(name, phrase)
            self._joined.add(name)
            self.members[name] += (with_meaning(phrase, meaning),)
            if used:
                self._inner.clear()

    def leave(self, name: str, phrase: Phrase) -> None:
        self.members[name] = tuple(member for member in self.members.get(name, ()) if member != phrase)

    def finished(self, rules: Sequence[Rule]) -> RuleSet:
        """As `rule_set`, with only those classes that the start had, seeds joined or rules need."""
        result = self.rule_set(rules)
        wanted = classes_used(map(Class, {*self._start.classes, *self._joined}), self.members)
        wanted = (wanted | result.classes_in_use()) - BUILT_IN_CLASSES
        return replace(result, classes={name: self.members.get(name, ()) for name in sorted(wanted)})

    def _examples(self, name: str) -> list[str]:
        if name not in self.members:
            return [_SHAPE_EXAMPLES[name]] if name in _SHAPE_EXAMPLES else []
        if name in self._translator.wording.silent:
            return [""]
        members = self.members[name]
        step = max(len(members) // _MOST_EXAMPLES, 1)
        found = [text for member in members[::step] for text in self._of_member(member)]
        found = list(dict.fromkeys(found))
        return found[:: max(len(found) // _MOST_EXAMPLES, 1)]

    def _of_member(self, member: Phrase) -> Iterator[str]:
        elements = list(_required(member))
        choices = [self._of_element(element) for element in elements]
        for turn in range(min(max(map(len, choices), default=0), 4) if all(choices) else 0):
            texts = [
                options[turn * len(options) // 4 if len(options) > 4 else turn % len(options)]
                for options in choices
            ]
            fillers = [(name, text) for element, text in zip(elements, texts) if (name := slot_name(element))]
            yield fill(meaning_of(member), fillers) if meaning_of(member) else " ".join(filter(None, texts))

    def _of_element(self, element: Element) -> list[str]:
        if name := slot_name(element):
            return self.examples[name]
        if isinstance(element, Form | Exact):
            return [element.form.replace("0", "1") if isinstance(element, Form) else element.lower]
        return []


def _required(phrase: Phrase) -> Iterator[Element]:
    """The phrase with the first of each choice, and without what is optional."""
    for element in phrase:
        if isinstance(element, Choice):
            yield from _required(element.options[0])
        elif not isinstance(element, Repeat):
            yield element
        elif element.times == "+":
            yield from _required((element.element,))
