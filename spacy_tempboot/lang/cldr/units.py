"""Units of time, and the phrases that count in them: "3 days ago" and "per year"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain
from os.path import commonprefix
from typing import Any

from babel import Locale
from babel.core import get_global
from babel.numbers import get_territory_currencies

from ...patterns.elements import exact, phrase_text
from ...text.pieces import is_unspaced
from .members import Members, Words, cldr_table, texts_in, without_accents, words_of

UNITS = ("century", "decade", "year", "quarter", "month", "week", "day", "hour", "minute", "second")
_OFFSETS = {"past": "{} ago", "future": "in {}"}
# Arabic and Hebrew say "a day" and "two days" without a number.
_IMPLIED_COUNT = {"one": 1, "two": 2}
_NUMBER = "{0}"
# CLDR gives the Chinese quarter of an hour for that of a year, and an English decade for the Korean.
_MISTRANSLATED = {"刻", "dec"}
# These say "a year ago" with neither article nor number, and show by a noun's form that it is one.
_NO_ARTICLE = {"ar", "bg", "cs", "et", "fi", "he", "hr", "lt", "lv", "mk", "pl", "ru", "sk", "sl", "sr", "uk"}
_SHORTEST_ABBREVIATION = 3
_MEASURES = {
    "length": ("meter", "kilometer", "centimeter", "millimeter", "mile", "foot"),
    "mass": ("gram", "kilogram", "milligram", "tonne", "ton"),
    "volume": ("liter", "milliliter"),
    "area": ("hectare", "square-meter", "square-kilometer"),
    "power": ("watt", "kilowatt", "megawatt", "horsepower"),
    "digital": ("megabyte", "gigabyte"),
    "concentr": ("percent",),
    "energy": ("kilocalorie",),
}


def _plural(unit: str) -> str:
    return "centuries" if unit == "century" else unit + "s"


def date_fields(locale: Locale) -> Mapping[str, Any]:
    return cldr_table(locale, "date_fields")


def _unit_patterns(locale: Locale, unit: str, width: str) -> dict[str, str]:
    """By plural category. What a language merely inherits from CLDR's root is English or a symbol."""
    inherited = {text for _, text in texts_in(cldr_table(Locale("root"), "unit_patterns").get(unit, {}))}
    patterns = cldr_table(locale, "unit_patterns").get(unit, {}).get(width, {})
    return {key: text for key, text in patterns.items() if text not in inherited}


def add_units(members: Members, locale: Locale) -> None:
    for unit in UNITS:
        _add_unit(members, locale, unit)
    _add_offsets(members, locale)
    _add_measures(members, locale)
    _add_currencies(members, locale)


def _add_form(members: Members, unit: str, category: str, text: str) -> None:
    first = "".join(words_of(text)[:1])
    # Japanese counts decades as so many "ten years", and 二十年 is not two of those.
    if first.isdecimal() or members.has("two-digit-word", first) or text in _MISTRANSLATED:
        return
    for spelling in (text, without_accents(text)):
        if category == "one":
            members.add(f"{unit}-word", spelling, unit)
        else:
            members.add(f"{unit}-words", spelling, _plural(unit))


def _add_unit(members: Members, locale: Locale, unit: str) -> None:
    patterns = _unit_patterns(locale, f"duration-{unit}", "long")
    whole_categories = set(map(locale.plural_form, range(1, 102)))
    for category, pattern in patterns.items():
        before, number, after = (part.strip() for part in pattern.partition(_NUMBER))
        if category == "per":
            # Not "/d", which is mostly part of a unit of measure.
            if "/" not in pattern:
                members.add("per-unit", before + after, f"per {unit}")
        elif not number:
            if category == "one" and len(words_of(pattern)) == 1:
                _add_form(members, unit, category, pattern)
            elif category in _IMPLIED_COUNT:
                members.add("amount", pattern, f"{_IMPLIED_COUNT[category]} {_plural(unit)}")
        elif before:
            members.add("amount", f"{before} <count> {after}", f"<count> {_plural(unit)}")
        else:
            _add_form(members, unit, category, after)
            # Russian counts "2000 лет", so "2000 года" is the year 2000.
            if (
                unit == "year"
                and category != "one"
                and pattern != patterns.get(locale.plural_form(2000), pattern)
            ):
                members.add("marked-year", f"<year-number> {after}", "<year-number>")
            # What follows only fractions is a case of the singular: Polish "1,5 miesiąca".
            if "one" not in patterns or (category not in whole_categories and locale.language in _NO_ARTICLE):
                _add_form(members, unit, "one", after)
    for category, pattern in _unit_patterns(locale, f"duration-{unit}", "short").items():
        short = pattern.removeprefix(_NUMBER).strip()
        if category != "per" and pattern.startswith(_NUMBER):
            if is_unspaced(short):
                _add_form(members, unit, "other", short)
            elif len(short) >= _SHORTEST_ABBREVIATION and pattern not in patterns.values():
                members.add("short-unit", short, _plural(unit))
                if len(short) > _SHORTEST_ABBREVIATION:
                    members.add("short-unit", short.rstrip("."), _plural(unit))


def forms_of(members: Members, unit: str) -> list[Words]:
    return [*members.spellings(f"{unit}-word"), *members.spellings(f"{unit}-words")]


