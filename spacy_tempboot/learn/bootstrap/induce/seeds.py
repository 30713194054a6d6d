"""Rules for the seeds that the model so far gets wrong."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ....patterns.elements import (
    Class,
    Classes,
    Filter,
    Form,
    Pattern,
    Phrase,
    literal,
    phrase_text,
)
from ....patterns.keys import Lexicon
from ....patterns.rules import TAG, Rule
from ....registry import part
from ....text.pieces import split_phrase
from ...loop import Progress, State
from ...seed_check import SeedCheck
from .conventions import PREPOSITION, edge_rules
from .paths import Generaliser, listed_classes, plain_path

_AMBIGUOUS = Class("also-a-word")


@dataclass
class SeedPaths(Progress):
    paths: dict[str, str] = field(default_factory=dict)
    """The seeds that the starting model did not know, each with the pattern that was learned from it."""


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
