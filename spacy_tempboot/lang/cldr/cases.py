"""Case forms that CLDR does not list, such as Russian "в марте", guessed from the endings of its units."""

from collections import Counter
from os.path import commonprefix

from babel import Locale

from .members import Members, texts_in, words_of
from .names import MONTHS, WEEKDAYS
from .units import UNITS, date_fields, forms_of

_SHORTEST_STEM, _SHORTEST_SURE = 3, 5
_VOWELS = "aeiou"


def add_cases(members: Members, locale: Locale) -> None:
    in_dates, alone = (locale.months[context]["wide"] for context in ("format", "stand-alone"))
    if in_dates[1].lower() == alone[1].lower() or " " in in_dates[1] + alone[1]:
        # The language does not inflect its months.
        return
    endings = _last_letters(members)
    this_month = words_of(date_fields(locale).get("month", {}).get("relative", {}).get(0, ""))
    for number, month in enumerate(MONTHS, 1):
        if alone[number].endswith("ς"):
            # The Greek accusative.
            members.add("month", alone[number][:-1], month)
            continue
        for form in (in_dates[number][:-1] + ending for ending in endings):
            if not members.has("month", form):
                # A short guess may be another word, so like an abbreviation it counts only next to a number.
                members.add("month" if len(form) >= _SHORTEST_SURE else "short-month", form, month)
        # Finnish "toukokuussa" is inflected as its last part is in "ensi kuussa".
        for form in this_month[-1:]:
            if len(noun := form[:_SHORTEST_STEM]) == _SHORTEST_STEM and alone[number].endswith(noun):
                members.add("month", alone[number].removesuffix(noun) + form, month)
    for century, *more in members.spellings("century-word"):
        for ending in endings if not more else ():
            members.add("century-word", century + ending, "century")


def _last_letters(members: Members) -> list[str]:
    endings: set[str] = set()
    for unit in UNITS:
        forms = [words[0] for words in forms_of(members, unit) if len(words) == 1]
        if len(stem := commonprefix(forms)) >= _SHORTEST_STEM:
            endings.update(form.removeprefix(stem) for form in forms)
    return sorted(ending for ending in endings if len(ending) == 1)


def add_time_case(members: Members, locale: Locale) -> None:
    """Put the ending that means "in" or "on" after weekdays, months and "year".

    The parts of the day show it, as Estonian "õhtu" and "õhtul" do. The vowel before it is left open.
    """
    in_use, alone = (dict(texts_in(locale.day_periods[context])) for context in ("format", "stand-alone"))
    pairs = ((in_use[name].lower(), alone[name].lower()) for name in in_use if name in alone)
    tails = Counter(form[len(base) :].lstrip(_VOWELS) for form, base in pairs if form.startswith(base))
    for ending in (tail for tail, count in tails.items() if tail.isalpha() and count > 1):
        weekdays, months = (names["format"]["wide"] for names in (locale.days, locale.months))
        words = [("weekday", weekdays[number], name) for number, name in enumerate(WEEKDAYS)]
        words += [("month", months[number], name) for number, name in enumerate(MONTHS, 1)]
        words += [("year-word", own[0], "year") for own in members.spellings("year-word") if len(own) == 1]
        for name, word, english in words:
            for vowel in ("", *_VOWELS) if word[-1].isascii() and word[-1] not in _VOWELS else ("",):
                if len(form := word + vowel + ending) >= _SHORTEST_SURE and not members.has(name, form):
                    members.add(name, form, english)
