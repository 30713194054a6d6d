"""Case forms that CLDR does not list, such as Russian "в марте", guessed from the endings of its units."""

from os.path import commonprefix

from babel import Locale

from .members import Members, words_of
from .names import MONTHS
from .units import UNITS, date_fields, forms_of

_SHORTEST_STEM, _SHORTEST_SURE = 3, 5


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
