"""Grouping the seeds' own words into classes."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, permutations
from os.path import commonprefix

import numpy as np

from ...patterns.elements import Form
from ...registry import part
from ..loop import State
from .evidence import Evidence
from .kinds import NUMBER, WordKinds
from .paths import NUMERAL
from .word_classes import WordClasses

_RARE = 20
_TELLING_STEM = 5
"""Seed words that share so long a stem are taken for forms of one word."""
_MOST_WORDS = 400
"""Grouping takes cubic time, so of more seed words only the most frequent are grouped."""
_COMPLETED = ("month", "weekday", "unit", "today", "ordinal-word", NUMBER)
_NUMBERS = (str(NUMERAL), "<count>", "<ordinal>", "<fraction>")


@part("ClusterSeedWords.v1")
@dataclass
class ClusterSeedWords:
    """Merges the two closest groups of seed words until none are close, and finds the anchors among them."""

    min_similarity: float
    swap_bonus: float
    """Added for groups that stand in the same place of two seeds that are otherwise equal."""
    rare_similarity: float
    """Assumed between words that the corpus says little about."""
    stem_bonus: float
    """Added for words that differ only in their last letters."""
    cldr: bool = True
    """Whether the words of one kind in CLDR are grouped, and joined by the others of that kind."""

    def __call__(self, state: State) -> None:
        classes, evidence = state.progress(WordClasses), state.derived(Evidence)
        if classes.seeded or not evidence.paths:
            return
        paths = list(dict.fromkeys(tuple(map(str, path)) for path in evidence.paths.values()))
        elements = {element for path in evidence.paths.values() for element in path}
        words = sorted(
            str(e) for e in elements if e == NUMERAL or isinstance(e, Form) and e.form[0].isalpha()
        )
        words = [word for word in words if word not in evidence.written_words]
        words.sort(key=lambda word: -evidence.in_seeds[word])
        kinds = state.derived(WordKinds)
        for group in self._groups(words[:_MOST_WORDS], paths, evidence, kinds):
            head = max(group, key=lambda word: (word == str(NUMERAL), evidence.in_seeds[word]))
            name, kind = f"like-{head.strip('<>')}", kinds.of_group(group)
            classes.seeded[name] = group
            if self.cldr and kind in _COMPLETED:
                classes.grown[name] = [
                    w for w in kinds.words(kind) if w not in words and w not in evidence.written_words
                ]
        classes.anchors.extend(_anchors(paths, classes.seeded.values(), evidence))

    def _groups(
        self, words: list[str], paths: list[tuple[str, ...]], evidence: Evidence, kinds: WordKinds
    ) -> list[list[str]]:
        similarity = evidence.similarity
        scores = np.zeros((len(words), len(words)))
        seen = [number for number, word in enumerate(words) if word in similarity.row]
        for number in seen:
            scores[number, seen] = similarity.to_all([words[number]])[
                0, [similarity.row[words[n]] for n in seen]
            ]
        # Too few contexts are no sign that a word is unlike the others.
        rare = [n for n, word in enumerate(words) if evidence.vocabulary.counts.get(word, 0) < _RARE]
        among_rare = np.ix_(rare, rare)
        scores[among_rare] = np.maximum(scores[among_rare], self.rare_similarity)
        for a, b in combinations(range(len(words)), 2):
            if _share_a_stem(words[a], words[b]):
                is_long = len(commonprefix([words[a], words[b]])) >= _TELLING_STEM
                scores[[a, b], [b, a]] += self.min_similarity if is_long else self.stem_bonus
            kind = kinds.kind_of.get(words[a])
            if self.cldr and kind in _COMPLETED and kind == kinds.kind_of.get(words[b]):
                scores[[a, b], [b, a]] = 1

        # A group is known by the number of its first word. Halfway between the mean and the best link
        # joins a rare word to a large class, without chaining unrelated ones.
        groups = {number: [number] for number in range(len(words))}
        sums, best, sizes = scores.copy(), scores.copy(), np.ones(len(words))
        allowed = np.ones(scores.shape, bool)
        while len(groups) > 1:
            closeness = (sums / np.outer(sizes, sizes) + best) / 2
            group_of = {words[member]: first for first, members in groups.items() for member in members}
            for a, b in _swapped(paths, group_of):
                closeness[a, b] += self.swap_bonus
            firsts = list(groups)
            among = np.triu((closeness * allowed)[np.ix_(firsts, firsts)], 1)
            if among.max() < self.min_similarity:
                break
            a, b = (firsts[index] for index in np.unravel_index(among.argmax(), among.shape))
            if not kinds.may_merge(*([words[member] for member in groups[each]] for each in (a, b))):
                allowed[a, b] = False
                continue
            groups[a] += groups.pop(b)
            sizes[a] += sizes[b]
            sums[a] = sums[:, a] = sums[a] + sums[b]
            best[a] = best[:, a] = np.maximum(best[a], best[b])
        return [[words[member] for member in members] for members in groups.values()]


def _share_a_stem(a: str, b: str) -> bool:
    shared = len(commonprefix([a, b]))
    return shared >= max(3, max(len(a), len(b)) - 2, min(len(a), len(b)) - 1)


def _swapped(paths: list[tuple[str, ...]], group_of: dict[str, int]) -> set[tuple[int, int]]:
    fillers: dict[tuple[tuple[int | str, ...], ...], set[int]] = defaultdict(set)
    for path in paths:
        grouped = tuple(group_of.get(symbol, symbol) for symbol in path)
        for place, filler in enumerate(grouped):
            if isinstance(filler, int) and len(path) > 1:
                fillers[grouped[:place], grouped[place + 1 :]].add(filler)
    return {(a, b) for groups in fillers.values() for a, b in permutations(groups, 2)}


def _anchors(paths: list[tuple[str, ...]], groups: Iterable[list[str]], evidence: Evidence) -> list[str]:
    """A symbol of each group that is the most telling part of most seeds that it is in."""
    group_of = {symbol: tuple(group) for group in groups for symbol in group}
    grouped = [list(dict.fromkeys(group_of.get(symbol, (symbol,)) for symbol in path)) for path in paths]
    seeds_with = Counter(group for path in grouped for group in path)

    def telling(group: tuple[str, ...]) -> float:
        if any(symbol in _NUMBERS for symbol in group) or not (group[0][0].isalpha() or group[0][0] == "<"):
            return -1.0
        if group[0][0] == "<" and group[0] not in evidence.vocabulary.counts:
            # A written class, which was written because it tells.
            return seeds_with[group] ** 0.5
        everywhere = sum(
            evidence.vocabulary.counts.get(symbol, evidence.in_seeds[symbol]) for symbol in group
        )
        return (
            seeds_with[group] ** 0.5 * sum(evidence.in_seeds[symbol] for symbol in group) / (1 + everywhere)
        )

    leads = Counter(max(path, key=telling) for path in grouped)
    return [group[0] for group, n in leads.items() if 2 * n >= seeds_with[group] and telling(group) >= 0]
