"""Units of time, and the phrases that count in them: "3 days ago", "next week", "per year"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from os.path import commonprefix
from typing import Any

from babel import Locale

from ...text.pieces import is_unspaced
from .members import Members, Words, texts_in, without_accents, words_of
from .names import WEEKDAYS, names_of

UNITS = ("century", "decade", "year", "quarter", "month", "week", "day", "hour", "minute", "second")
_DAYS_AWAY = {
    -2: "the day before yesterday",
    -1: "yesterday",
    0: "today",
    1: "tomorrow",
    2: "the day after tomorrow",
}
_DIRECTIONS = {-1: "last", 0: "this", 1: "next"}
_OFFSETS = {"past": "{} ago", "future": "in {}"}
_CLASS_OF_RELATIVE = {"year": "which-year", "quarter": "a-period", "month": "a-period", "week": "a-week"}
# Arabic and Hebrew say "a day" and "two days" without a number.
_IMPLIED_COUNT = {"one": 1, "two": 2}
_NUMBER = "{0}"
_SHORTEST_ABBREVIATION = 3
_MEASURES = [
    "length-meter",
    "length-kilometer",
    "length-centimeter",
    "length-millimeter",
    "length-mile",
    "length-foot",
    "mass-gram",
    "mass-kilogram",
    "mass-milligram",
    "mass-tonne",
    "mass-ton",
    "volume-liter",
    "volume-milliliter",
    "area-hectare",
    "area-square-meter",
    "area-square-kilometer",
    "concentr-percent",
    "power-watt",
    "power-kilowatt",
    "power-megawatt",
    "power-horsepower",
    "energy-kilocalorie",
    "digital-megabyte",
    "digital-gigabyte",
]


def _plural(unit: str) -> str:
    return "centuries" if unit == "century" else unit + "s"


def _fields(locale: Locale) -> Mapping[str, Any]:
    # Babel formats with these tables, but has no public way to list them.
    return locale._data["date_fields"]


def _unit_patterns(locale: Locale, unit: str, width: str) -> dict[str, str]:
    """By plural category. What a language merely inherits from CLDR's root is English or a symbol."""
    inherited = {text for _, text in texts_in(Locale("root")._data["unit_patterns"].get(unit, {}))}
    patterns = locale._data["unit_patterns"].get(unit, {}).get(width, {})
    return {key: text for key, text in patterns.items() if text not in inherited}


def add_units(members: Members, locale: Locale) -> None:
    for unit in UNITS:
        _add_unit(members, locale, unit)
    _add_offsets(members, locale)
    _add_relatives(members, locale)
    _add_measures(members, locale)


def _add_form(members: Members, unit: str, category: str, text: str) -> None:
    for spelling in (text, without_accents(text)):
        if category == "one":
            members.add(f"{unit}-word", spelling, unit)
        else:
            members.add(f"{unit}-words", spelling, _plural(unit))


def _add_unit(members: Members, locale: Locale, unit: str) -> None:
    patterns = _unit_patterns(locale, f"duration-{unit}", "long")
    for category, pattern in patterns.items():
        before, number, after = (part.strip() for part in pattern.partition(_NUMBER))
        if category == "per":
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
            if "one" not in patterns:
                _add_form(members, unit, "one", after)
    for category, pattern in _unit_patterns(locale, f"duration-{unit}", "short").items():
        short = pattern.removeprefix(_NUMBER).strip()
        if category != "per" and pattern.startswith(_NUMBER):
            if is_unspaced(short):
                _add_form(members, unit, "other", short)
            elif len(short) >= _SHORTEST_ABBREVIATION:
                members.add("short-unit", short, _plural(unit))
                if len(short) > _SHORTEST_ABBREVIATION:
                    members.add("short-unit", short.rstrip("."), _plural(unit))


def _forms(members: Members, unit: str) -> list[Words]:
    return [*members.spellings(f"{unit}-word"), *members.spellings(f"{unit}-words")]


def _find(words: Words, forms: list[Words]) -> slice | None:
    """Where the words hold one of the forms, or else a word with the stem of one."""
    for form in sorted(forms, key=len, reverse=True):
        for start in range(len(words)):
            if words[start : start + len(form)] == form:
                return slice(start, start + len(form))
    for start, word in enumerate(words):
        for form in forms:
            if len(form) == 1 and len(commonprefix([word, form[0]])) >= max(3, len(form[0]) - 2):
                return slice(start, start + 1)
    return None


def _offset_patterns(locale: Locale, suffix: str = "") -> Iterator[tuple[str, str, str, str]]:
    for unit in UNITS:
        for tense in _OFFSETS:
            for category, pattern in _fields(locale).get(unit + suffix, {}).get(tense, {}).items():
                # CLDR's root has "-3 d" and "+3 d".
                if pattern[0] not in "+-":
                    yield unit, tense, category, pattern


