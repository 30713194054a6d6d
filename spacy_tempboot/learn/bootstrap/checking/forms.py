"""Inflected and misspelt forms of known words, which inherit their meanings."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ....lang.locale import ENGLISH
from ....patterns.rules import RuleSet
from ....registry import part
from ...loop import State
from ...meanings.english import sense_of
from ...stems import ending_length, stem_length
from ..induce.sightings import Sighting, expression_of, observe
from .known_words import KnownWords, with_forms
from .lookalikes import COMMON_ENDING, RARE_ENDING, VERY_COMMON_ENDING, Lookalike, lookalikes
from .sample import Sample

_MIN_BASES = 3


class _Usage(NamedTuple):
    count: int  # type: ignore[assignment]
    combined: int
    """Its uses in a match with a number or another time word."""
    is_standalone: bool
    fit: float


@part("LearnWordForms.v1")
@dataclass
class LearnWordForms:
    """Tries the words that are spelt like a known one, and keeps those that are also used like one."""

    rounds: int = 2
    """A form can be the base of another."""
    min_combined: float = 0.3
    """The share of a word's uses that are beside a number or another time word, if that is its evidence."""
    min_fit: float = 0.3
    """For a word that stands alone, if its context is its evidence."""

    def __call__(self, state: State) -> None:
        if not state.task.corpus.shards:
            return
        sample, is_english = state.derived(Sample), state.task.locale.code == ENGLISH
        barred = {symbol for negative in state.task.negatives for symbol in expression_of(negative)}
        learned: dict[str, str] = {}
        for _ in range(self.rounds):
            known = KnownWords(state.rules, (*state.task.seeds, *learned))
            candidates = {
                word: like
                for word, like in lookalikes(known, sample.vocabulary.counts)
                if word not in barred and word not in learned and not (is_english and sense_of(word))
            }
            trial = with_forms(
                state.rules, {word: like.known for word, like in candidates.items()}, is_english
            )
            if not candidates or not (
                forms := self._forms(candidates, _usages(trial, candidates, known, sample), learned)
            ):
                break
            state.rules = with_forms(state.rules, forms, is_english)
            learned |= forms
        state.figures["new word forms"] = len(learned)

    def _forms(
        self, candidates: Mapping[str, Lookalike], usages: Mapping[str, _Usage], learned: Mapping[str, str]
    ) -> dict[str, str]:
        shown = {
            word: like.known for word, like in candidates.items() if self._is_shown(word, like, usages[word])
        }
        likely = {
            word: like.known for word, like in candidates.items() if self._is_likely(like, usages[word])
        }
        # "marching" has a common ending, but not one that time words take.
        endings = {_ending(*pair) for pair in {**learned, **shown}.items()}
        bases = Counter(_ending(*pair) for pair in likely.items())
        endings.update(ending for ending, count in bases.items() if count >= _MIN_BASES)
        return shown | {word: known for word, known in likely.items() if _ending(word, known) in endings}

    def _is_shown(self, word: str, candidate: Lookalike, usage: _Usage) -> bool:
        """Whether its own uses show it to be a form of the known word."""
        known, stem, regularity = candidate
        share = usage.combined / usage.count if usage.combined > 1 else 0
        fits = usage.is_standalone and usage.fit >= 2 * self.min_fit
        if not stem:
            return share >= 0.5 or fits
        if stem < 4:
            # So short a stem starts many unrelated words.
            return word.startswith(known) and regularity >= VERY_COMMON_ENDING and share >= 0.5
        if share >= self.min_combined and regularity >= RARE_ENDING:
            return True
        if ending_length(word, known) <= 3 and (
            share >= 0.5 or (fits and stem >= 7 and word.startswith(known))
        ):
            return True
        return (
            not usage.is_standalone
            and regularity >= VERY_COMMON_ENDING
            and usage.combined >= 0.1 * usage.count
        )

    def _is_likely(self, candidate: Lookalike, usage: _Usage) -> bool:
        """The longer the stem and the commoner the ending, the less the context of a lone word has to show."""
        _, stem, regularity = candidate
        if not usage.is_standalone or stem < 4:
            return False
        if regularity >= COMMON_ENDING:
            return usage.fit >= (-0.7 if stem >= 7 else -0.2 if stem == 6 else self.min_fit)
        return regularity >= RARE_ENDING and stem >= 6 and usage.fit >= self.min_fit


def _ending(word: str, known: str) -> str:
    return word[stem_length(word, known) :]


def _usages(
    trial: RuleSet,
    candidates: Mapping[str, Lookalike],
    known: KnownWords,
    sample: Sample,
) -> dict[str, _Usage]:
    combined: Counter[str] = Counter()
    seen: dict[str, list[Sighting]] = defaultdict(list)
    standalone = set()
    for found in observe(sample.corpus, trial, frozenset(), "Trying word forms").values():
        for expression, sighting in found.items():
            telling = [s for s in expression if s[0] == "<" or s in known.time_words or s in candidates]
            for word in candidates.keys() & expression:
                seen[word].append(sighting)
                if len(telling) > 1:
                    combined[word] += sighting.count
                else:
                    standalone.add(word)
    counts = sample.vocabulary.counts
    return {
        word: _Usage(
            counts[word], combined[word], word in standalone, sample.contexts.fit(seen[word], prior_count=1)
        )
        for word in candidates
    }
