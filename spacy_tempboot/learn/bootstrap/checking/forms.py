"""Inflected and misspelt forms of known words, which inherit their meanings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ....lang.knowledge import english_forms
from ....lang.locale import ENGLISH
from ....patterns.elements import Form, walk
from ....patterns.rules import RuleSet
from ....registry import part
from ...loop import State
from ...meanings.english import sense_of
from ...stems import ending_length, stem_length
from ..induce.sightings import Sighting, expression_of, observe
from .known_words import KnownWords, with_forms
from .lookalikes import COMMON_ENDING, RARE_ENDING, VERY_COMMON_ENDING, Lookalike, lookalikes
from .sample import Sample

_MIN_SUPPORT = 3
_SHORT_STEM, _LONG_STEM = 4, 5


class _Usage(NamedTuple):
    count: int  # type: ignore[assignment]
    combined: int
    """Its uses in a match with a number or another time word."""
    is_standalone: bool
    fit: float

    @property
    def share(self) -> float:
        return self.combined / self.count if self.combined > 1 else 0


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
                if word not in barred
                and word not in learned
                and not (is_english and is_other_english(word, like))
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
        def those(test: Callable[[str, Lookalike, _Usage], bool]) -> dict[str, str]:
            return {word: like.known for word, like in candidates.items() if test(word, like, usages[word])}

        sure, combining, likely = those(self._is_sure), those(self._combines), those(self._is_likely)
        # "marching" has a common ending, but not one that time words take. A lone word shows less than
        # one beside a number.
        support = Counter(_ending(*pair) for pair in [*learned.items(), *(sure | combining).items()] * 2)
        support.update(_ending(*pair) for pair in likely.items() if pair[0] not in sure | combining)
        attested = {
            w: known
            for w, known in (combining | likely).items()
            if support[_ending(w, known)] >= _MIN_SUPPORT
        }
        return sure | attested

    def _is_sure(self, word: str, candidate: Lookalike, usage: _Usage) -> bool:
        """A slip, or the known word with a short ending, that is clearly used as the known word is."""
        fits = usage.is_standalone and usage.fit >= 2 * self.min_fit
        if not candidate.stem:
            return usage.share >= 0.5 or fits
        least = COMMON_ENDING if candidate.stem >= _LONG_STEM else VERY_COMMON_ENDING
        if not usage.is_standalone and candidate.stem >= _SHORT_STEM and candidate.regularity >= least:
            # It will only count beside a number or a time word, where little else is spelt like it.
            return True
        is_close = word.startswith(candidate.known) and ending_length(word, candidate.known) <= 2
        return is_close and ((candidate.stem >= 4 and usage.share >= 0.5) or (candidate.stem >= 7 and fits))

    def _combines(self, word: str, candidate: Lookalike, usage: _Usage) -> bool:
        known, stem, regularity = candidate
        if stem < 4:
            # So short a stem starts many unrelated words.
            return word.startswith(known) and regularity >= VERY_COMMON_ENDING and usage.share >= 0.5
        if usage.share >= (self.min_combined if regularity >= RARE_ENDING else 0.5):
            return True
        return (
            not usage.is_standalone
            and regularity >= VERY_COMMON_ENDING
            and usage.combined >= 0.1 * usage.count
        )

    def _is_likely(self, word: str, candidate: Lookalike, usage: _Usage) -> bool:
        """The longer the stem and the commoner the ending, the less a lone word's context has to show."""
        _, stem, regularity = candidate
        if not usage.is_standalone or stem < 4:
            return False
        if regularity >= COMMON_ENDING:
            return usage.fit >= (-0.7 if stem >= 6 else self.min_fit)
        return regularity >= RARE_ENDING and stem >= 6 and usage.fit >= (-0.2 if stem >= 7 else self.min_fit)


def is_other_english(word: str, candidate: Lookalike) -> bool:
    """The English grammar lists the inflections of its own words, so "closely" is no form of "close"."""
    return bool(sense_of(word) or (candidate.stem and candidate.known in _grammar_words()))


@cache
def _grammar_words() -> frozenset[str]:
    phrases = (member for members in english_forms().values() for member in members)
    return frozenset(e.form for phrase in phrases for e in walk(phrase) if isinstance(e, Form))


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
                # Any word can follow "this".
                is_unit = candidates[word].known in known.units
                if any(other != word and (is_unit or other not in known.modifiers) for other in telling):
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
