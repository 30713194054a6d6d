"""Ranking the words and phrases that behave like time expressions, but are unknown or have no value."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from spacy.util import get_lang_class
from spacy.vocab import Vocab

from ...lang.locale import ENGLISH, Locale
from ...patterns.rules import DEFAULT_LABEL
from ...runs.shards import Corpus, Shard
from ...soft.model import SoftModel
from ...text.pieces import Pieces
from ...timex.phrase.spans import span_meanings
from ..meanings.english import closed_class, sense_of
from ..raw.known_words import KnownWords
from ..raw.lookalikes import RARE_ENDING, lookalikes
from ..raw.spelling import is_other_english
from ..seeds.sightings import SYMBOLS, Expression
from ..seeds.similarity import Similarity
from ..seeds.vocabulary import Vocabulary
from ..task import Model, Suggestion

_QUOTED_PIECES = 5
_MIN_COUNT = 3
_NEAREST = 1000
_MIN_SCORE = 0.08
"""Scores are on the scale of `Similarity`, where words of one class have about 0.4."""
_COMPANY_SCORE, _MOST_FROM_COMPANY = 0.05, 0.3
_SPELLING_SCORE = 0.15
_CLEAR_LEAD, _CLOSE, _USUAL_COMPANY = 0.9, 0.2, 0.25
_YEAR = "<year>"
_MIN_LIFT = 8
_MIN_IN_SPANS = 0.02


class _Found(NamedTuple):
    score: float
    suggestion: Suggestion


@dataclass
class _Survey:
    """What a pass over some text counts. Each example is a phrase and the words around it."""

    in_spans: Counter[str] = field(default_factory=Counter)
    valueless: Counter[Expression] = field(default_factory=Counter)
    beside: Counter[tuple[str, bool]] = field(default_factory=Counter)
    """The words next to spans and lone units, each with whether it stood after."""
    pairs: Counter[tuple[str, str]] = field(default_factory=Counter)
    """A word, with a modifier such as "last" before it or a part of the day after it."""
    accompanied: Counter[str] = field(default_factory=Counter)
    """A word's uses beside a span, a modifier or a part of the day. A count before it is no company."""
    before_years: Counter[str] = field(default_factory=Counter)
    capitalised: Counter[str] = field(default_factory=Counter)
    examples: dict[object, tuple[str, str]] = field(default_factory=dict)

    def add(self, other: "_Survey") -> None:
        self.in_spans += other.in_spans
        self.valueless += other.valueless
        self.beside += other.beside
        self.pairs += other.pairs
        self.accompanied += other.accompanied
        self.before_years += other.before_years
        self.capitalised += other.capitalised
        self.examples = other.examples | self.examples


def suggest(
    corpus: Corpus,
    model: Model,
    locale: Locale,
    vocab: Vocab | None = None,
    *,
    skipped: Collection[str] = (),
    most: int = 200,
) -> list[Suggestion]:
    """The likeliest first. `vocab` may have word vectors, and the `skipped` phrases are left out."""
    vocabulary = Vocabulary.of(corpus)
    similarity = Similarity(corpus, vocabulary, Vocab() if vocab is None else vocab)
    return ranked(corpus, model, locale, similarity, vocabulary, skipped)[:most]


def ranked(
    corpus: Corpus,
    model: Model,
    locale: Locale,
    similarity: Similarity,
    vocabulary: Vocabulary,
    skipped: Collection[str],
) -> list[Suggestion]:
    known = KnownWords(model.rules)
    survey, words = _Survey(), frozenset(word for word in vocabulary.counts if word[0].isalpha())
    soft = model.with_rules(model.rules).soft
    for part in corpus.map(
        _survey_shard, soft, locale.code, words, known, description="Looking for unknown words"
    ):
        survey.add(part)
    stop_words = get_lang_class(locale.code).Defaults.stop_words
    found = [
        *_similar_words(similarity, known, survey, vocabulary, locale, stop_words),
        *_neighbours(
            known.function_words | known.time_words.keys(),
            _names(survey, known, vocabulary.counts),
            survey,
            vocabulary,
        ),
        *_valueless(survey),
    ]
    best: dict[str, Suggestion] = {}
    for score, suggestion in sorted(found, key=lambda each: -each.score):
        if score >= _MIN_SCORE:
            best.setdefault(suggestion.phrase.lower(), suggestion)
    skipped = {phrase.lower() for phrase in skipped}
    return [suggestion for phrase, suggestion in best.items() if phrase not in skipped]


