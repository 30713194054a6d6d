"""The time words that some rules know, and giving the rules other spellings of them."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace

from ...lang.locale import CUE_PREFIX
from ...patterns.elements import (
    Choice,
    Class,
    Element,
    Form,
    Phrase,
    classes_used,
    meaning_of,
    walk,
    with_meaning,
)
from ...patterns.rules import SPAN_ACTIONS, RuleSet
from ...text.pieces import split_phrase
from ..meanings.english import FUNCTION_WORDS
from ..meanings.words import WORD_CLASSES

_NO_TIME_WORDS = (*FUNCTION_WORDS, "ordinal-ending", "ordinal-suffix", "roman")
_MOST_OPTIONS = 12
_KINDS = ("hour-number-word", "last-next", "last-next-after", *WORD_CLASSES)


def _single_words(names: Iterable[str], rules: RuleSet) -> dict[str, str]:
    """Each one-word member, with its meaning if it has one."""
    return {
        member[0].form: meaning_of(member)
        for name in sorted(names)
        for member in rules.classes.get(name, ())
        if len(member) == 1 and isinstance(member[0], Form) and member[0].form[0].isalpha()
    }


class KnownWords:
    def __init__(self, rules: RuleSet, seeds: Iterable[str] = ()) -> None:
        finding = [rule.pattern.infix for rule in rules.rules if rule.action in SPAN_ACTIONS]
        used = classes_used((element for infix in finding for element in infix), rules.classes)
        phrases = finding + [member for name in used for member in rules.classes.get(name, ())]
        self.in_spans = {e.form for phrase in phrases for e in walk(phrase) if isinstance(e, Form)}
        """Every word that can be a part of a span."""
        self.function_words = set(_single_words(_NO_TIME_WORDS, rules))
        closed = classes_used(map(Class, WORD_CLASSES), rules.classes)
        induced = sorted(name for name in used if name.startswith("like-"))
        closed.update(induced)
        self.in_classes = _single_words(closed, rules)
        """The words of the closed and the induced classes, with their meanings."""
        meant = {word: meaning for word, meaning in _single_words(used, rules).items() if meaning}
        seeded = {piece.form: "" for seed in seeds for piece in split_phrase(seed) if piece.form[0].isalpha()}
        self.time_words = {
            word: meaning
            for word, meaning in {**seeded, **meant, **self.in_classes}.items()
            if word in self.in_spans and word not in self.function_words
        }

        self._rules = rules
        self.months = set(self.words_of("month"))
        self.units = set(self.words_of("unit", "units"))
        self.modifiers = self.words_of("last-next", "every", "edge", "part").keys() - self.function_words
        self.day_parts = set(self.words_of("day-part"))

        self._kinds = {word: name for name in (*induced, *reversed(_KINDS)) for word in self.words_of(name)}
        self._kinds.update(dict.fromkeys(self.units, "unit"))

    def kind(self, word: str) -> str:
        """The closed class that holds a word, or else the word itself."""
        return self._kinds.get(word, word)

    def words_of(self, *names: str) -> dict[str, str]:
        """The one-word members of these classes and of those within them, with their meanings."""
        return _single_words(classes_used(map(Class, names), self._rules.classes), self._rules)


def with_forms(
    rules: RuleSet, forms: Mapping[str, str], is_english: bool, unseen: Container[str] = ()
) -> RuleSet:
    """The rules with each new form beside the known word that it maps to, in classes and learned rules.

    The `unseen` forms are many, so they only join classes.
    """
    closed = classes_used(map(Class, WORD_CLASSES), rules.classes)
    in_classes = _single_words(closed, rules)
    new: dict[str, list[Phrase]] = {}
    for form, known in forms.items():
        new.setdefault(known, []).append((Form(form),))

    def widened(element: Element) -> Element:
        options = element.options if isinstance(element, Choice) else ((element,),)
        more = [each for option in options if (word := _word(option)) for each in new.get(word, ())]
        more = [each for each in more if _word(each) not in unseen][:_MOST_OPTIONS]
        return Choice((*options, *more)) if more else element

    def members(name: str) -> Iterable[Phrase]:
        for member in rules.classes[name]:
            word, meaning = _word(member), meaning_of(member)
            if word:
                yield member
                # "aastas" is a word for "year" and also means "every year". Its forms get only the first.
                if name in closed or not meaning or word not in in_classes:
                    # In English a member without a meaning stands for its own words.
                    yield from (
                        with_meaning(each, meaning or word * is_english) for each in new.get(word, ())
                    )
            elif (meaning or name.startswith("like-")) and any(isinstance(each, Class) for each in member):
                yield with_meaning(tuple(map(widened, member)), meaning)
            else:
                yield member

    classes = {
        name: old if name.startswith(CUE_PREFIX) else tuple(dict.fromkeys(members(name)))
        for name, old in rules.classes.items()
    }
    changed = (
        replace(rule, pattern=replace(rule.pattern, infix=tuple(map(widened, rule.pattern.infix))))
        if rule.action in SPAN_ACTIONS and "seed" in rule.stats and (rule.meaning or not is_english)
        else rule
        for rule in rules.rules
    )
    return replace(rules.with_rules(changed), classes=classes)


def _word(phrase: Phrase) -> str:
    return phrase[0].form if len(phrase) == 1 and isinstance(phrase[0], Form) else ""
