"""Trying rules on the seeds themselves."""

from collections.abc import Iterable

from ..lang.locale import Locale
from ..patterns.elements import Chunk, Pattern, Tagged, classes_used, walk
from ..patterns.rules import TAG, TRIM, Rule, RuleSet
from ..patterns.tagger import Tagger, Vetoes
from ..text.pieces import Pieces, split_phrase
from ..timex.phrase.spans import span_meanings
from .meanings.english import Sense, plain_sense


class SeedCheck:
    """The seeds as texts, to see what rules make of them."""

    def __init__(self, seeds: Iterable[str], label: str) -> None:
        self._label = label
        self._texts = {seed: Pieces(" ".join(seed.split())) for seed in seeds}

    def tagging(self, rule_set: RuleSet) -> dict[str, str]:
        """For each seed that the rules tag whole, the id of the rule that does."""
        tagger = _learned_tagger(rule_set)
        return {
            seed: found.rule
            for seed, pieces in self._texts.items()
            for found in tagger(pieces)
            if found[:3] == (1, len(split_phrase(seed)) + 1, self._label)
        }

    def senses(self, rule_set: RuleSet, locale: Locale) -> dict[str, Sense]:
        """What the rules make each seed mean. Empty if the seed is not tagged whole, or has no value."""
        rule_ids = self.tagging(rule_set)
        meanings = span_meanings(locale.with_rules(RuleSet(rule_set.rules, rule_set.classes)))
        return {
            seed: plain_sense(meanings[(rule_ids[seed], *pieces.spaced[1:-1])][1]) if seed in rule_ids else ()
            for seed, pieces in self._texts.items()
        }

    def contradicting(self, rule_set: RuleSet) -> set[Rule]:
        """The vetoes that forbid a seed and the trims that shorten one."""
        against: set[Rule] = set()
        remaining = [rule for rule in rule_set.rules if rule.action != TAG and rule.label == self._label]
        # Only the leading rule of a place is reported, so another may stand behind it.
        while found := self._against(_learned_tagger(rule_set.with_rules(remaining))):
            against |= found
            remaining = [rule for rule in remaining if rule not in found]
        return against

    def vetoed(self, rule_set: RuleSet) -> dict[str, Rule]:
        """For each seed that a veto forbids, that veto."""
        tagger = _learned_tagger(rule_set)
        return {
            seed: veto.rule
            for seed, pieces in self._texts.items()
            if (veto := Vetoes(tagger.match(pieces).vetoes).against(1, len(pieces) - 1, self._label))
        }

    def doubting(self, rule_set: RuleSet) -> set[Rule]:
        """The `maybe` rules that match a whole seed, vetoed or not."""
        tagger = _learned_tagger(rule_set)
        return {
            match.rule
            for pieces in self._texts.values()
            for match in tagger.match(pieces).maybes
            if match[:2] == (1, len(pieces) - 1)
        }

    def _against(self, tagger: Tagger) -> set[Rule]:
        against = set()
        for seed, pieces in self._texts.items():
            matches, end = tagger.match(pieces), len(split_phrase(seed)) + 1
            if veto := Vetoes(matches.vetoes).against(1, end, self._label):
                against.add(veto.rule)
            trims = (edit for edit in matches.edits if edit.rule.action == TRIM)
            against.update(trim.rule for trim in trims if (trim.start == 1) != (trim.end == end))
        return against


def _learned_tagger(rule_set: RuleSet) -> Tagger:
    """Without the user's corrections, and without the rules that need annotation, which a bare seed lacks."""

    def needs_annotation(pattern: Pattern) -> bool:
        members = (
            m
            for name in classes_used(pattern.elements, rule_set.classes)
            for m in rule_set.classes.get(name, ())
        )
        elements = walk(element for phrase in (pattern.elements, *members) for element in phrase)
        return bool(pattern.modifiers) or any(isinstance(element, Tagged | Chunk) for element in elements)

    tagger = Tagger(RuleSet(rule_set.rules, rule_set.classes))
    if not tagger.matcher.layers:
        return tagger
    return Tagger(
        tagger.rule_set.with_rules(rule for rule in rule_set.rules if not needs_annotation(rule.pattern))
    )
