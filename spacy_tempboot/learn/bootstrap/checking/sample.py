"""The part of the corpus that the checks read, so that their time does not follow its size."""

from dataclasses import replace

from ....patterns.rules import RuleSet
from ....runs.shards import Corpus
from ...loop import State
from ...sampling import spread_shards
from ..induce.contexts import ContextModel
from ..induce.sightings import observe
from ..induce.vocabulary import Vocabulary

_MOST_WORDS = 1_500_000


def sampled(corpus: Corpus, words: int = _MOST_WORDS) -> Corpus:
    return replace(corpus, shards=tuple(spread_shards(corpus, words)))


class Sample:
    def __init__(self, state: State) -> None:
        self.corpus = sampled(state.task.corpus)
        self.vocabulary = Vocabulary.of(self.corpus)

    def contexts(self, rules: RuleSet) -> ContextModel:
        """A model of the words beside the spans of these rules."""
        found = observe(self.corpus, rules, frozenset(), "Reading the spans' contexts")
        return ContextModel({e: seen for each in found.values() for e, seen in each.items()}, self.vocabulary)
