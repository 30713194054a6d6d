"""Rules for the seeds that the model so far gets wrong."""

from collections import Counter
from dataclasses import dataclass, field, replace

from ...lang.knowledge import written_knowledge
from ...patterns.elements import Pattern, phrase_text
from ...patterns.rules import DEFAULT_LABEL, TAG, Rule, RuleSet
from ...registry import part
from ..loop import Progress, State
from ..seed_check import SeedCheck
from .conventions import edge_rules, with_articles
from .paths import plain_path
from .widths import Widths

_MANY = 30
"""Among this many seeds, a single one is an exception to a convention and does not end it."""


@dataclass
class SeedPaths(Progress):
    paths: dict[str, str] = field(default_factory=dict)
    """The seeds that the start did not know and that hold a time word, each with its learned pattern."""


@part("GeneraliseSeeds.v1")
@dataclass
class GeneraliseSeeds:
    """Makes the model tag every seed, and follow the seeds where they and its conventions disagree."""

    def __call__(self, state: State) -> None:
        seeds, label = state.task.seeds, state.task.label
        check = SeedCheck(seeds, label)
        overruled = check.contradicting(state.rules)
        rules = state.rules.with_rules(rule for rule in state.rules.rules if rule not in overruled)
        exceptions = _exceptions(check, state.rules.with_rules(overruled)) if len(seeds) >= _MANY else {}
        if exceptions:
            # Only the whole veto held these back.
            freed = SeedCheck(exceptions, label).doubting(rules)
            rules = rules.with_rules([*(r for r in rules.rules if r not in freed), *exceptions.values()])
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
        patterns = {seed: widths.safe(seed, state.soft is not None) for seed in seeds if seed not in known}
        patterns = with_articles(patterns, rules.classes)
        patterns |= {seed: Pattern(plain_path(seed)) for seed in exceptions if seed in patterns}
        added = [Rule(pattern, TAG, label, {"seed": seed}) for seed, pattern in patterns.items()]
        state.rules = rules.with_rules([*added, *edge_rules(seeds, rules.classes, label), *kept])
        learned = state.progress(SeedPaths)
        learned.paths = {
            seed: phrase_text(pattern.infix)
            for seed, pattern in patterns.items()
            # A path has no context, so it would make a span of every "day".
            if seed not in exceptions
            and not pattern.postfix
            and not widths.lacks_time_word(widths.widest(seed))
        }
        taught = {seed.phrase for seed in state.task.meanings}
        if taught:
            state.figures["seeds with meanings"] = len(taught)
        state.figures.update(
            {"seeds already known": len(known.keys() - taught), "rules": len(state.rules.rules)}
        )


def _exceptions(check: SeedCheck, overruled: RuleSet) -> dict[str, Rule]:
    """Each seed that is alone against a veto, with a form of the veto that spares it.

    With "old" as its context, the veto of ages lets "8-month-old" pass, and still forbids the "6-year" of
    "6-year-old".
    """
    vetoed = check.vetoed(overruled) if overruled.rules else {}
    seeds_against = Counter(vetoed.values())
    shortened = {}
    for seed, veto in vetoed.items():
        *rest, last = veto.pattern.infix
        if rest and seeds_against[veto] == 1:
            pattern = replace(veto.pattern, infix=tuple(rest), postfix=(last, *veto.pattern.postfix))
            shortened[seed] = Rule(pattern, veto.action, veto.label)
    harmful = check.contradicting(overruled.with_rules(shortened.values())) if shortened else set()
    return {seed: veto for seed, veto in shortened.items() if veto not in harmful}