def _survey_shard(
    shard: Shard, soft: SoftModel, language: str, words: frozenset[str], known: KnownWords
) -> _Survey:
    survey, meanings = _Survey(), span_meanings(Locale(language, soft.rules))

    links = known.words_of("of").keys()

    def note(key: object, pieces: Pieces, start: int, end: int) -> None:
        if key not in survey.examples:
            around = pieces.surface(
                max(start - _QUOTED_PIECES, 1), min(end + _QUOTED_PIECES, len(pieces) - 1)
            )
            survey.examples[key] = " ".join(pieces.surface(start, end).split()), " ".join(around.split())

    for pieces in shard.texts():
        symbols = list(map(SYMBOLS.__getitem__, pieces.spaced))
        spans = [span for span in soft(pieces) if span.label == DEFAULT_LABEL]
        covered = {place for span in spans for place in range(span.start, span.end)}
        for start, end, _, rule_id, _ in spans:
            survey.in_spans.update(symbols[start:end])
            if not meanings[(rule_id, *pieces.spaced[start:end])][1].has_value:
                survey.valueless[expression := tuple(symbols[start:end])] += 1
                note(expression, pieces, start, end)
        units = [
            (at, at + 1) for at, s in enumerate(symbols) if s in known.units and s[2:] and at not in covered
        ]
        for start, end in [span[:2] for span in spans] + units:
            # Any word can follow a bare year, and the name of any event can stand before one.
            for place in (start - 1, end) if symbols[start:end] != [_YEAR] else (start - 1,):
                # In "verano de 2005" the word is one further off.
                place -= place < start and symbols[place] in links and place > 1
                if place not in covered and symbols[place] in words:
                    survey.accompanied[symbols[place]] += 1
                    survey.before_years[symbols[place]] += symbols[start:end] == [_YEAR]
                    survey.beside[key := (symbols[place], place == end)] += 1
                    note(key, pieces, min(start, place), max(end, place + 1))
        survey.capitalised.update(s for s, each in zip(symbols, pieces.spaced) if each.strip()[:1].isupper())
        for place, symbol in enumerate(symbols):
            if symbol in known.modifiers and symbols[place + 1] in words:
                survey.pairs[symbols[place + 1], symbol] += 1
                survey.accompanied[symbols[place + 1]] += 1
            if symbol in known.day_parts and symbols[place - 1] in words:
                survey.pairs[symbols[place - 1], symbol] += 1
            if symbol not in survey.examples and symbol in words:
                note(symbol, pieces, place, place + 1)
    return survey


def _weight(count: int) -> float:
    """Frequent finds come first, but frequency alone lifts no word far."""
    return min(math.log(count + 1) / math.log(100), 1) ** 0.5