def find_noun(words: Words, forms: list[Words]) -> slice | None:
    """Where the words hold one of the forms, or else a word with the stem of one."""
    for form in sorted(forms, key=len, reverse=True):
        for start in range(len(words)):
            if words[start : start + len(form)] == form:
                return slice(start, start + len(form))
    for start, word in enumerate(words):
        for form in forms:
            if len(form) == 1 and len(commonprefix([word, form[0]])) >= max(3, len(form[0]) - 2):
                return slice(start, start + 1)
            # Arabic and Hebrew join the article to the noun.
            if (
                len(form) == 1
                and len(form[0]) >= 3
                and word.endswith(form[0])
                and len(word) - len(form[0]) <= 2
            ):
                return slice(start, start + 1)
    return None


def _offset_patterns(locale: Locale, suffix: str = "") -> Iterator[tuple[str, str, str, str]]:
    for unit in UNITS:
        for tense in _OFFSETS:
            for category, pattern in date_fields(locale).get(unit + suffix, {}).get(tense, {}).items():
                # CLDR's root has "-3 d" and "+3 d".
                if pattern[0] not in "+-":
                    yield unit, tense, category, pattern


def _add_offsets(members: Members, locale: Locale) -> None:
    """ "vor {0} Tagen" gives a form of "day", and "vor" before any length of time."""
    patterns = list(_offset_patterns(locale))
    if locale.language in _NO_ARTICLE:
        members.add("bare-lapse", "<plain-unit>", "1 <plain-unit>")
    units_with: dict[str, set[str]] = defaultdict(set)
    for unit, _, _, pattern in patterns:
        for word in words_of(pattern):
            units_with[word].add(unit)
    for unit, tense, category, pattern in patterns:
        before, number, after = pattern.partition(_NUMBER)
        words = words_of(after)
        noun = find_noun(words, forms_of(members, unit))
        if words and not noun and units_with[words[0]] == {unit} and not is_unspaced(words[0]):
            noun = slice(0, 1)
        if number and noun and not noun.start and (before.strip() or words[noun.stop :]):
            _add_form(members, unit, category, " ".join(words[noun]))
            rest = " ".join(words[noun.stop :])
            # Before a number, the bare unit starts another phrase: "za rok 2020".
            for name, slot in (
                ("offset", "<loose-lapse>"),
                ("offset", "<lapse-range>"),
                ("offset" if rest else "bare-offset", "<bare-lapse>"),
            ):
                if slot != "<bare-lapse>" or locale.language in _NO_ARTICLE:
                    members.add(name, f"{before} {slot} {rest}", _OFFSETS[tense].format(slot))
        else:
            _add_whole_offset(members, unit, tense, category, pattern, "<count>")
            if category == "two" and not number and units_with[(last := words_of(pattern)[-1])] == {unit}:
                members.add("amount", last, f"2 {_plural(unit)}")
    for unit, tense, category, pattern in _offset_patterns(locale, "-short"):
        if (unit, tense, category, pattern) not in patterns:
            _add_whole_offset(members, unit, tense, category, pattern, "<numeral>")


def _add_whole_offset(
    members: Members, unit: str, tense: str, category: str, pattern: str, slot: str
) -> None:
    if count := slot if _NUMBER in pattern else _IMPLIED_COUNT.get(category):
        members.add(
            "offset", pattern.replace(_NUMBER, slot), _OFFSETS[tense].format(f"{count} {_plural(unit)}")
        )


def _add_currencies(members: Members, locale: Locale) -> None:
    """Those of the language's countries, by the noun that a name shares with others: "svenska kronor"."""
    plurals = cldr_table(locale, "currency_names_plural")
    names = {code: {name, *plurals.get(code, {}).values()} for code, name in locale.currencies.items()}
    uses = Counter(word for texts in names.values() for word in set(" ".join(texts).split()))
    countries = [
        country
        for country, spoken in get_global("territory_languages").items()
        if spoken.get(locale.language, {}).get("official_status") in ("official", "de_facto_official")
    ]
    codes = dict.fromkeys(["EUR", "USD", *chain(*map(get_territory_currencies, sorted(countries)))])
    for code in codes:
        for words in map(str.split, sorted(names.get(code, ()))):
            noun = max(words[0], words[-1], key=uses.__getitem__)
            if len(noun) > 2 and (uses[noun] > 1 or len(countries) == 1):
                # With a capital, "franco" is a name.
                is_lower = noun.islower() and noun.isalpha()
                members.add_pattern("measure", phrase_text(exact(noun)) + "&<lower>" * is_lower)
        if (symbol := locale.currency_symbols.get(code, code)) != code and len(symbol) > 1:
            members.add("measure", symbol)


def _add_measures(members: Members, locale: Locale) -> None:
    """Words after which a number is an amount, however much it looks like a year."""
    patterns = [
        text
        for kind, units in _MEASURES.items()
        for unit in units
        for width in ("long", "short")
        for category, text in _unit_patterns(locale, f"{kind}-{unit}", width).items()
        if category != "per"
    ]
    eras = {text for _, text in texts_in(locale.eras)}
    for pattern in patterns:
        text = pattern.removeprefix(_NUMBER).strip()
        if (
            pattern.startswith(_NUMBER)
            and (len(text.rstrip(".")) > 2 or not text.isascii())
            and text not in eras
        ):
            members.add("measure", text)
    for sizes in locale.compact_decimal_formats.get("long", {}).values():
        for size in sizes.values():
            if len(text := size.pattern.lstrip("0").replace("'", "").strip()) > 2:
                members.add("measure", text)
