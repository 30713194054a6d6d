"""Proposals about words whose meaning the model lacks: forms of known words, and words beside them."""

from collections import Counter, defaultdict
from collections.abc import Container
from copy import copy

from ..lang.locale import ENGLISH
from ..learn.meanings.english import STANDALONE, UNITS, closed_class, sense_of
from ..learn.raw.known_words import KnownWords
from ..learn.raw.lookalikes import COMMON_ENDING, RARE_ENDING, Lookalike, lookalikes
from ..learn.stems import ending_length
from ..learn.suggestions.ranking import suggest
from ..learn.task import Model
from ..patterns.elements import Form
from ..patterns.rules import ALSO
from ..runs.shards import corpus_of
from ..text.pieces import is_unspaced, split_phrase
from .proposals import ARTICLE, JOIN, UNKNOWN_PHRASE, UNKNOWN_WORD, Proposals, form_key
from .survey import BREAK, Survey
from .tagged_texts import Passage
from .teaching import merged_rules

_MOST_FORMS = 24
"""In one question, as the user must read them all."""
_SUGGESTIONS = 60
_MOST_BETWEEN = 2
_MIN_NOVELTY = 0.3
"""Beside a grammar that knows the language, the words that are used like time words are none."""


class UnknownWords:
    def __init__(self, survey: Survey, proposals: Proposals, answered: Container[str]) -> None:
        self._survey, self._proposals, self._answered = survey, proposals, answered
        self._rules = merged_rules(survey.model.tagger.rule_set)
        self._known = KnownWords(self._rules)
        self._is_english = survey.model.locale.code == ENGLISH
        self._counts = Counter(word for words in survey.words for word in words)
        self._weighed = [
            {at for match in found.tags + found.maybes + found.vetoes for at in range(match.start, match.end)}
            for found in survey.matches
        ]
        """The pieces that some rule has an opinion on."""
        self._uses: dict[str, list[Passage]] = defaultdict(list)
        for text, at, _ in survey.untagged():
            if at not in self._weighed[text]:
                self._uses[survey.words[text][at]].append(Passage(text, at, at + 1))
        # "aastas" means "per year", but its stem is that of "year". An abbreviation has no forms.
        short = (f"short-{name}" for name in ("month", "weekday", "unit"))
        no_models = {str(m[0]) for name in ("per-unit", *short) for m in self._rules.classes.get(name, ())}
        whole = {str(m[0]) for name in ("month", "weekday") for m in self._rules.classes.get(name, ())}
        models = copy(self._known)
        models.time_words = {
            word: meaning
            for word, meaning in self._known.time_words.items()
            if word not in no_models or word in whole or word in self._known.units
        }
        self._likes = {
            word: like
            for word, like in lookalikes(models, self._counts)
            if self._english(like.known) and not (self._is_english and sense_of(word))
        }

    def propose(self) -> None:
        self._propose_forms()
        self._propose_neighbours()
        if self._survey.novelty > _MIN_NOVELTY:
            self._propose_suggestions()
            self._propose_unit_like()
        if not self._is_english:
            self._propose_small_words()

    def _english(self, word: str) -> str:
        return self._known.time_words[word] or word * self._is_english

    def _propose_forms(self) -> None:
        """Each form by itself, and the likely forms with one meaning together."""
        groups: dict[str, dict[str, dict[Passage, float]]] = defaultdict(dict)
        for word, like in self._likes.items():
            meaning = self._english(like.known)
            kind, uses = closed_class(meaning), self._uses.get(word, [])
            in_company = [use for use in uses if self._has_company(use, kind)]
            by_spelling = _spelling_chance(word, like)
            chance = min(by_spelling + min(3 * by_spelling, 1) * len(in_company) / (len(uses) + 1), 0.95)
            # A form of a number or of "next" matters only beside a unit.
            stands_alone = kind in STANDALONE or (not kind and bool(sense_of(meaning)))
            gains = dict.fromkeys(uses if stands_alone else in_company, chance**2 * self._survey.novelty)
            if gains and form_key(word) not in self._answered:
                self._proposals.add_forms(like.known, {word: like.known}, {p: 0.7 * gains[p] for p in gains})
                if chance >= 0.5:
                    groups[meaning.removesuffix("s") if kind in UNITS else meaning][word] = gains
        for topic, group in groups.items():
            best = sorted(group, key=lambda word: -sum(group[word].values()))[:_MOST_FORMS]
            if len(best) > 1:
                forms = {word: self._likes[word].known for word in sorted(best)}
                self._proposals.add_forms(topic, forms, {p: g for w in best for p, g in group[w].items()})

    def _has_company(self, use: Passage, kind: str | None) -> bool:
        """Whether a word stands beside what a time word of its class would."""
        words = self._survey.words[use.text]
        before = words[use.start - 2] if words[use.start - 1] in (".", "-") else words[use.start - 1]
        beside = [self._likes[w].known if w in self._likes else w for w in (before, words[use.end])]
        if kind in (*STANDALONE, *UNITS, None):
            return any(w in self._known.time_words or (w[0] == "<" and w != BREAK) for w in beside)
        return any(word in self._known.units for word in beside)

    def _propose_neighbours(self) -> None:
        """Phrases of a span or a lone unit, and a word that seldom stands anywhere else."""
        survey = self._survey
        units = {
            use for word in sorted(self._known.units) for use in self._uses.get(word, ()) if len(word) > 2
        }
        found: dict[tuple[str, bool], list[tuple[Passage, Passage]]] = defaultdict(list)
        for core in [*survey.spans, *sorted(units)]:
            for follows in (False, True):
                if neighbour := self._neighbour(core, follows):
                    found[neighbour[0], follows].append((core, neighbour[1]))
        for (word, follows), cases in found.items():
            loyalty = len(cases) / (self._counts[word] + 2)
            for core, phrase in cases:
                if word[0] == "<":
                    chance = 0.6 if core in units and not follows else 0.0
                elif core in units:
                    chance = 1.5 * loyalty * (0.3 if follows else 1)
                else:
                    # The span may already have its value, and a preposition stays outside it.
                    chance = loyalty**2 * survey.common.is_distinctive(word) * (len(cases) > 2)
                topic = f"{word} {follows}" + f" {survey.words[core.text][core.start]}" * (word[0] == "<")
                self._proposals.add(UNKNOWN_PHRASE, topic, "", phrase, min(chance, 1) * survey.novelty)
        for unit in sorted(units):
            word = survey.words[unit.text][unit.start]
            self._proposals.add(UNKNOWN_PHRASE, word, "", unit, 0.05 * survey.novelty)

    def _neighbour(self, core: Passage, follows: bool) -> tuple[str, Passage] | None:
        """The next word or number, past words such as "of", and the phrase that reaches to it."""
        text, start, end = core
        survey, step = self._survey, 1 if follows else -1
        first = end if follows else start - 1
        for at in range(first, first + step * (_MOST_BETWEEN + 1), step):
            word = survey.words[text][at]
            if word == BREAK or at in survey.covered[text]:
                return None
            is_link = word in (".", "-") and survey.words[text][at - 1][0] == "<" and not follows
            if not is_link and word not in self._known.function_words:
                phrase = Passage(text, min(start, at), max(end, at + 1))
                is_word = word[0].isalpha() or word[0] == "<"
                return (word, phrase) if is_word and survey.texts[text].can_span(*phrase[1:]) else None
        return None

    def _propose_suggestions(self) -> None:
        """The words that the learner finds to be used as time words are."""
        survey = self._survey
        corpus, model = corpus_of(survey.texts), Model(self._rules, survey.model.soft)
        suggestions = suggest(corpus, model, survey.model.locale, survey.model.nlp.vocab, most=_SUGGESTIONS)
        for rank, suggestion in enumerate(suggestions):
            pieces = split_phrase(suggestion.phrase)
            if len(pieces) == 1 and not suggestion.meaning:
                word = str(Form(pieces[0].form))
                uses = self._uses.get(word, [])
                # The commonest words of a language are like every word.
                rarity = min(2 * _common_count(survey) / (len(uses) + 1), 1) ** 2
                self._add_word(word, 0.5 / (1 + rank / 8) * rarity)

    def _propose_unit_like(self) -> None:
        """Words with the neighbours of units on both sides, as in "a few … later"."""
        survey, units = self._survey, self._known.units
        beside = Counter(
            context
            for words in survey.words
            for at, word in enumerate(words)
            if word in units and len(word) > 2
            for context in ((words[at - 1], 0), (words[at + 1], 1))
        )
        chance_rate = beside.total() / (2 * survey.size)
        rates = {context: count / (self._counts[context[0]] + 3) for context, count in beside.items()}
        for word, uses in self._uses.items():
            if 3 <= len(uses) <= _common_count(survey) * 2 and word.isalpha() and word not in units:
                seen = Counter(
                    context
                    for text, start, end in uses
                    for context in ((survey.words[text][start - 1], 0), (survey.words[text][end], 1))
                )
                sides = [0.02, 0.02]
                for context, count in seen.items():
                    if rates.get(context, 0) > 2 * chance_rate:
                        sides[context[1]] += (count * rates[context]) ** 0.5 / (len(uses) + 3)
                if (likeness := sides[0] * sides[1]) >= 0.004:
                    self._add_word(word, min(50 * likeness, 0.4))

    def _add_word(self, word: str, chance: float) -> None:
        line = self._proposals.rule(ALSO, word)
        # The shortest words of a language are nearly all function words.
        for use in self._uses.get(word, ()) if len(word) > 3 or is_unspaced(word) else ():
            earlier = self._proposals[line].gains.get(use, 0) if line in self._proposals else 0
            self._proposals.add(UNKNOWN_WORD, word, line, use, earlier + chance * self._survey.novelty)

    def _propose_small_words(self) -> None:
        """Words such as "of" and "the", which CLDR lacks. They only join the parts of a meaning."""
        survey, stop_words = self._survey, self._survey.model.nlp.Defaults.stop_words
        ends = {(text, end): start for text, start, end in survey.spans}
        for text, start, end in survey.spans:
            word = survey.words[text][start - 1]
            if not word.isalpha() or start - 1 in survey.covered[text]:
                continue
            if "of" in self._rules.classes and (first := ends.get((text, start - 1))):
                joined = Passage(text, first, end)
                self._proposals.add(JOIN, word, f"<of> = {word}", joined, 1.5 * survey.novelty)
            if "article" in self._rules.classes and (word in stop_words or len(word) <= 3):
                wider = Passage(text, start - 1, end)
                self._proposals.add(ARTICLE, word, f"<article> = {word}", wider, 0.1 * survey.novelty)


def _common_count(survey: Survey) -> float:
    """How often a very common time word occurs in a text of this size."""
    return max(survey.size / 1000, 20)


def _spelling_chance(word: str, like: Lookalike) -> float:
    """That a word is a form of another, judging by the spelling alone."""
    if not like.stem:
        return 0.15
    by_stem = 0.1 if like.stem < 4 else 0.3 if like.stem == 4 else 0.5 if like.stem == 5 else 0.65
    by_ending = 1.2 if like.regularity >= COMMON_ENDING else 1 if like.regularity >= RARE_ENDING else 0.7
    return by_stem * by_ending * (1 if ending_length(word, like.known) <= 3 else 0.6)
