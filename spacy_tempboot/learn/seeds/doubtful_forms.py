"""The matches of doubtful rules in raw text, each taken for right or wrong, and a judge trained on them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...patterns.matcher import Matcher
from ...patterns.rules import Rule
from ...patterns.tagger import Vetoes, without_overlap
from ...runs.shards import Corpus
from ...soft.examples import LabelledText
from ...soft.judge.training import fit_to_rules, rule_scorer
from ...soft.model import SoftModel
from ...soft.table import read
from ...text.pieces import Pieces
from ...text.spans import PieceSpan
from ..task import Model
from .classifier import likeness
from .sightings import SYMBOLS, Context

_OTHER_WORDS_STRIDE = 23
_MIN_SURE = 20


class _Match(NamedTuple):
    text: int
    start: int
    end: int
    rules: tuple[int, ...]


class Doubts:
    def __init__(self, corpus: Corpus, model: Model, trials: Sequence[Rule], min_likeness: float) -> None:
        """`model` gives the sure spans. The matches of the `trials` outside them are doubtful."""
        soft = replace(model.soft or SoftModel(), rules=model.rules)
        matcher = Matcher([rule.pattern for rule in trials], model.rules.corrected_classes())
        self._label = trials[0].label
        self._numbers = {rule.pattern: number for number, rule in enumerate(trials)}
        self._texts: list[tuple[Pieces, list[PieceSpan]]] = []
        self._matches: list[_Match] = []
        sure: list[Context] = []
        doubtful: list[Context] = []
        others: list[Context] = []
        for pieces in (pieces for shard in corpus.shards for pieces in shard.texts()):
            text, symbols = read(pieces, soft.tagger), [*map(SYMBOLS.__getitem__, ["", *pieces.spaced, ""])]
            # An `extend` rule would take in the preposition that a doubtful match still has beside it.
            spans = [
                s
                for s in soft.decode(text._replace(matches=text.matches._replace(edits=[])))
                if s.label == self._label
            ]
            covered = {place for span in spans for place in range(span.start, span.end)}
            against = Vetoes(text.matches.vetoes).against
            sure += (_context(symbols, span.start, span.end) for span in spans)
            hits = [
                hit
                for hit in matcher(pieces)
                if covered.isdisjoint(range(*hit[:2])) and not against(*hit[:2], self._label)
            ]
            for start, end, numbers in hits:
                self._matches.append(_Match(len(self._texts), start, end, numbers))
                doubtful.append(_context(symbols, start, end))
            first = 1 + len(self._texts) % _OTHER_WORDS_STRIDE
            places = range(first, len(pieces) - 1, _OTHER_WORDS_STRIDE)
            others += (_context(symbols, place, place + 1) for place in places if place not in covered)
            self._texts.append((pieces, spans))
        can_tell = doubtful and len(sure) >= _MIN_SURE
        self._likeness = likeness(sure, doubtful, others).tolist() if can_tell else [0.0] * len(doubtful)
        self._min_likeness = min_likeness

    def tally(self, rule: Rule) -> tuple[int, int]:
        """How many of a trial's matches look right, and how many it has."""
        number = self._numbers[rule.pattern]
        own = [chance for match, chance in zip(self._matches, self._likeness) if number in match.rules]
        return sum(chance >= self._min_likeness for chance in own), len(own)

    def judge(self, model: Model, maybes: Sequence[Rule]) -> SoftModel:
        """The model's soft patterns, taught to keep the sure spans and to judge the matches of `maybes`."""
        numbers = {self._numbers[rule.pattern] for rule in maybes}
        right: dict[int, list[PieceSpan]] = {}
        for match, chance in zip(self._matches, self._likeness):
            if chance >= self._min_likeness and numbers.intersection(match.rules):
                right.setdefault(match.text, []).append(
                    PieceSpan(match.start, match.end, self._label, "", chance)
                )
        examples = []
        for number, (pieces, spans) in enumerate(self._texts):
            longest_first = sorted(right.get(number, ()), key=lambda span: span.start - span.end)
            examples.append(
                LabelledText(pieces, [span[:3] for span in without_overlap([*spans, *longest_first])])
            )
        earlier = rule_scorer(model.soft, self._label)
        soft = fit_to_rules(model.rules, examples, self._label, start=model.soft, folds=0)
        # These labels are no reason to overrule a rule that was firm.
        judged = frozenset(rule.id for rule in maybes).union(earlier.judged if earlier else ())
        judge = rule_scorer(soft, self._label)
        assert judge is not None
        return soft.with_scorer(replace(judge, judged=judged))


def _context(symbols: list[str], start: int, end: int) -> Context:
    """`symbols` has one more break at each end than the text has."""
    return symbols[start - 1], symbols[start], symbols[end + 1], symbols[end + 2]
