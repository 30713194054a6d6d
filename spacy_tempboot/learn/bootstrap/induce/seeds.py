"""Rules for the seeds that the model so far gets wrong."""

from dataclasses import dataclass, field

from ....lang.knowledge import written_knowledge
from ....patterns.elements import phrase_text
from ....patterns.rules import DEFAULT_LABEL, TAG, Rule
from ....registry import part
from ...loop import Progress, State
from ...seed_check import SeedCheck
from .conventions import edge_rules, with_articles
from .widths import Widths


@dataclass
class SeedPaths(Progress):
    unknown: list[str] = field(default_factory=list)
    """The seeds that the starting model did not know."""
    paths: dict[str, str] = field(default_factory=dict)
    """Those of them that hold a time word, each with the pattern that was learned from it."""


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
            rule.with_stats(example=examples[rule.id])
            if rule.id in examples and "seed" not in rule.stats
            else rule
            for rule in rules.rules
        ]
        # A written grammar has the plain time words, so a stop word that it lacks is an ambiguous one.
        has_grammar = rules.classes and written_knowledge(state.task.locale.code).rules
        stop_words = state.task.nlp.Defaults.stop_words if has_grammar else ()
        widths = Widths(seeds, rules.classes, label == DEFAULT_LABEL, stop_words)
        patterns = {seed: widths.safe(seed) for seed in seeds if seed not in known}
        patterns = with_articles(patterns, rules.classes)
        added = [Rule(pattern, TAG, label, {"seed": seed}) for seed, pattern in patterns.items()]
        state.rules = rules.with_rules([*added, *edge_rules(seeds, rules.classes, label), *kept])
        learned = state.progress(SeedPaths)
        learned.unknown = list(patterns)
        learned.paths = {
            seed: phrase_text(pattern.infix)
            for seed, pattern in patterns.items()
            # A path has no context, so it would make a span of every "day".
            if not pattern.postfix and not widths.lacks_time_word(widths.ladder(seed)[0])
        }
        taught = {seed.phrase for seed in state.task.meanings}
        if taught:
            state.figures["seeds with meanings"] = len(taught)
        state.figures.update(
            {"seeds already known": len(known.keys() - taught), "rules": len(state.rules.rules)}
        )
