"""Steps 2 and 3 of an iteration: generate patterns from the new examples, rank them and select the best."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ...patterns.elements import Pattern, literal
from ...patterns.rules import TAG, Rule
from ...patterns.subsumption import Generality, PatternIndex, most_general, select_unsubsumed
from ...patterns.tagger import Tagger
from ...registry import part
from ...runs.shards import Shard
from ..loop import State
from ..sampling import spread_shards
from .example_selection import Accepted, searcher
from .examples import Example, infix_of, instances
from .pattern_scores import frequency_score, precision_score
from .seeds import own_rules, set_own_rules
from .semantics import Semantics


@part("SelectPatterns.v1")
@dataclass
class SelectPatterns:
    generate: Callable[[Sequence[Example], Semantics], dict[Pattern, str]]
    combine: Callable[[int, float], float | None]
    max_patterns: int
    sample_words: int
    frequency_multiset: bool
    precision_multiset: bool

    def __call__(self, state: State) -> None:
        semantics = Semantics(state)
        generated = self.generate(state.progress(Accepted).examples, semantics)
        generality = Generality(semantics.corrected_classes(), semantics.tokens)
        earlier = own_rules(state)
        off = set(state.rules.corrections.disabled)
        known = PatternIndex(generality, (r.pattern for r in earlier if r.action == TAG and r.id not in off))
        candidates = [
            Rule(pattern, TAG, state.task.label, {"seed": seed})
            for pattern, seed in generated.items()
            if not any(known.subsumers(pattern))
        ]
        ranked = self._rank(state, searcher(state, semantics, candidates))
        new = [ranked[pattern] for pattern in select_unsubsumed(ranked, self.max_patterns, generality)]

        # The user's own examples stay, even where a pattern has come to cover them.
        given = {Pattern(literal(phrase)) for phrase in state.task.seeds + state.task.negatives}
        learned = [r.pattern for r in earlier + new if r.pattern not in given and r.id not in off]
        kept = given.union(most_general(learned, generality))
        set_own_rules(state, (rule for rule in earlier + new if rule.pattern in kept), semantics.classes)
        state.figures.update({"candidates": len(candidates), "new rules": len(new)})

    def _rank(self, state: State, tagger: Tagger) -> dict[Pattern, Rule]:
        corpus, rules, control = state.task.corpus, tagger.rule_set.rules, state.progress(Accepted).control
        found: list[Counter[str]] = [Counter() for _ in rules]
        sample = spread_shards(corpus, self.sample_words)
        for counts in corpus.map(_count_instances, tagger, description="Scoring patterns", shards=sample):
            for (numbers, infix), count in counts.items():
                for number in numbers:
                    found[number][infix] += count
        scored = []
        for rule, infixes in zip(rules, found):
            frequency = frequency_score(infixes, control, self.frequency_multiset)
            if rule.action == TAG and frequency:
                precision = precision_score(infixes, control, self.precision_multiset)
                if (score := self.combine(frequency, precision)) is not None:
                    scored.append((score, rule.with_stats(precision=round(precision, 3))))
        return {rule.pattern: rule for _, rule in sorted(scored, key=lambda pair: -pair[0])}


def _count_instances(shard: Shard, tagger: Tagger) -> Counter[tuple[tuple[int, ...], str]]:
    return Counter(
        (numbers, infix_of(pieces, start, end))
        for pieces in shard.texts()
        for start, end, numbers in instances(tagger, pieces)
    )