def _add_offsets(members: Members, locale: Locale) -> None:
    """ "vor {0} Tagen" gives a form of "day", and "vor" before any length of time."""
    patterns = list(_offset_patterns(locale))
    units_with: dict[str, set[str]] = defaultdict(set)
    for unit, _, _, pattern in patterns:
        for word in words_of(pattern):
            units_with[word].add(unit)
    for unit, tense, category, pattern in patterns:
        before, number, after = pattern.partition(_NUMBER)
        words = words_of(after)
        noun = _find(words, _forms(members, unit))
        if words and not noun and units_with[words[0]] == {unit} and not is_unspaced(words[0]):
            noun = slice(0, 1)
        if number and noun and not noun.start and (before.strip() or words[noun.stop :]):
            _add_form(members, unit, category, " ".join(words[noun]))
            rest = " ".join(words[noun.stop :])
            members.add("offset", f"{before} <loose-lapse> {rest}", _OFFSETS[tense].format("<loose-lapse>"))
        else:
            _add_whole_offset(members, unit, tense, category, pattern, "<count>")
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


def _add_relatives(members: Members, locale: Locale) -> None:
    fields = _fields(locale)
    english = {text for _, text in texts_in(Locale("root")._data["date_fields"])}

    def relatives(field: str) -> Iterator[tuple[int, str]]:
        found = fields.get(field, {}).get("relative", {}).items()
        return ((away, text) for away, text in found if text not in english)

    days = dict(relatives("day"))
    for away, text in days.items():
        # Hindi has one word for yesterday and tomorrow, and a guess would often be wrong.
        meaning = "" if away and days.get(-away) == text else _DAYS_AWAY.get(away, f"{away} days from today")
        for spelling in (text, without_accents(text)) if away >= -2 else ():
            members.add("today", spelling, meaning)
    for _, text in relatives("second"):
        members.add("reference", text, "now")
    # The words around each noun, with the noun's English and the direction.
    frames: list[tuple[Words, Words, str, int]] = []
    weekdays = list(names_of(locale.days, "wide")) + list(names_of(locale.days, "abbreviated"))
    nouns = [(unit, unit, name, _forms(members, unit)) for unit, name in _CLASS_OF_RELATIVE.items()]
    for number, day in enumerate(WEEKDAYS):
        nouns.append((day[:3].lower(), day, "named-day", [words_of(t) for n, t in weekdays if n == number]))
    for field, noun, name, forms in nouns:
        for away, text in relatives(field):
            if away not in _DIRECTIONS:
                members.add(name, text, f"the {noun} {'after next' if away > 0 else 'before last'}")
                continue
            members.add(name, text, f"{_DIRECTIONS[away]} {noun}")
            words = words_of(text)
            if place := _find(words, forms):
                frames.append((words[: place.start], words[place.stop :], noun, away))
                # Not a word that has its direction built in, such as Swedish "ifjol".
                if len(words) > 1 and words[place] not in forms:
                    members.add(f"{field}-word" if field == noun else "weekday", words[place.start], noun)
    _add_directions(members, frames, days)


def _add_directions(
    members: Members, frames: list[tuple[Words, Words, str, int]], days: dict[int, str]
) -> None:
    """The words for "last", "this" and "next": those that go with one direction only, unlike an article."""
    directions: dict[str, set[int]] = defaultdict(set)
    for away, words in [(a, words_of(text)) for a, text in days.items()] + [
        (f[3], f[0] + f[1]) for f in frames
    ]:
        for word in words:
            directions[word].add(away)
    found: Counter[tuple[str, int, bool]] = Counter()
    for before, after, _, away in frames:
        sides = [side if any(len(directions[word]) == 1 for word in side) else () for side in (before, after)]
        if sum(map(bool, sides)) == 1:
            words = sides[0] or sides[1]
            while len(directions[words[0]]) > 1:
                words = words[1:]
            found[" ".join(words), away, bool(sides[1])] += 1
    may_follow = any(follows for _, _, follows in found)
    for (text, away, follows), count in found.items():
        # A character that goes with one noun only is half of a word: 明 is "next" in 明年, but not in 明月.
        if count > 1 or not is_unspaced(text):
            if not follows or (away and not is_unspaced(text)):
                members.add("last-next", text, _DIRECTIONS[away])
            if follows or (away and may_follow):
                members.add("last-next-after", text, _DIRECTIONS[away])


def _add_measures(members: Members, locale: Locale) -> None:
    """Words after which a number is an amount, however much it looks like a year."""
    patterns = [
        text
        for unit in _MEASURES
        for width in ("long", "short")
        for category, text in _unit_patterns(locale, unit, width).items()
        if category != "per"
    ]
    plurals = locale._data["currency_names_plural"]
    patterns += [_NUMBER + text for code in ("EUR", "USD") for text in plurals.get(code, {}).values()]
    for pattern in patterns:
        text = pattern.removeprefix(_NUMBER).strip()
        if pattern.startswith(_NUMBER) and (len(text.rstrip(".")) > 2 or is_unspaced(text)):
            members.add("measure", text)
    for sizes in locale.compact_decimal_formats.get("long", {}).values():
        for size in sizes.values():
            if len(text := size.pattern.lstrip("0").replace("'", "").strip()) > 2:
                members.add("measure", text)
