"""What the learner asks about an English meaning: whether two are the same, and what class one is of."""

from calendar import monthrange
from functools import cache, lru_cache

from ...lang.knowledge import english_forms
from ...lang.locale import locale_of
from ...patterns.elements import Element, Form, walk
from ...text.pieces import Pieces
from ...timex.meanings import SET, WEEKEND, Duration, Fixed, Point
from ...timex.phrase.spans import SpanMeaning, english_meaning

Sense = tuple[Point | Duration | Fixed, ...]
"""What a phrase means, whatever its wording. A range has two parts, and an unreadable phrase has none."""

STANDALONE = ("month", "weekday", "today", "season", "day-part", "named-hour", "holiday", "frequency")
"""The closed classes whose words are time expressions by themselves."""
UNITS = ("unit", "units")
MODIFIERS = ("last-next", "every", "some", "roughly", "part", "era", "meridiem", "o-clock")
OTHER_MODIFIERS = ("edge", "edge-after", "last-next-after")
"""Classes that only other languages have. Those in `-after` follow the noun."""
FUNCTION_WORDS = ("article", "preposition", "of")
_CLOSED = (*STANDALONE, *UNITS, "number", "ordinal", *MODIFIERS, *FUNCTION_WORDS)
_LEAP_YEAR = 2000
_OTHER_NAMES = {"number": "number-word", "ordinal": "ordinal-word"}
_PERIOD_CLASSES = {"day": ("a-day",), "week": ("a-week", "a-period"), "year": ("which-year",)}


def spaced(phrase: str) -> list[str]:
    """The pieces of a phrase, as `Pieces.spaced` has them but without the breaks."""
    return Pieces(" ".join(phrase.split())).spaced[1:-1]


@lru_cache(maxsize=50_000)
def sense_of(english: str) -> Sense:
    return plain_sense(english_meaning(english))


def plain_sense(meaning: SpanMeaning | None) -> Sense:
    if not meaning or not meaning.has_value or (getattr(meaning.first, "hour", 0) or 0) > 24:
        return ()
    return tuple(_plain(part) for part in (meaning.first, meaning.second) if part)


def _plain(meaning: Point | Duration | Fixed) -> Point | Duration | Fixed:
    """Makes "3pm" equal to "15:00", and "quarter to 5" to "4:45"."""
    if not isinstance(meaning, Point) or meaning.hour is None:
        return meaning
    hour, half = meaning.hour, meaning.meridiem
    if half in ("am", "pm") and hour <= 12:
        hour = hour % 12 + 12 * (half == "pm")
    minute = meaning.minute or 0
    if meaning.minutes_past:
        hour, minute = divmod((hour * 60 + minute + meaning.minutes_past) % (24 * 60), 60)
        hour = hour or (0 if half else 12)
    return meaning._replace(hour=hour, minute=minute, minutes_past=None, meridiem="24" if half else None)


def agree(a: Sense, b: Sense) -> bool:
    """Whether two meanings agree, though one may leave open the half of the day, an order or a century."""
    is_open = any(getattr(part, "numerals", None) for part in a + b)
    is_short = any(getattr(part, "short_year", None) is not None for part in a + b)

    def loose(part: Point | Duration | Fixed) -> Point | Duration | Fixed:
        if not isinstance(part, Point):
            return part
        if is_open and (numbers := part.numerals or (part.month and part.day and (part.month, part.day))):
            part = part._replace(numerals=tuple(sorted(numbers)), month=None, day=None)
        if is_short and part.year:
            part = part._replace(short_year=part.year % 100, year=None)
        return part._replace(meridiem=None)

    return list(map(loose, a)) == list(map(loose, b))


def outline(sense: Sense) -> tuple[object, ...]:
    """Which fields a meaning fills. "May 3" and "May 17" have one outline, and "May 1987" has another."""
    return tuple(
        frozenset(_filled(part) - {"meridiem"}) if isinstance(part, Point) else type(part) for part in sense
    )


def is_relative(sense: Sense) -> bool:
    """Whether it only counts days or other units from some date, as "tomorrow" does."""
    return isinstance(sense[0], Point) and _filled(sense[0]) <= {"origin", "shift", "grain"}


def recurs_yearly(english: str) -> bool:
    """Whether it names a day that a year can follow, as a holiday does."""
    sense, dated = sense_of(english), sense_of(f"{english} 1987")
    is_monthly = bool(sense) and isinstance(sense[0], Point) and _filled(sense[0]) == {"day"}
    are_days = all("a-day" in phrase_class_names(each, False) for each in (sense, dated))
    return dated != sense and are_days and not is_monthly


def _filled(point: Point) -> set[str]:
    return {name for name, value in point._asdict().items() if value is not None}


@lru_cache(maxsize=10_000)
def closed_class(english: str) -> str | None:
    """The closed class of the English grammar that holds the whole phrase."""
    translator, pieces = locale_of("en").translator, spaced(english)
    shapes = Pieces(english)[1].shapes
    if len(pieces) == 1 and "year" in shapes:
        return None
    found = (
        name
        for name in _CLOSED
        if name == english.lower() in FUNCTION_WORDS or translator.english_of(name, pieces) is not None
    )
    other = "roughly" if _is_hedge(english) else "last-next" if _is_pointer(english) else None
    return next(found, other) if pieces else None


