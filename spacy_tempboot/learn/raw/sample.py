"""The part of the corpus that the checks read, so that their time does not follow its size."""

from dataclasses import replace
from functools import cached_property
from itertools import compress, count

from ...runs.shards import Corpus, Shard
from ..loop import State
from ..sampling import spread_shards
from ..seeds.sightings import SYMBOLS, Context, Sighting, Sightings, observe
from ..seeds.similarity import Similarity
from ..seeds.vocabulary import Vocabulary

_MOST_WORDS = 1_000_000
_CONTEXTS_PER_SHARD = 100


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

    def uses(self, words: frozenset[str]) -> dict[str, Sighting]:
        """Where those of the words occur that do."""
        found: dict[str, Sighting] = {}
        for more in self.corpus.map(_uses_in_shard, words, description="Trying word forms"):
            for word, (seen, contexts) in more.items():
                sighting = found.setdefault(word, Sighting())
                sighting.count += seen
                sighting.contexts += contexts
        return found


def _uses_in_shard(shard: Shard, words: frozenset[str]) -> dict[str, tuple[int, list[Context]]]:
    found: dict[str, list[Context]] = {}
    for pieces in shard.texts():
        symbols = list(map(SYMBOLS.__getitem__, ["", *pieces.spaced, ""]))
        for at in compress(count(), map(words.__contains__, symbols)):
            found.setdefault(symbols[at], []).append(
                (symbols[at - 2], symbols[at - 1], symbols[at + 1], symbols[at + 2])
            )
    return {word: (len(seen), seen[:: -(-len(seen) // _CONTEXTS_PER_SHARD)]) for word, seen in found.items()}
