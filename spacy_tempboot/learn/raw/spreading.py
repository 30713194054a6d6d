"""Spreading a negative such as "1000 mmol/l" to the words that the corpus uses like its own."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...patterns.elements import Class, Form, Pattern
from ...patterns.rules import VETO, Rule, merge_classes
from ...patterns.tagger import Tagger
from ...registry import part
from ...runs.shards import Shard
from ...text.pieces import split_phrase
from ..loop import State
from ..seed_check import SeedCheck
from ..seeds.paths import NUMERAL
from ..seeds.sightings import SYMBOLS
from .known_words import KnownWords
from .sample import Sample

Beside = tuple[str, bool]
"""A word next to a number, and whether it follows the number."""


@part("SpreadNegatives.v1")
@dataclass
class SpreadNegatives:
    """Vetoes a number beside any word that is like the one in a negative, and mostly stands by numbers."""

    min_similarity: float = 0.1
    min_share: float = 0.5
    """Of the word's uses, those beside a number that is in no span."""
    max_tagged: float = 0.2
    """Of its uses beside a number, those where the number is in a span."""

    def __call__(self, state: State) -> None:
        task = state.task
        given = {beside: negative for negative in task.negatives for beside in _beside_numbers(negative)}
        if not given or not task.corpus.shards:
            return
        sample, known = state.derived(Sample), KnownWords(state.rules, task.seeds)
        similarity = sample.similarity
        plain: Counter[Beside] = Counter()
        tagged: Counter[Beside] = Counter()
        for more_plain, more_tagged in sample.corpus.map(
            _count_shard, Tagger(state.rules), description="Spreading negatives"
        ):
            plain += more_plain
            tagged += more_tagged

        def is_alike(word: str, follows: bool) -> bool:
            count = plain[word, follows]
            is_free = word not in known.time_words and word not in known.function_words
            return (
                is_free
                and count >= self.min_share * sample.vocabulary.counts[word]
                and tagged[word, follows] <= self.max_tagged * count
            )

        vetoes, classes = [], {}
        for (word, follows), negative in given.items():
            if word in similarity.row and word not in known.time_words:
                rows = np.flatnonzero(similarity.to_all([word])[0] >= self.min_similarity)
                if alike := [
                    w for w in map(similarity.words.__getitem__, rows) if w != word and is_alike(w, follows)
                ]:
                    name = f"{'after' if follows else 'before'}-number-like-{word}"
                    classes[name] = tuple((Form(each),) for each in (word, *alike))
                    side = (Class(name),)
                    pattern = Pattern((NUMERAL,), postfix=side) if follows else Pattern((NUMERAL,), side)
                    vetoes.append(Rule(pattern, VETO, task.label, {"negative": negative}))
        rules = replace(
            state.rules.with_rules([*vetoes, *state.rules.rules]),
            classes=merge_classes(state.rules.classes, classes),
        )
        harmful = SeedCheck(task.seeds, task.label).contradicting(rules).intersection(vetoes)
        state.rules = rules.with_rules(rule for rule in rules.rules if rule not in harmful)


def _beside_numbers(negative: str) -> Iterator[Beside]:
    pieces = split_phrase(negative)
    for left, right in zip(pieces, pieces[1:]):
        if "numeral" in left.shapes and "word" in right.shapes:
            yield right.form, True
        elif "word" in left.shapes and "numeral" in right.shapes and right is pieces[-1]:
            yield left.form, False


def _count_shard(shard: Shard, tagger: Tagger) -> tuple[Counter[Beside], Counter[Beside]]:
    """The words beside numbers that are in no span, and those beside numbers that are in one."""
    counts: tuple[Counter[Beside], Counter[Beside]] = Counter(), Counter()
    for pieces in shard.texts():
        covered = {place for span in tagger(pieces) for place in range(span.start, span.end)}
        for place, piece in enumerate(pieces.all()):
            if "numeral" in piece.shapes:
                for step in (-1, 1):
                    if (word := SYMBOLS[pieces.spaced[place + step]])[0].isalpha():
                        counts[place in covered][word, step > 0] += 1
    return counts
