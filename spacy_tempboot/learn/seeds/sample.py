"""The part of the corpus that the checks read, so that their time does not follow its size."""

from dataclasses import replace
from functools import cached_property

from ...runs.shards import Corpus
from ..loop import State
from ..sampling import spread_shards
from .contexts import ContextModel
from .sightings import Sightings, observe
from .similarity import Similarity
from .vocabulary import Vocabulary

_MOST_WORDS = 1_000_000


def sampled(corpus: Corpus, words: int) -> Corpus:
    return replace(corpus, shards=tuple(spread_shards(corpus, words)))


class Sample:
    def __init__(self, state: State) -> None:
        self._rules, self._vocab = state.rules, state.task.nlp.vocab
        self.corpus = sampled(state.task.corpus, _MOST_WORDS)
        self.vocabulary = Vocabulary.of(self.corpus)

    @cached_property
    def similarity(self) -> Similarity:
        return Similarity(self.corpus, self.vocabulary, self._vocab)

    @cached_property
    def sightings(self) -> Sightings:
        """What the rules matched before the checks."""
        return observe(self.corpus, self._rules, frozenset(), "Reading the spans' contexts")

    @cached_property
    def contexts(self) -> ContextModel:
        seen = {expression: each for found in self.sightings.values() for expression, each in found.items()}
        return ContextModel(seen, self.vocabulary)
