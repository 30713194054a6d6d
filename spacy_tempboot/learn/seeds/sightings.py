"""The pass that every step learns from: what the rules match in the corpus, and between which words."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...patterns.rules import RuleSet
from ...patterns.tagger import Tagger, choose, surviving
from ...runs.shards import Corpus, Shard
from ...text.cache import Memo
from ...text.pieces import PIECES, split_phrase
from .paths import number_or_form

_CONTEXTS_PER_EXPRESSION = 1500
_LEAST_PER_SHARD = 3

Expression = tuple[str, ...]
"""A match as symbols: the form of each word, and the class of each number."""
Context = tuple[str, str, str, str]
"""The two symbols before a match and the two after it, in text order."""


def _symbol(spaced: str) -> str:
    piece = PIECES[spaced]
    if not piece.text:
        return "<break>"
    return sys.intern(piece.form if piece.form.isalpha() else str(number_or_form(piece)))


SYMBOLS: Memo[str, str] = Memo(_symbol)
"""The symbol of each entry of `Pieces.spaced`. It is the syntax of an element that matches the piece."""


def expression_of(phrase: str) -> Expression:
    return tuple(SYMBOLS[piece.text] for piece in split_phrase(phrase))


@dataclass(slots=True)
class Sighting:
    count: int = 0
    contexts: list[Context] = field(default_factory=list)
    """An even sample, so that memory does not follow the size of the corpus."""

    def weighted(self) -> Iterable[tuple[Context, float]]:
        weight = self.count / len(self.contexts)
        return ((context, weight) for context in self.contexts)


Sightings = dict[str, dict[Expression, Sighting]]
"""By the id of the rule that matched."""


def observe(corpus: Corpus, rules: RuleSet, probes: frozenset[str], description: str) -> Sightings:
    """The chosen matches of the `tag` rules, and every match of the `maybe` rules whose ids are `probes`."""
    quota = max(_CONTEXTS_PER_EXPRESSION // len(corpus.shards), _LEAST_PER_SHARD)
    merged: Sightings = {}
    for found in corpus.map(_observe_shard, Tagger(rules), probes, quota, description=description):
        for (rule_id, expression), (count, contexts) in found.items():
            sighting = merged.setdefault(rule_id, {}).setdefault(expression, Sighting())
            sighting.count += count
            sighting.contexts += (tuple(map(sys.intern, context)) for context in contexts)  # type: ignore[misc]
    return merged


def _observe_shard(
    shard: Shard, tagger: Tagger, probes: frozenset[str], quota: int
) -> dict[tuple[str, Expression], tuple[int, list[Expression]]]:
    found: dict[tuple[str, Expression], list[Expression]] = {}
    for pieces in shard.texts():
        matches = tagger.match(pieces)
        spaced = ["", *pieces.spaced, ""]
        probed = [match for match in matches.maybes if match.rule.id in probes]
        for start, end, rule, _ in choose(surviving(matches.tags, matches.vetoes)) + probed:
            symbols = tuple(map(SYMBOLS.__getitem__, spaced[start - 1 : end + 3]))
            found.setdefault((rule.id, symbols[2:-2]), []).append(symbols[:2] + symbols[-2:])
    return {key: (len(seen), seen[:: -(-len(seen) // quota)]) for key, seen in found.items()}
