"""New forms of known words, which inherit their meanings. This is Xiao's cascade, on single words.

The rules tag the text. A soft model of each class learns the neighbours of its members from those tags, and
finds more words. They join the rules, and the next round learns from them too.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from statistics import mean, median

from ...artifact import is_bundled
from ...lang.locale import ENGLISH
from ...patterns.elements import Class, Filter
from ...patterns.rules import RuleSet
from ...registry import part
from ...runs.shards import Shard
from ...text.pieces import PIECES
from ..loop import State
from ..seeds.contexts import ContextModel
from ..seeds.sightings import SYMBOLS, Sighting, expression_of
from ..seeds.vocabulary import Vocabulary
from ..stems import stem_length
from .known_words import KnownWords, with_forms
from .sample import Sample
from .spelling import ALONE, HARMLESS, Guess, slips_and_forms, with_inflections

_MIN_MEMBERS_SEEN = 3
_MIN_ALIKE = 3
"""A change of ending that so many words of a class show in the text holds for the others too."""
_TRUSTED_USES, _DOUBTED_USES = 4, 2
"""How many uses the spelling of a regular form counts for, and how many count against another."""
_SHORT_STEM = 4
_NAMES = ("month", "weekday")


@part("LearnWordForms.v2")
@dataclass
class LearnWordForms:
    rounds: int = 3
    min_fit: float = 0.4
    """How like those of its class the neighbours of a regular form must be, from 0 to 1."""
    min_irregular_fit: float = 0.6
    """The same for a slip, an abbreviation, a changed stem or a very short one."""
    min_rate: float = 0.005
    """The share of rhyming words that must show a change of ending, for it to count as regular."""
    most_forms: int = 60
    """The changes that are tried on one word."""

    def __call__(self, state: State) -> None:
        if not state.task.corpus.shards:
            return
        sample, lang = state.derived(Sample), state.task.locale.code
        state.rules = _with_lower_case(state.rules, sample)
        barred = {symbol for negative in state.task.negatives for symbol in expression_of(negative)}
        known = KnownWords(state.rules, state.task.seeds)
        # A bundled model lists the true forms of its words, so for it only slips are left to find.
        is_complete = lang == ENGLISH or is_bundled(state.start, lang)
        guessed = slips_and_forms(known, sample.vocabulary, lang, is_complete)
        if not is_complete:
            guessed = with_inflections(
                guessed, known, sample.vocabulary, lang, self.min_rate, self.most_forms
            )
        waiting = {word: guess for word, guess in guessed.items() if word not in barred}
        uses = sample.uses(frozenset(waiting))
        spans = {each: sighting for found in sample.sightings.values() for each, sighting in found.items()}
        general = ContextModel(spans, sample.vocabulary)
        members: dict[str, dict[str, Sighting]] = defaultdict(dict)
        for word, sighting in _within(spans).items():
            if word in known.time_words:
                members[known.kind(word)][word] = sighting
        learned: dict[str, str] = {}
        alike: dict[object, set[str]] = defaultdict(set)
        for _ in range(self.rounds):
            for word in list(self._fitting(waiting, uses, members, general, sample.vocabulary)):
                guess = waiting.pop(word)
                learned[word] = guess.known
                if word in uses and guess.kind not in HARMLESS:
                    members[guess.kind][word] = uses[word]
                    alike[guess.change(word)].add(known.time_words[guess.known])
            for word, guess in waiting.items():
                if guess.kind in _NAMES and len(alike.get(guess.change(word), ())) >= _MIN_ALIKE:
                    waiting[word] = guess._replace(is_regular=True)
        state.rules = with_forms(state.rules, learned, lang == ENGLISH, learned.keys() - uses.keys())
        seen = sum(word in uses for word in learned)
        state.figures.update({"new word forms": seen, "forms by analogy": len(learned) - seen})

    def _fitting(
        self,
        waiting: Mapping[str, Guess],
        uses: Mapping[str, Sighting],
        members: Mapping[str, Mapping[str, Sighting]],
        general: ContextModel,
        vocabulary: Vocabulary,
    ) -> Iterator[str]:
        models = {
            kind: ContextModel({(word,): each for word, each in own.items()}, vocabulary)
            for kind, own in members.items()
            if len(own) >= _MIN_MEMBERS_SEEN
        }
        usual = {kind: median(each.count for each in own.values()) for kind, own in members.items() if own}
        for word, guess in waiting.items():
            own = models.get(guess.kind)
            if word not in uses or (guess.is_regular and guess.kind in HARMLESS):
                yield from [word] * guess.is_regular
            elif guess.is_regular:
                # Another case of a month has another preposition, which is known from other spans.
                judges = filter(None, (own, general if guess.kind in ALONE else None))
                fit = sum(map(max, zip(*(judge.sides(uses[word]) for judge in judges)))) / 2
                # It is trusted until it is far commoner than its kind, as "maggiore" is beside "maggio".
                count, trust = uses[word].count, max(_TRUSTED_USES, usual.get(guess.kind, 0))
                if (fit * count + trust) / (count + trust) >= self.min_fit:
                    yield word
            elif word in vocabulary.counts:
                fit = own.fit([uses[word]], prior_count=_DOUBTED_USES) if own else 0.0
                if fit >= self.min_irregular_fit or _by_numbers(word, guess, uses[word]) >= self.min_fit:
                    yield word


def _by_numbers(word: str, guess: Guess, uses: Sighting) -> float:
    """The share of its uses with a year after a month, or a count before the stem of a known word."""
    is_close = stem_length(word, guess.known) >= min(max(len(guess.known), _SHORT_STEM), _SHORT_STEM + 1)
    is_counted = is_close and guess.kind in ("month", "unit")
    return mean(
        bool((guess.kind == "month" and after == "<year>") or (is_counted and before == "<numeral>"))
        for _, before, after, _ in uses.contexts
    )


def _within(spans: Mapping[tuple[str, ...], Sighting]) -> dict[str, Sighting]:
    """The contexts of each word of the spans."""
    found: dict[str, Sighting] = defaultdict(Sighting)
    for expression, sighting in spans.items():
        for place, word in enumerate(expression, 2):
            found[word].count += sighting.count
            for context in sighting.contexts:
                around = (*context[:2], *expression, *context[2:])
                found[word].contexts.append(
                    (around[place - 2], around[place - 1], around[place + 1], around[place + 2])
                )
    return found


def _with_lower_case(rules: RuleSet, sample: Sample) -> RuleSet:
    """CLDR capitalises the Turkish weekdays and months. If the text does not, lower case counts too."""
    known, classes = KnownWords(rules), dict(rules.classes)
    for name in ("weekday", "month"):
        words = known.words_of(name)
        if (Filter((Class(name),), (Class("lower"),)),) in classes.get(f"a-{name}", ()):
            seen = set().union(*sample.corpus.map(_lower_case_words, frozenset(words)))
            if 2 * len({words[word] for word in seen}) > len(set(words.values())):
                classes[f"a-{name}"] += ((Class(name),),)
    return replace(rules, classes=classes)


def _lower_case_words(shard: Shard, words: frozenset[str]) -> set[str]:
    spaced = {each for pieces in shard.texts() for each in pieces.spaced}
    return {SYMBOLS[each] for each in spaced if "lower" in PIECES[each].shapes} & words
