"""Inflected and misspelt forms of known words, which inherit their meanings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ...lang.knowledge import english_forms
from ...lang.locale import ENGLISH
from ...patterns.elements import Form, walk
from ...patterns.rules import RuleSet
from ...registry import part
from ..loop import State
from ..meanings.english import sense_of
from ..stems import ending_length, stem_length
from .known_words import KnownWords, with_forms
from .lookalikes import COMMON_ENDING, RARE_ENDING, VERY_COMMON_ENDING, Lookalike, lookalikes
from .sample import Sample
from .sightings import Sighting, expression_of, observe

_MIN_SUPPORT = 3
_SHORT_STEM = 4
_FEW_USES = 15
_MONTH_SHARE = 0.1
_MIN_FOR_ANALOGY = 30
"""A language whose text shows fewer new forms inflects too little to guess more."""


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
            usages = _usages(trial, candidates, known, sample) if candidates else {}
            candidates = {
                word: like
                for word, like in candidates.items()
                if like.known not in known.months or not _avoids_numbers(usages[word])
            }
            if not (forms := self._forms(candidates, usages, learned)):
                break
            state.rules = with_forms(state.rules, forms, is_english)
            learned |= forms
        if len(learned) >= _MIN_FOR_ANALOGY and not is_english:
            unseen = _by_analogy(KnownWords(state.rules), sample.vocabulary.counts)
            state.rules = with_forms(state.rules, {w: unseen[w] for w in unseen if w not in barred}, False)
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
            for w, known in (combining | likely | those(_is_harmless)).items()
            if support[_ending(w, known)] >= _MIN_SUPPORT
        }
        return sure | attested

    def _is_sure(self, word: str, candidate: Lookalike, usage: _Usage) -> bool:
        """A slip, or the known word with a short ending, that is clearly used as the known word is."""
        fits = usage.is_standalone and usage.fit >= 2 * self.min_fit
        if not candidate.stem:
            return usage.share >= 0.5 or fits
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
            is_lenient = stem >= 7 or (stem == 6 and usage.count < _FEW_USES)
            return usage.fit >= (-0.7 if is_lenient else -0.2 if stem == 6 else self.min_fit)
        return regularity >= RARE_ENDING and stem >= 6 and usage.fit >= (-0.2 if stem >= 7 else self.min_fit)


def _avoids_numbers(usage: _Usage) -> bool:
    """A month's forms often have a day or a year beside them. "maggiore" is no form of "maggio"."""
    return usage.count >= _FEW_USES and usage.share < _MONTH_SHARE


def _is_harmless(word: str, candidate: Lookalike, usage: _Usage) -> bool:
    """A known word with a common ending, which will only count beside a number or a time word."""
    is_regular = candidate.stem >= _SHORT_STEM and candidate.regularity >= COMMON_ENDING
    return is_regular and word.startswith(candidate.known) and not usage.is_standalone


def _by_analogy(known: KnownWords, counts: Mapping[str, int]) -> dict[str, str]:
    """Forms too rare for the corpus to show: each stem with the endings that like stems take.

    Stems are alike if they end in the same letter. One more letter often makes another word, so an ending
    has two or three.
    """
    words = sorted(known.in_classes.keys() & known.time_words.keys())
    stems = [word for word in words if len(word) >= _SHORT_STEM]
    pairs = [(s, w[len(s) :]) for s in stems for w in words if w in counts and w != s and w.startswith(s)]
    support = Counter((stem[-1], ending) for stem, ending in pairs)
    common = [key for key, count in support.items() if count > 1]
    regular = [(stem, ending) for stem, ending in pairs if (stem[-1], ending) in common]
    inflected = {stem + ending for stem, ending in regular if len(ending) > 1}
    return {
        stem + ending: stem
        for stem in dict.fromkeys(stem for stem, _ in regular if stem not in inflected)
        for last, ending in common
        if stem[-1] == last and 2 <= len(ending) <= 3
        if stem + ending not in counts and stem + ending not in known.in_spans
    }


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
