"""From tagged texts to GRID's rules."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ...patterns.elements import Classes, Phrase
from ...patterns.rules import TAG, Rule, RuleSet
from ...patterns.tagger import Tagger
from ...registry import part
from ...soft.examples import LabelledText, nearest_mention
from ...soft.matched import read
from ...soft.phrases.choosing import phrase_source
from ...soft.table import Table, hash_names, numbered, rows_of
from ...soft.training import MIN_PLACES
from .covering import Covering, Instances, Quality, Rows, laplacian
from .slots import RUN_CLASSES, Feature, GridSource, Slots, feature_name, names_a_word, pattern_of


class _Instance(NamedTuple):
    start: int
    end: int
    label: str
    features: list[Feature]
    wildcards: dict[int, Phrase]


class _Text(NamedTuple):
    example: LabelledText
    is_seed: bool
    table: Table
    tagged: list[_Instance]
    words: np.ndarray
    """For each piece, a number for its word."""

    def answer(self, start: Any, end: Any, label: str) -> Any:
        """Like `example.answer`, but a number, and for arrays too. A filler ends in its head word."""
        return self.words[end - 1] if label in self.example.fillers else start * len(self.words) + end


class _Proposal(NamedTuple):
    rule: Rule
    shifted: Rule
    error: float
    needed: bool


@part("Grid.v1")
@dataclass
class Grid:
    quality: Quality
    window: int = 4
    top_features: int = 30
    automatic_weight: float = 0.7
    max_laplacian: float = 0.2
    cover_seeds: bool = True
    """Keep the rules that seed instances need, however high their Laplacian."""
    shift: bool = False
    significance: float = 0.7

    def __call__(
        self,
        seeds: Sequence[LabelledText],
        automatic: Sequence[LabelledText],
        labels: Sequence[str],
        classes: Classes,
    ) -> RuleSet:
        """Rules for the labels, the best first, with just the classes that they use."""
        source = phrase_source(seeds, classes, GridSource, self.window)
        nothing = Tagger(RuleSet())
        texts = [
            self._text(source, source.table(read(example.pieces, nothing), remember=True), example, is_seed)
            for examples, is_seed in ((seeds, True), (automatic, False))
            for example in examples
        ]
        proposed = [each for label in labels for each in self._propose(texts, label)]
        rule_set = RuleSet((), {**RUN_CLASSES, **classes})
        rule_set = rule_set.with_rules(self._pruned(sorted(proposed, key=lambda p: p.error), rule_set, texts))
        used = rule_set.classes_in_use()
        return replace(rule_set, classes={k: v for k, v in rule_set.classes.items() if k in used})

    def _propose(self, texts: Sequence[_Text], label: str) -> Iterator[_Proposal]:
        wildcards = [each.wildcards for text in texts for each in text.tagged if each.label == label]
        if not wildcards:
            return
        features, instances = self._instances(texts, label)
        covering = Covering(instances, self.quality, self.top_features, self.significance)
        for cover in covering.covers(self._keeps):
            slots = dict(features[number] for number in cover.features)
            free = [wildcards[row] for row in cover.instances]
            plain, shifted = (Rule(pattern_of(slots, free, s), TAG, label) for s in (False, self.shift))
            yield _Proposal(plain, shifted, cover.laplacian, cover.needed)

    def _keeps(self, wrong: float, right: float, needed: bool) -> bool:
        return bool(laplacian(wrong, right) <= self.max_laplacian) or (
            needed and self.cover_seeds and right > wrong
        )

    def _text(self, source: GridSource, table: Table, example: LabelledText, is_seed: bool) -> _Text:
        extents = set(table.extents)
        spans = []
        for start, end, label in example.spans:
            if label in example.fillers:
                if nearest := nearest_mention(example, extents, start, end, label):
                    # A name and the chunk that it heads give the same answer.
                    spans += [(*extent, label) for extent in table.extents if extent[1] == nearest[1]]
            elif example.pieces.can_span(start, end):
                spans.append((start, end, label))
        words = numbered(piece.lower for piece in example.pieces.all())
        if not spans:
            return _Text(example, is_seed, table, [], words)
        slots = Slots(source.layout(example.pieces), self.window)
        tagged = [
            _Instance(*s, slots.features(*s[:2]), slots.wildcards(*s[:2])) for s in dict.fromkeys(spans)
        ]
        return _Text(example, is_seed, table, tagged, words)

    def _instances(self, texts: Sequence[_Text], label: str) -> tuple[list[Feature], Instances]:
        """The global distribution of Figure 4. A word must occur in several texts to enter a rule."""
        tagged = [(text, each) for text in texts for each in text.tagged if each.label == label]
        spread = Counter(
            feature
            for text in texts
            for feature in dict.fromkeys(
                f for each in text.tagged if each.label == label for f in each.features
            )
        )
        features = [f for f, count in spread.items() if count >= MIN_PLACES or not names_a_word(f)]
        # Of features that do equally well, the nearer and then the shorter is chosen.
        features.sort(key=lambda feature: (abs(feature[0]), len(feature[1]), feature_name(feature)))
        columns = {feature: number for number, feature in enumerate(features)}
        rows = [[columns[feature] for feature in each.features if feature in columns] for _, each in tagged]
        matrix = _matrix(
            np.fromiter(chain(*rows), int), np.array([len(row) for row in rows], int), len(features)
        )
        answers = numbered((text.example, text.answer(*each[:3])) for text, each in tagged)
        is_seed = np.array([text.is_seed for text, _ in tagged], bool)
        weights = np.zeros(len(answers))
        weights[answers] = np.where(is_seed, 1.0, self.automatic_weight)
        slots = np.array([slot for slot, _ in features], int)
        positives = Rows(matrix, answers, weights)
        return features, Instances(positives, is_seed, _negatives(texts, label, features), slots)

    def _pruned(self, proposed: list[_Proposal], rule_set: RuleSet, texts: Sequence[_Text]) -> list[Rule]:
        """Judge each rule by the spans that it adds when all of them run, be those candidates or not."""
        tagger = Tagger(rule_set.with_rules([p.rule for p in proposed] + [p.shifted for p in proposed]))
        right: defaultdict[str, float] = defaultdict(float)
        wrong: defaultdict[str, float] = defaultdict(float)
        for example, is_seed, *_ in texts:
            wanted = {(example.answer(*span), span[2]) for span in example.spans}
            ignored = {at for extent in example.ignore for at in range(*extent)}
            ignored -= {end - 1 for _, end, _ in example.spans}
            spans = (span for span in tagger(example.pieces) if span.end - 1 not in ignored)
            for rule_id, *answer in {(s.rule, example.answer(*s[:3]), s.label) for s in spans}:
                if tuple(answer) in wanted:
                    right[rule_id] += 1 if is_seed else self.automatic_weight
                else:
                    wrong[rule_id] += 1
        rules = []
        for rule, shifted, _, needed in proposed:
            hits, errors = right[rule.id], wrong[rule.id]
            if self._keeps(errors, hits, needed):
                if shifted != rule and right[shifted.id] > wrong[shifted.id]:
                    rule, hits, errors = shifted, hits + right[shifted.id], errors + wrong[shifted.id]
                precision = round(1 - float(laplacian(errors, hits)), 3)
                rules.append(rule.with_stats(count=round(hits + errors), precision=precision))
        return sorted(rules, key=lambda rule: -float(rule.stats["precision"]))


def _negatives(texts: Sequence[_Text], label: str, features: list[Feature]) -> Rows:
    """The candidates whose answer nobody gave the label."""
    hashes = hash_names(map(feature_name, features))
    order = np.argsort(hashes)
    known, column_of_row = hashes[order], np.append(-1, order)
    columns, lengths, answers = ([np.zeros(0, int)] for _ in range(3))
    count = 0
    for text in (text for text in texts if text.table.extents):
        table, (starts, ends) = text.table, np.array(text.table.extents).T
        given = text.answer(starts, ends, label)
        excluded = [text.answer(*span[:3]) for span in text.tagged if span.label == label]
        ignored = [end for first, last in text.example.ignore for end in range(first + 1, last + 1)]
        negative = ~np.isin(given, excluded) & ~np.isin(ends, ignored)
        found = column_of_row[rows_of(table.hashes, known)][table.codes]
        kept = (found >= 0) & np.repeat(negative, table.lengths)
        columns.append(found[kept])
        lengths.append(np.add.reduceat(kept, np.cumsum(table.lengths) - table.lengths, dtype=int)[negative])
        distinct, numbers = np.unique(given[negative], return_inverse=True)
        answers.append(count + numbers)
        count += len(distinct)
    matrix = _matrix(np.concatenate(columns), np.concatenate(lengths), len(features))
    return Rows(matrix, np.concatenate(answers), np.ones(count))


def _matrix(columns: np.ndarray, lengths: np.ndarray, width: int) -> csr_array:
    starts = np.append(0, np.cumsum(lengths)).astype(np.int32)
    return csr_array((np.ones(len(columns), bool), columns.astype(np.int32), starts), (len(lengths), width))