def _is_pointer(english: str) -> bool:
    """Whether it picks one year, as "that" and "the following" do."""
    sense = sense_of(phrase := f"{english} year")
    is_one_word = len(english.lower().removeprefix("the ").split()) == 1 and english.lower() != "the"
    return (
        is_one_word
        and len(sense) == 1
        and is_relative(sense)
        and is_readable(phrase)
        and not sense_of(english)
    )


def _is_hedge(english: str) -> bool:
    """Whether it makes a length of time inexact, as "at most" does."""
    unit = locale_of("en").rules.classes["units"][0][0]
    sense = sense_of(phrase := f"{english} 3 {unit}")
    is_inexact = len(sense) == 1 and isinstance(sense[0], Duration) and bool(sense[0].mod)
    return is_inexact and is_readable(phrase) and not sense_of(english)


def is_readable(english: str) -> bool:
    """Whether it has a value, and no unknown word that the grammar only passes over."""
    sense, words = sense_of(english), english.split()
    unknown = (
        n for n, word in enumerate(words) if word.isalpha() and Form(word.lower()) not in _grammar_words()
    )
    garbled = (" ".join([*words[:n], words[n] * 2, *words[n + 1 :]]) for n in unknown)
    # "10 to 5" is read as a range of bare numbers, which have no value.
    has_value = any(getattr(part, "number", None) is None for part in sense)
    return has_value and all(map(_exists, sense)) and all(sense_of(each) != sense for each in garbled)


def _exists(part: Point | Duration | Fixed) -> bool:
    """No year has a 31 February."""
    if isinstance(part, Point) and part.month and part.day:
        return part.day <= monthrange(part.year or _LEAP_YEAR, part.month)[1]
    return True


@cache
def _grammar_words() -> set[Element]:
    rules = locale_of("en").rules
    phrases = [rule.pattern.infix for rule in rules.rules] + [
        m for ms in english_forms().values() for m in ms
    ]
    return {element for phrase in phrases for element in walk(phrase)}


def other_number(unit: str) -> str | None:
    """The plural of a unit in the singular, or its singular in the plural."""
    plural = f"{unit[:-1]}ies" if unit.endswith("ry") else f"{unit}s"
    singular = f"{unit[:-3]}y" if unit.endswith("ies") else unit[:-1]
    return {"unit": plural, "units": singular}.get(closed_class(unit) or "")


def is_ordinal(english: str) -> bool:
    return locale_of("en").translator.english_of("ordinal", spaced(english)) is not None


def word_class_names(english: str, closed: str) -> tuple[str, ...]:
    """The classes that a word with this meaning may join, the most specific first."""
    if closed in UNITS:
        part = (sense_of(f"3 {english}") or (None,))[0]
        if isinstance(part, Duration) and part.amounts[0][1] == 3:
            return f"{part.amounts[0][0]}-word{'s' * (closed == 'units')}", closed
    return ("edge", closed) if closed == "part" else (_OTHER_NAMES.get(closed, closed),)


def phrase_class_names(sense: Sense, is_counted: bool = True) -> tuple[str, ...]:
    """The classes of phrases with this kind of meaning, the most specific first."""
    if len(sense) != 1:
        return ()
    (meaning,) = sense
    if isinstance(meaning, Duration):
        # "the last 3 days" cannot stand where "3 days" does.
        return ("loose-lapse", "lapse") if meaning.mod else ("lapse",) if meaning.bare else ("recent-lapse",)
    if isinstance(meaning, Fixed):
        return ("set",) if meaning.type == SET else ()
    fields = _filled(meaning)
    if fields & {"number", "event"}:
        return ()
    is_day = bool(fields & {"day", "holiday", "numerals"}) or meaning.weekday not in (None, WEEKEND)
    if meaning.nth and (meaning.nth[1] == "day" or meaning.nth[1] in range(1, WEEKEND)):
        is_day = True
    grain = "day" if is_day else meaning.grain
    if "hour" in fields:
        # An hour whose half of the day is open can still be given one.
        return () if grain or meaning.shift else ("time",) if meaning.meridiem else ("clock-time", "time")
    if "day_part" in fields:
        return ("a-night",) if grain else ()
    if meaning.shift and not grain:
        # One word for "in 2 days" names a day, as "tomorrow" does.
        named = () if is_counted else _PERIOD_CLASSES.get(meaning.shift[-1][0], ())
        return named or ("offset",)
    if fields == {"month", "day"}:
        return "month-day", "a-day"
    if fields - ({"mod"} if meaning.mod == "APPROX" else set()) <= {"year", "short_year", "era"}:
        return ("any-year",)
    if grain != "day" and fields & {"mod", "month", "quarter", "half", "season", "scale"}:
        return ("a-period",)
    return _PERIOD_CLASSES.get("week" if "week" in fields and not is_day else grain or "", ("a-period",))
