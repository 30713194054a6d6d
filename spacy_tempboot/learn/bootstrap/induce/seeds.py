"""Rules for the seeds that the model so far gets wrong."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ....patterns.elements import (
    Chunk,
    Class,
    Classes,
    Filter,
    Form,
    Pattern,
    Phrase,
    Tagged,
    classes_used,
    literal,
    phrase_text,
    walk,
)
from ....patterns.keys import Lexicon
from ....patterns.rules import TAG, TRIM, Rule, RuleSet
from ....patterns.tagger import Tagger, Vetoes
from ....registry import part
from ....text.pieces import Pieces, split_phrase
from ...loop import Progress, State
from .conventions import PREPOSITION, edge_rules
from .paths import Generaliser, listed_classes, plain_path

_AMBIGUOUS = Class("also-a-word")


@dataclass
class SeedPaths(Progress):
    paths: dict[str, str] = field(default_factory=dict)
    """The seeds that the starting model did not know, each with the pattern that was learned from it."""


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

    def contradicting(self, rule_set: RuleSet) -> set[Rule]:
        """The vetoes that forbid a seed and the trims that shorten one."""
        against: set[Rule] = set()
        remaining = [rule for rule in rule_set.rules if rule.action != TAG and rule.label == self._label]
        # Only the leading rule of a place is reported, so another may stand behind it.
        while found := self._against(_learned_tagger(rule_set.with_rules(remaining))):
            against |= found
            remaining = [rule for rule in remaining if rule not in found]
        return against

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


@part("GeneraliseSeeds.v1")
@dataclass
class GeneraliseSeeds:
    """Makes the model tag every seed, and follow the seeds where they and its conventions disagree."""

    def __call__(self, state: State) -> None:
        seeds, label = state.task.seeds, state.task.label
        check = SeedCheck(seeds, label)
        overruled = check.contradicting(state.rules)
        rules = state.rules.with_rules(rule for rule in state.rules.rules if rule not in overruled)
        known = check.tagging(rules)
        examples = {rule_id: seed for seed, rule_id in reversed(known.items())}
        kept = [
            rule.with_stats(seed=examples[rule.id]) if rule.id in examples else rule for rule in rules.rules
        ]
        paths = {seed: path for seed, path in seed_paths(seeds, rules.classes).items() if seed not in known}
        added = [Rule(Pattern(path), TAG, label, {"seed": seed}) for seed, path in paths.items()]
        state.rules = rules.with_rules([*added, *edge_rules(seeds, rules.classes, label), *kept])
        state.progress(SeedPaths).paths = {seed: phrase_text(path) for seed, path in paths.items()}
        state.figures.update({"seeds already known": len(known), "rules": len(state.rules.rules)})


def seed_paths(seeds: Sequence[str], classes: Classes) -> dict[str, Phrase]:
    """Each seed as generally as the written classes and the other seeds allow."""
    always = listed_classes(classes, "general")
    careful = Generaliser(always, classes)
    bold = Generaliser(always + listed_classes(classes, "general-if-repeated"), classes)
    lexicon = Lexicon(classes)
    bold_paths = {seed: bold(seed) for seed in seeds}
    support = Counter({plain_path(seed): path for seed, path in bold_paths.items()}.values())

    def path_of(seed: str) -> Phrase:
        path, (first, *rest) = bold_paths[seed], split_phrase(seed)
        if str(_AMBIGUOUS) in lexicon.keys(first) and not rest:
            cased = Filter((Form(first.form),), (Class("lower"),))
            return literal(seed) if "lower" in first.shapes else (cased,)
        if str(PREPOSITION) in lexicon.keys(first) and 3 * support[path] < support[path[1:]]:
            # One seed with a preposition does not outweigh many of its kind without.
            return literal(seed)
        if rest or not first.text.isalpha():
            return path if support[path] > 1 else careful(seed)
        if support[path] > 1 and isinstance(path[0], Class):
            return (Filter((path[0],), (_AMBIGUOUS,)),)
        return literal(seed)

    return {seed: path_of(seed) for seed in seeds}
