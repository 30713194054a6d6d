"""What is measured once in a run and used by every iteration."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from ... import artifact
from ...patterns.elements import Class, Form, Pattern, Phrase, walk
from ...patterns.rules import MAYBE, TAG, Rule, RuleSet
from ...patterns.syntax import parse_members
from ..loop import Progress, Record, State
from .contexts import ContextModel
from .paths import plain_path
from .seeds import SeedPaths
from .sightings import Expression, Sighting, expression_of, observe
from .similarity import Similarity
from .vocabulary import Vocabulary


@dataclass
class FirstRules(Progress):
    record: Record | None = None

    def setdefault(self, rules: RuleSet) -> RuleSet:
        if self.record:
            return artifact.rules_from_record(self.record)
        self.record = artifact.rules_to_record(rules)
        return rules


class Evidence:
    def __init__(self, state: State) -> None:
        self._task = task = state.task
        self.first: RuleSet = state.progress(FirstRules).setdefault(state.rules)
        """The rules of iteration 0, which the corpus had no part in."""
        self.paths: dict[str, Phrase] = {
            seed: parse_members(path)[0] for seed, path in state.progress(SeedPaths).paths.items()
        }
        """The seeds that the starting model did not know, each with its path."""
        self.seeds: set[Expression] = set(map(expression_of, task.seeds))
        self.vocabulary = Vocabulary.of(task.corpus)
        rules = RuleSet().with_rules(Rule(Pattern(plain_path(seed))) for seed in task.seeds)
        self.seen: dict[Expression, Sighting] = {
            expression: sighting
            for found in observe(task.corpus, rules, frozenset(), "Finding the seeds").values()
            for expression, sighting in found.items()
        }
        """Where the seeds occur."""
        self.contexts = ContextModel(self.seen, self.vocabulary)

    @cached_property
    def similarity(self) -> Similarity:
        return Similarity(self._task.corpus, self.vocabulary, self._task.nlp.vocab)

    @cached_property
    def written_words(self) -> set[str]:
        """The words and classes that the starting model names. It already knows what they do."""
        own = set(self.paths.values())
        tags = (rule.pattern.infix for rule in self.first.rules if rule.action in (TAG, MAYBE))
        phrases = [infix for infix in tags if infix not in own]
        phrases += [member for members in self.first.classes.values() for member in members]
        return {
            str(element)
            for phrase in phrases
            for element in walk(phrase)
            if isinstance(element, Form | Class)
        }

    @cached_property
    def in_seeds(self) -> Counter[str]:
        """How often each symbol occurs as a part of a seed."""
        return symbol_counts(self.seen)


def symbol_counts(sightings: dict[Expression, Sighting]) -> Counter[str]:
    counts: Counter[str] = Counter()
    for expression, sighting in sightings.items():
        for symbol in expression:
            counts[symbol] += sighting.count
    return counts