def _similar_words(
    similarity: Similarity,
    known: KnownWords,
    survey: _Survey,
    vocabulary: Vocabulary,
    locale: Locale,
    stop_words: Collection[str],
) -> Iterator[_Found]:
    """Unknown words with the neighbours or the spelling of known ones that are mostly used in spans."""
    counts, company = vocabulary.counts, _company(survey, vocabulary, stop_words)
    models = [
        word for word in known.time_words if word in counts and 2 * survey.in_spans[word] >= counts[word]
    ]
    if not models:
        return
    is_name = _names(survey, known, counts)
    # A rare model has few contexts: if "Monday" only follows "first", then "Lady" is just like it.
    scores = similarity.to_all(models) * np.array([[_weight(counts[word]) ** 2] for word in models])
    closeness = np.sort(scores, axis=0)[-3:].mean(axis=0)
    related = {
        word: like
        for word, like in lookalikes(known, counts)
        if like.known in models and (not like.stem or (like.stem >= 4 and like.regularity >= RARE_ENDING))
        if word not in stop_words
    }
    stems = tuple(word for word in models if len(word) >= 5)
    compounds = dict.fromkeys(
        word for word in counts if word[3:].endswith(stems) or word[:-3].startswith(stems)
    )
    rows = [similarity.row[word] for word in models]
    nearest = np.argsort(-closeness, kind="stable")[:_NEAREST].tolist()
    for row in dict.fromkeys(
        [*nearest, *(similarity.row[word] for word in (*related, *compounds, *company))]
    ):
        word = similarity.words[row]
        if not word[0].isalpha() or word in known.in_classes or 2 * survey.in_spans[word] >= counts[word]:
            continue
        # "mg" is a little like "days", and much more like "ml".
        rivals = similarity.to_all([word])[0]
        rivals[[row, *rows]] = 0
        lead = closeness[row] / max(np.sort(rivals)[-3:].mean(), 1e-6)
        score = closeness[row] * min(lead, 1.5)
        score = max(score, min(_COMPANY_SCORE * company[word], _MOST_FROM_COMPANY))
        if word in related or word in compounds:
            score += min(_SPELLING_SCORE, 2 * closeness[row])
        elif lead < _CLEAR_LEAD or closeness[row] < _CLOSE:
            # "People" and "Germany" share a count or a preposition with time words, but not their company.
            score *= min(0.4 + survey.accompanied[word] / (counts[word] + 3) / _USUAL_COMPANY, 1)
        if word in stop_words or is_name(word):
            score /= 3
        is_form = (
            word in related
            and closeness[row] >= _CLOSE / 2
            and not (locale.code == ENGLISH and is_other_english(word, related[word]))
        )
        meaning = _meaning_of(related[word].known, known) if is_form else ""
        if word in survey.examples:
            suggestion = Suggestion(survey.examples[word][0], meaning, counts[word], survey.examples[word][1])
            yield _Found(score * _weight(counts[word]), suggestion)


def _names(survey: _Survey, known: KnownWords, counts: dict[str, int]) -> Callable[[str], bool]:
    """A test for the words that mostly have a capital, in a language whose months have none."""

    def is_capitalised(*words: str) -> bool:
        return sum(survey.capitalised[word] for word in words) > 0.8 * sum(
            counts.get(word, 0) for word in words
        )

    return (
        (lambda word: False)
        if is_capitalised(*known.months) or not known.months & counts.keys()
        else is_capitalised
    )


def _company(survey: _Survey, vocabulary: Vocabulary, stop_words: Collection[str]) -> Counter[str]:
    """For each word, how many time words it stands beside far more often than chance would have it."""
    counts = vocabulary.counts
    return Counter(
        word
        for (word, other), count in survey.pairs.items()
        if count > 1
        and word not in stop_words
        # "every" and "same" stand before any noun.
        and survey.in_spans[other] >= _MIN_IN_SPANS * counts.get(other, 0)
        and count * vocabulary.total >= _MIN_LIFT * counts[word] * counts.get(other, count)
    )


def _meaning_of(word: str, known: KnownWords) -> str:
    meaning = known.time_words[word] or word
    return meaning if sense_of(meaning) or closed_class(meaning) else ""


def _neighbours(
    skipped: Collection[str], is_name: Callable[[str], bool], survey: _Survey, vocabulary: Vocabulary
) -> Iterator[_Found]:
    """Spans with a word beside them that hardly occurs elsewhere, as "ultimo" follows "the 30th"."""
    for (word, follows), count in survey.beside.items():
        if count >= _MIN_COUNT and word in vocabulary.counts and word not in skipped:
            share = (
                count
                / (vocabulary.counts[word] + 2)
                * (0.3 if is_name(word) or survey.before_years[word] == count else 1)
            )
            phrase, example = survey.examples[word, follows]
            yield _Found(
                (0.5 if follows else 0.8) * share**1.5 * _weight(count),
                Suggestion(phrase, "", count, example),
            )


def _valueless(survey: _Survey) -> Iterator[_Found]:
    for expression, count in survey.valueless.items():
        phrase, example = survey.examples[expression]
        yield _Found(0.5 * _weight(count) ** 2, Suggestion(phrase, "", count, example))
