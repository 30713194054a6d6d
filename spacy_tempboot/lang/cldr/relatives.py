"""Phrases such as "tomorrow" and "next week", and the words for "last", "this" and "next" within them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from babel import Locale

from ...text.pieces import is_unspaced
from .members import Members, Words, texts_in, without_accents, words_of
from .names import WEEKDAYS, names_of
from .numbers import adjective_endings
from .units import date_fields, find_noun, forms_of

_DAYS_AWAY = {
    -2: "the day before yesterday",
    -1: "yesterday",
    0: "today",
    1: "tomorrow",
    2: "the day after tomorrow",
}
_DIRECTIONS = {-1: "last", 0: "this", 1: "next"}
_CLASS_OF_UNIT = {"year": "which-year", "quarter": "a-period", "month": "a-period", "week": "a-week"}
_SHORTEST_STEM = 3
# Japanese 来 is "next" only within words such as 来年.
_WITHOUT_DIRECTION_WORDS = {"ja"}


class _Frame(NamedTuple):
    """The words around the noun of a phrase, and how many steps from the present they point."""

    before: Words
    after: Words
    away: int


def _relatives(locale: Locale, field: str) -> dict[int, str]:
    """What a language merely inherits from CLDR's root is English."""
    english = {text for _, text in texts_in(date_fields(Locale("root")).get(field, {}))}
    phrases = date_fields(locale).get(field, {}).get("relative", {})
    return {away: text for away, text in phrases.items() if text not in english or locale.language == "en"}


def add_relatives(members: Members, locale: Locale) -> None:
    days = _relatives(locale, "day")
    for away in days.keys() & _DAYS_AWAY.keys():
        # Hindi has one word for yesterday and tomorrow, and a guess would often be wrong.
        meaning = "" if away and days.get(-away) == days[away] else _DAYS_AWAY[away]
        # Swedish "i går" is also written "igår".
        joined = re.sub(r"^(\w) (?=\w+$)", r"\1", days[away])
        for spelling in (days[away], without_accents(days[away]), joined):
            members.add("today", spelling, meaning)
    for text in _relatives(locale, "second").values():
        members.add("reference", text, "now")
    frames: list[_Frame] = []
    for unit, name in _CLASS_OF_UNIT.items():
        frames += _add_phrases(members, _relatives(locale, unit), unit, name, forms_of(members, unit))
    weekdays = [*names_of(locale.days, "wide"), *names_of(locale.days, "abbreviated")]
    for number, day in enumerate(WEEKDAYS):
        forms = [words_of(text) for each, text in weekdays if each == number]
        phrases = _relatives(locale, day[:3].lower())
        for away, week in _relatives(locale, "week").items():
            # 下周三 is the Wednesday of next week, which need not be the next Wednesday.
            if away in _DIRECTIONS and week in phrases.get(away, ""):
                members.add("named-day", phrases.pop(away), f"{day} {_DIRECTIONS[away]} week")
        frames += _add_phrases(members, phrases, day, "named-day", forms)
    if locale.language not in _WITHOUT_DIRECTION_WORDS:
        _add_directions(members, frames, days, adjective_endings(locale))


def _add_phrases(
    members: Members, phrases: dict[int, str], noun: str, name: str, forms: list[Words]
) -> Iterator[_Frame]:
    for away, text in phrases.items():
        if away not in _DIRECTIONS:
            members.add(name, text, f"the {noun} {'after next' if away > 0 else 'before last'}")
            continue
        members.add(name, text, f"{_DIRECTIONS[away]} {noun}")
        words = words_of(text)
        if place := find_noun(words, forms):
            yield _Frame(words[: place.start], words[place.stop :], away)
            # A phrase of one word has its direction built in, and is no form of the noun.
            if len(words) > 1 and place.stop == place.start + 1:
                members.add("weekday" if noun in WEEKDAYS else f"{noun}-word", words[place.start], noun)


def _add_directions(members: Members, frames: list[_Frame], days: dict[int, str], endings: list[str]) -> None:
    """The words that go with one direction only, as an article or a preposition does not."""
    directions: dict[str, set[int]] = defaultdict(set)
    for before, after, away in frames + [_Frame(words_of(text), (), away) for away, text in days.items()]:
        for word in before + after:
            directions[word].add(away)
    found: Counter[tuple[str, int, bool]] = Counter()
    for before, after, away in frames:
        sides = [side if any(len(directions[word]) == 1 for word in side) else () for side in (before, after)]
        if sum(map(bool, sides)) == 1:
            words = sides[0] or sides[1]
            while len(directions[words[0]]) > 1:
                words = words[1:]
            found[" ".join(words), away, bool(sides[1])] += 1
    may_follow = any(follows for _, _, follows in found)
    for (text, away, follows), count in found.items():
        # A character that goes with one noun only is half of a word: 明 is "next" in 明年, but not in 明月.
        for form in _inflected(text, endings) if count > 1 or not is_unspaced(text) else ():
            if not follows or (away and not is_unspaced(text)):
                members.add("last-next", form, _DIRECTIONS[away])
            if follows or (away and may_follow):
                members.add("last-next-after", form, _DIRECTIONS[away])


def _inflected(adjective: str, endings: list[str]) -> list[str]:
    stems = [adjective.removesuffix(ending) for ending in endings if adjective.endswith(ending)]
    stem = min(stems, key=len, default="")
    forms = [adjective, *(stem + ending for ending in endings if len(stem) >= _SHORTEST_STEM)]
    return forms + list(map(without_accents, forms))
