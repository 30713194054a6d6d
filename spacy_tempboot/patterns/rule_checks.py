"""Finding the lines of a rule file that are valid and yet do nothing."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple, Protocol

from ..text.pieces import split_phrase
from .elements import Class, Classes, Exact, Form, Phrase, classes_used, meaning_of, phrase_text, walk
from .meaning import SLOT, is_action
from .rule_file import parse_rule_file, split_lines
from .rules import SPAN_ACTIONS, Corrections, Rule, RuleSet, merge_classes
from .samples import Sampler

_SAMPLES = 40
# Quotation marks that hug a whole phrase. In a pattern that wants them, they stand apart or are escaped.
_DOUBLE_QUOTED = r"[“”„«»「][^\s\\].*?[“”«»」]"
_SINGLE_QUOTED = r"[‘‚'][^\W\d].*?\w[’‘']"
_QUOTED = re.compile(rf"(?<![^\s(\[|=])(?:{_DOUBLE_QUOTED}|{_SINGLE_QUOTED})(?![^\s)\]|?+*])")


class Problem(NamedTuple):
    line: int
    message: str
    sure: bool
    """Whether it is a slip, and cannot be a step towards lines that are still to come."""


class English(Protocol):
    def reads(self, phrase: str) -> bool:
        """Whether the phrase has a value."""

    def grammar(self) -> RuleSet: ...

    def cue_classes(self) -> set[str]:
        """The classes that no rule needs to use, as the normaliser reads them."""


_Findings = Iterator[tuple[str, bool]]


@dataclass
class RuleChecker:
    rule_set: RuleSet
    """With the lines that are to be checked."""
    english: English
    other_labels: Collection[str] = ()
    """Labels that spans have though no rule gives them."""
    other_ids: Collection[str] = ()
    """The ids of rules that the user is known to have had."""

    def problems(self, text: str) -> Iterator[Problem]:
        written = set(self.other_ids)
        for number, line in enumerate(split_lines(text), 1):
            stated = parse_rule_file(line, "")
            written.update(rule.id for rule in stated.rules)
            for message, sure in self._findings(line, stated, written):
                yield Problem(number, message, sure)

    def _findings(self, line: str, stated: Corrections, written: set[str]) -> _Findings:
        rules = [rule for rule in stated.rules if rule.id not in self._learned_ids]
        added = {name: new for name in stated.added_members if (new := self._unlearned(name, stated))}
        if (rules or added) and (quoted := _QUOTED.search(line.partition("#")[0].partition("=>")[0])):
            yield (
                f"{quoted[0]} matches only with the quotation marks. Write {quoted[0][1:-1]} without them.",
                True,
            )
        for rule in rules:
            yield from self._check_label(rule)
            yield from self._check_rule_meaning(rule)
        for rule_id in stated.disabled:
            if rule_id not in written and rule_id not in self._learned_ids | self._own_ids:
                yield f"the model has no such rule, so `{line.partition('#')[0].strip()}` does nothing.", True
        for name, members in added.items():
            yield from self._check_class(name)
            yield from self._check_member_meaning(name, members[0])
        for name, removed in stated.removed_members.items():
            yield from self._check_removed(name, removed)

    @cached_property
    def _learned_ids(self) -> set[str]:
        return {rule.id for rule in self.rule_set.rules}

    @cached_property
    def _own_ids(self) -> set[str]:
        return {rule.id for rule in self.rule_set.corrections.rules}

    @cached_property
    def _classes(self) -> Classes:
        """With the members that are switched off."""
        return merge_classes(self.rule_set.classes, self.rule_set.corrections.added_members)

    @cached_property
    def _classes_in_use(self) -> set[str]:
        return self.rule_set.classes_in_use()

    @cached_property
    def _useful_classes(self) -> set[str]:
        # Classes that came with the model or the grammar count even if unused, as learning reads some.
        grammar = self.english.grammar()
        for_learning = grammar.classes.keys() - grammar.classes_in_use()
        roots = {*self.rule_set.classes, *for_learning, *self.english.cue_classes()}
        return self._classes_in_use | classes_used(map(Class, roots), self._classes)

    def _unlearned(self, name: str, stated: Corrections) -> list[Phrase]:
        learned = {(member, meaning_of(member)) for member in self.rule_set.classes.get(name, ())}
        return [
            member for member in stated.added_members[name] if (member, meaning_of(member)) not in learned
        ]

    def _check_label(self, rule: Rule) -> _Findings:
        gives_spans = rule.action in SPAN_ACTIONS
        givers = self.rule_set.rules + (() if gives_spans else self.rule_set.corrections.rules)
        labels = {other.label for other in givers if other.action in SPAN_ACTIONS}
        if rule.label in labels or (rule.label in self.other_labels and not gives_spans):
            return
        by_case = {label.casefold(): label for label in labels}
        if meant := by_case.get(rule.label.casefold()):
            yield f"the label {rule.label} is not {meant}: letter case counts in labels.", not gives_spans
        elif labels and not gives_spans:
            yield f"no rule gives spans the label {rule.label}.{_hint(rule.label, labels)}", False

    def _check_class(self, name: str) -> _Findings:
        is_used = name in self.rule_set.classes or name in self._classes_in_use
        if not is_used and name not in self._useful_classes:
            hint = _hint(f"<{name}>", (f"<{other}>" for other in self._useful_classes))
            # A class may be defined first and used later, so even a near miss is not sure to be a slip.
            yield f"no rule uses <{name}>, so the line does nothing.{hint}", False

    def _check_removed(self, name: str, members: tuple[Phrase, ...]) -> _Findings:
        if name in self._classes:
            for member in members:
                if member not in self._classes[name]:
                    yield f"{phrase_text(member)} is not listed in <{name}>, so it cannot be taken out.", True
        elif name not in self.english.cue_classes():
            hint = _hint(f"<{name}>", (f"<{other}>" for other in self._classes))
            yield f"there is no class <{name}>.{hint}", True

    def _check_rule_meaning(self, rule: Rule) -> _Findings:
        if is_action(rule.meaning):
            yield _NO_ACTIONS, True
        elif rule.meaning:
            sampler = Sampler(self.rule_set.corrected_classes())
            samples = sampler.samples(rule.pattern.infix, _SAMPLES, rule.meaning)
            phrases = dict.fromkeys(sample.english for sample in samples)
            # Where a slot takes any word, a sample says nothing of what the text will have there.
            if phrases and not sampler.guessed and not any(map(self.english.reads, phrases)):
                has_slots = bool(SLOT.search(rule.meaning))
                example = f', as in "{next(iter(phrases))}",' if has_slots else ""
                yield (
                    f'the meaning "{rule.meaning}"{example} is no English time expression with a value.',
                    True,
                )

    def _check_member_meaning(self, name: str, member: Phrase) -> _Findings:
        """It may be only a part of an expression, such as "last", so each of its words is looked up."""
        meaning = meaning_of(member)
        if is_action(meaning):
            yield _NO_ACTIONS, True
        elif meaning and name not in self.english.cue_classes() and not self.english.reads(meaning):
            words = (piece.lower for piece in split_phrase(SLOT.sub(" ", meaning)) if piece.text.isalpha())
            if unknown := next((word for word in words if word not in self._english_words), None):
                hint = _hint(unknown, self._english_words)
                yield f'the English grammar does not know "{unknown}" in the meaning.{hint}', False

    @cached_property
    def _english_words(self) -> set[str]:
        grammar = self.english.grammar()
        phrases = [rule.pattern.elements for rule in grammar.rules]
        phrases += [member for members in grammar.classes.values() for member in members]
        return {str(part) for phrase in phrases for part in walk(phrase) if isinstance(part, Form | Exact)}


_NO_ACTIONS = "a meaning is an English phrase, such as `every <number> hours`, and has no braces."


def _hint(given: str, known: Iterable[str]) -> str:
    close = get_close_matches(given, sorted(known), n=1, cutoff=0.75)
    return f" Did you mean {close[0]}?" if close else ""
