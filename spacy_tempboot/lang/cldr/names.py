"""The names of months, weekdays, quarters, eras and parts of the day."""

from collections.abc import Iterator, Mapping
from typing import Any

from babel import Locale

from ...text.pieces import is_unspaced
from .members import Members, texts_in, without_accents, words_of

MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]

_HOUR = 3600
_PART_OF_HOUR = {"noon": "afternoon", "midnight": "night"}
# Regions that call the months by other names.
_OTHER_MONTHS = {"ar": ("ar_SY", "ar_MA", "ar_DZ")}
# These write "Monday evening" as one word.
_COMPOUNDING = {"af", "da", "de", "fo", "is", "lb", "nb", "nl", "nn", "sv"}


def names_of(table: Mapping[str, Any], width: str) -> Iterator[tuple[int, str]]:
    """The names as they stand in a date, and then as they stand alone."""
    for context in ("format", "stand-alone"):
        yield from table[context][width].items()


def add_names(members: Members, locale: Locale) -> None:
    for each in (locale, *map(Locale.parse, _OTHER_MONTHS.get(locale.language, ()))):
        _add_calendar_names(members, "month", each.months, dict(enumerate(MONTHS, 1)))
    _add_calendar_names(members, "weekday", locale.days, dict(enumerate(WEEKDAYS)))
    for width in ("wide", "abbreviated"):
        for number, text in names_of(locale.quarters, width):
            if not text.strip(".").isdecimal():
                members.add("named-quarter" if width == "wide" else "short-quarter", text, f"Q{number}")
    inherited = {text for _, text in texts_in(Locale("root").eras)}
    for number, text in texts_in(locale.eras):
        if text not in inherited and len(text.strip(".")) > 1:
            members.add("era", text, "AD" if number else "BC")
    _add_day_periods(members, locale)
    if locale.language in _COMPOUNDING:
        for (part, *more), english in members.spellings("day-part").items():
            for number, day in locale.days["format"]["wide"].items() if not more else ():
                members.add("weekday-part", day + part, f"{WEEKDAYS[number]} {english}")


def _add_calendar_names(
    members: Members, name: str, table: Mapping[str, Any], english: dict[int, str]
) -> None:
    for number, text in names_of(table, "wide"):
        members.add(name, text, english[number])
        members.add(name, without_accents(text), english[number])
    for number, text in names_of(table, "abbreviated"):
        if is_unspaced(text[-1]) and len(words_of(text)) > 1:
            members.add(name, text, english[number])
        elif is_unspaced(text[-1]) and name == "weekday" and len(words_of(text)) == 1:
            # 日 is Sunday in brackets after a date, and "day" anywhere else.
            members.add("weekday-letter", text, english[number])
        elif not members.has(name, text) and not text.strip(".").isdecimal():
            members.add(f"short-{name}", text.rstrip("."), english[number])
    # Where names take a capital, the same letters without it are another word: Turkish "ocak" is a stove.
    names = list(table["format"]["wide"].values())
    if all(text[0].isupper() and len(words_of(text)) == 1 for text in names):
        members.add_pattern(f"a-{name}", f"<{name}>&!<lower>")
    else:
        members.add(f"a-{name}", f"<{name}>")
        if all(text[0].islower() for text in names):
            members.add_pattern("given-name", f"<{name}>&<capitalised>")


def _day_part(period: str, rules: Mapping[str, Any]) -> str:
    """CLDR's ids are loose: Spanish `evening1` starts at noon, and Bulgarian `morning2` is 11 to 2."""
    part, hours = period.rstrip("12"), rules.get(period, [{}])[0]
    if period == "afternoon1" and "afternoon2" in rules and hours.get("before", 24 * _HOUR) <= 14 * _HOUR:
        return "noon"
    if 11 * _HOUR <= hours.get("from", 0) < 12 * _HOUR < hours.get("before", 0) <= 14 * _HOUR:
        return "noon"
    return "afternoon" if part == "evening" and hours.get("from", 24 * _HOUR) <= 13 * _HOUR else part


def _is_unit(members: Members, text: str) -> bool:
    """Russian "дня" is the afternoon only after an hour."""
    return members.has("day-word", text) or members.has("day-words", text)


def _has_preposition(text: str, nouns: list[str]) -> bool:
    return any(text.endswith((f" {noun}", f"’{noun}")) for noun in nouns)


def _add_day_periods(members: Members, locale: Locale) -> None:
    periods = sorted(texts_in(locale.day_periods), key=lambda pair: pair[0].startswith("night"))
    nouns = [text for _, text in texts_in(locale.day_periods["stand-alone"])]
    for period, text in periods:
        part = _day_part(period, locale.day_period_rules.get(None, {}))
        if part in ("am", "pm"):
            if text.lower() == "am":
                # It is a common word in German and Irish.
                members.add_pattern("meridiem", "am&<upper> | am&<glued>", part)
            elif len(text) > 1 or not text.isascii():
                members.add("meridiem", text, part)
        elif text.endswith(".") or _is_unit(members, text) or _has_preposition(text, nouns):
            members.add("part-after-hour", text, _PART_OF_HOUR.get(part, part))
        elif part in _PART_OF_HOUR:
            members.add("named-hour", text, part)
        else:
            members.add("day-part", text, part)
