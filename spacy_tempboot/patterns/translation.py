"""Putting a span into English, by the meanings of the rules and class members that match it."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice

from ..text.cache import Memo
from ..text.pieces import PIECES
from .elements import meaning_of
from .phrase_parse import UNKNOWN_WORD, ParsedWord, PhraseParse, Template, TemplateParse, Wording
from .rules import EXTEND, SPAN_ACTIONS, Rule, RuleSet
from .steps import Alternatives, Keys, Steps, Way, in_english

__all__ = ["UNKNOWN_WORD", "PhraseParse", "Translator", "Wording"]

_MOST_TEMPLATES = 20_000


class Translator:
    def __init__(
        self, rule_set: RuleSet, wording: Wording | None = None, confined: Collection[str] = ()
    ) -> None:
        """The rules with the ids in `confined` give their meanings only to their own spans."""
        self.classes = rule_set.corrected_classes()
        self.wording = wording or Wording()
        off = set(rule_set.corrections.disabled)
        rules = [r for r in (*reversed(rule_set.corrections.rules), *rule_set.rules) if r.id not in off]
        self._extends = any(rule.action == EXTEND for rule in rules)
        self._rules = {rule.id: rule for rule in rules if rule.action in SPAN_ACTIONS}
        free = [rule for rule in self._rules.values() if rule.pattern.elements == rule.pattern.infix]
        free = [rule for rule in free if not (rule.meaning and rule.id in confined)]
        # A rule with a meaning outranks one that only strings together the meanings of its classes.
        self._free = sorted(free, key=lambda rule: not in_english(rule.meaning))
        self._meaningful_classes = [
            name for name, members in self.classes.items() if any(in_english(meaning_of(m)) for m in members)
        ]
        self.steps = Steps(self.classes, [rule.pattern.infix for rule in self._rules.values()])
        self.words: Memo[str, ParsedWord] = Memo(self._word)
        self.ways: Memo[str, Way] = Memo(
            lambda rule_id: self.steps.way(self._rules[rule_id].pattern.infix, self._rules[rule_id].meaning)
        )
        self._free_starting: Memo[Keys, list[Rule]] = Memo(
            lambda keys: [self._free[place] for place in self._free_alternatives.starting(keys)]
        )
        self._templates: dict[tuple[Collection[str], ...], Template | None] = {}

    @cached_property
    def _free_alternatives(self) -> Alternatives:
        return Alternatives(self.steps, [rule.pattern.infix for rule in self._free])

    def _word(self, spaced: str) -> ParsedWord:
        piece = PIECES[spaced]
        keys, meanings = self.steps.keys(piece), self.steps.meanings(piece)
        marks = [f"={name}" for name, meaning in meanings.items() if meaning]
        if self.wording.of_piece(piece, "") != piece.lower:
            marks.append("=")
        return ParsedWord(piece, keys, meanings, keys.union(marks))

    def english_of_word(self, word: ParsedWord, class_name: str) -> str:
        return word.meanings.get(class_name) or self.wording.of_piece(word.piece, class_name)

    def __call__(self, spaced: Sequence[str], rule_id: str = "") -> Iterator[str]:
        """The English phrases that some pieces may stand for, the likeliest first."""
        own = self._rules.get(rule_id)
        if not spaced or not (own and in_english(own.meaning) or self._may_have_meaning(spaced)):
            return
        # The first nearly always has a value, and spans with pieces of the same kinds share its template.
        words = list(map(self.words.__getitem__, spaced))
        key = (rule_id, *[word.kind for word in words])
        if key not in self._templates:
            if len(self._templates) > _MOST_TEMPLATES:
                self._templates.clear()
            parse = TemplateParse(self, spaced)
            self._templates[key] = next(map(parse.template, self._translations(parse, own)), None)
        if template := self._templates[key]:
            text, places = template
            yield text.translate({code: self.english_of_word(words[at], name) for code, at, name in places})
            yield from islice(self._translations(PhraseParse(self, spaced), own), 1, None)

    def _translations(self, parse: PhraseParse, own: Rule | None) -> Iterator[str]:
        """The rule that gave a span comes first: one with a meaning would have won over it in the matcher."""
        size = len(parse.keys)
        if whole := own and parse.of_rule(own, 0).get(size):
            if whole.changed:
                yield whole.english
            elif self.wording.silent:
                # It has no words, and digits and marks read the same in every language.
                return
        for rule in self._free_starting[parse.keys[0]]:
            whole = parse.of_rule(rule, 0).get(size) if rule is not own else None
            if whole and whole.changed:
                yield whole.english
        if patchwork := self._part_by_part(parse):
            yield patchwork

    def _part_by_part(self, parse: PhraseParse) -> str | None:
        """For a span that no one rule covers: from the left, the longest part that has a meaning."""
        parts, position, changed = [], 0, False
        names = (*sorted(self.wording.silent), *self._meaningful_classes)
        while position < len(parse.keys):
            options = [parse.of_rule(rule, position) for rule in self._free_starting[parse.keys[position]]]
            options += [parse.of_class(name, position) for name in names]
            found = [(end, part) for ends in options for end, part in ends.items() if end > position]
            plain = position + 1, parse.word(position)
            position, part = max((f for f in found if f[1].changed), key=lambda pair: pair[0], default=plain)
            parts.append(part.english)
            changed = changed or part.changed
        return " ".join(filter(None, parts)) if changed else None

    def _may_have_meaning(self, spaced: Sequence[str]) -> bool:
        needs = self._needs
        if not needs:
            return needs is None
        words = list(map(self.words.__getitem__, spaced))
        if any(any(word.meanings.values()) for word in words):
            return True
        keys = frozenset[str]().union(*(word.keys for word in words))
        return any(not any(map(keys.isdisjoint, need)) for need in needs)

    @cached_property
    def _needs(self) -> set[tuple[Keys, ...]] | None:
        """For each phrase with a meaning, the keys that may start each part that it cannot do without.

        English that lacks them needs no parsing. None for another language.
        """
        if self.wording.silent:
            return None
        phrases = [rule.pattern.infix for rule in self._free if in_english(rule.meaning)]
        for name in self._meaningful_classes:
            phrases += [member for member in self.classes[name] if in_english(meaning_of(member))]
        ways = (self.steps.way(phrase, "").steps for phrase in phrases)
        return {tuple(s.first for s in steps if s.first is not None and not s.optional) for steps in ways}

    def english_of(self, name: str, spaced: Sequence[str]) -> str | None:
        """The English of some pieces as a member of a class, or None if they are none."""
        whole = PhraseParse(self, spaced).of_class(name, 0).get(len(spaced))
        return whole.english if whole else None

    def word_for_word(self, spaced: Sequence[str]) -> str:
        return " ".join(self.wording.of_piece(PIECES[piece], "") for piece in spaced)

    def parts(self, spaced: Sequence[str], rule_id: str) -> list[tuple[int, int, str]]:
        """What rules match within a span that a seed or an `extend` rule made: the longest first.

        Each part is its start, its end and its rule's id. Other spans have none.
        """
        own = self._rules.get(rule_id)
        if not own or in_english(own.meaning) or not ("seed" in own.stats or self._extends):
            return []
        parse, size = PhraseParse(self, spaced), len(spaced)
        if "seed" not in own.stats and size in parse.of_rule(own, 0):
            return []
        found = [
            (start, end, rule.id)
            for start, keys in enumerate(parse.keys)
            for rule in (own, *self._free_starting[keys])
            for end in parse.of_rule(rule, start)
        ]
        return sorted((part for part in found if 0 < part[1] - part[0] < size), key=lambda p: p[0] - p[1])
