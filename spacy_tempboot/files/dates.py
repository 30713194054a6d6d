"""The date of a document or of an event, as exports spell it."""

import re
import unicodedata
from datetime import datetime, timezone
from functools import cache

from dateutil.parser import isoparse, parse, parserinfo

from ..errors import TempbootError
from ..lang.tags import read_tag
from ..timex.calendar.reference import reference_time, without_zone_name

_ISO = re.compile(
    r"\d{4}-\d\d-\d\d(?:T\d\d(?::\d\d(?::\d\d(?:\.\d+)?)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?(?:\[[\w/+-]+\])?)?"
)
# Seconds since 1970, as Slack writes them, or milliseconds, as JavaScript and pandas do.
_EPOCH = re.compile(r"(\d{9,10})(?:\.\d+)?|(1\d{9})\d{3}(?:\.0)?")
_DATE_AND_HOUR = re.compile(r"(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d[0-2]\d")
_YEAR_FIRST = re.compile(r"\D*\d{4}")
_FULL_YEAR = re.compile(r"\d{4}")
_SHORT_YEAR = re.compile(r"(\d\d?[-/.](?:\d\d?|[^\W\d]{3,4})[-/.])(\d\d)(?!\d)")
_ALL_NUMBERS = re.compile(r"\d+([-/.])\d+\1\d+")
# dateutil follows POSIX, where GMT+1 lies west of Greenwich. Exports mean the opposite.
_BEFORE_OFFSET = re.compile(r"(?:GMT|UTC)(?=[+-]\d)")
# What databases, spreadsheets, R and pandas write for a missing value.
_ABSENT = {"", "-", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n", "xxxx-xx-xx"}
_MAX_CHARS = 80
# Whatever a spelling leaves out comes from the default, so it shows as a difference between these two.
_DEFAULTS = (datetime(2000, 1, 1, 0), datetime(2004, 3, 2, 1))


def parse_dct(given: object, order: str | None = None, lang: str | None = None) -> str | None:
    """A date or time in ISO 8601, or None for an empty one. `order` is "DMY" or "MDY"."""
    text = "" if given is None else " ".join(unicodedata.normalize("NFKC", str(given)).split())
    if text.lower() in _ABSENT:
        return None
    unreadable = TempbootError(f'"{text[:_MAX_CHARS]}" is not a full date. Write it as in 2024-03-15.')
    if len(text) > _MAX_CHARS or (text.isdecimal() and len(text) < 8):
        raise unreadable
    try:
        if epoch := _EPOCH.fullmatch(text):
            return _from_epoch(epoch[1] or epoch[2])
        if _ISO.fullmatch(text):
            isoparse(without_zone_name(text))
            reference_time(text)
            return text
        if lang and (lang := read_tag(lang).code) != "en":
            text, order = _localised(text, order, lang)
        return _parse(text, order)
    except TempbootError:
        raise
    except (ValueError, OverflowError):
        raise unreadable from None


def _from_epoch(seconds: str) -> str:
    if _DATE_AND_HOUR.fullmatch(seconds):
        raise TempbootError(
            f'"{seconds}" may be seconds since 1970, or a date and an hour. Write it as in 2024-03-15.'
        )
    return datetime.fromtimestamp(int(seconds), timezone.utc).isoformat()


def _parse(text: str, order: str | None) -> str:
    # dateutil would take the century of a short year from the system clock.
    if short := _SHORT_YEAR.match(text):
        if not order:
            raise TempbootError(f'"{text}" has a short year. Give --date-order MDY or DMY.')
        text = f"{short[1]}{datetime.strptime(short[2], '%y').year}{text[short.end() :]}"
    if not _FULL_YEAR.search(text):
        raise ValueError(text)
    text = _BEFORE_OFFSET.sub(" ", text)
    day_first = {"DMY": [True], "MDY": [False], None: [False, True]}[order]
    readings = [
        [parse(text, default=default, dayfirst=first, tzinfos=_offset_only) for default in _DEFAULTS]
        for first in ([False] if _YEAR_FIRST.match(text) else day_first)
    ]
    moment, check = readings[0]
    if moment.date() != check.date() or f"{moment.year:04}" not in text:
        raise ValueError(text)
    if moment != readings[-1][0]:
        raise TempbootError(
            f'"{text}" may be {moment.date()} or {readings[-1][0].date()}. Give --date-order MDY or DMY.'
        )
    return moment.isoformat(timespec="seconds") if moment == check else moment.date().isoformat()


def _offset_only(name: str | None, offset: int | None) -> int | None:
    """A zone's abbreviation may mean several zones, so only an offset from UTC is kept."""
    return offset


def _localised(text: str, order: str | None, lang: str) -> tuple[str, str | None]:
    """The date with dateutil's own words for those of the language, and the order of its numbers."""
    words, pattern, short_format = _date_words(lang)
    digits = "".join(str(unicodedata.decimal(character, character)) for character in text)
    months = [words[word.lower()] for word in pattern.findall(digits) if words[word.lower()]]
    # A short weekday may also be a month, as the Spanish "mar" is. The weekday then comes first.
    extra = len(months) - (0 if _ALL_NUMBERS.search(digits) else 1)

    def translate(found: re.Match[str]) -> str:
        nonlocal extra
        month = words[found[0].lower()]
        extra -= bool(month)
        return month if month and extra < 0 else " "

    text = " ".join(pattern.sub(translate, digits).replace("( )", "").split()).lstrip(",. ")
    # A date with another separator than the language's own was written by a program with other settings.
    own = re.match(r"d+(\W)", short_format)
    return text, order or ("DMY" if own and re.match(rf"\d\d?{re.escape(own[1])} ?\d", text) else None)


@cache
def _date_words(lang: str) -> tuple[dict[str, str], re.Pattern[str], str]:
    """From CLDR: the words of dates with the month that each names, their pattern, and the short format."""
    from babel import Locale, UnknownLocaleError

    try:
        locale = Locale.parse(lang)
    except UnknownLocaleError:
        locale = Locale("en")
    words: dict[str, str] = {}
    for date_format in locale.date_formats.values():
        # Its literal words, such as the Spanish "de" and the Chinese signs for year, month and day.
        words |= dict.fromkeys(
            re.findall(r"[^\s\d,./()-]+", re.sub(r"%\(\w+\)s", " ", date_format.format)), ""
        )
    for context in ("format", "stand-alone"):
        for width in ("wide", "abbreviated"):
            words = dict.fromkeys(locale.days[context][width].values(), "") | words
            for number, name in locale.months[context][width].items():
                if not any(map(str.isdigit, name)):
                    words[name] = parserinfo.MONTHS[number - 1][0]
    words = {word.lower().rstrip("."): month for word, month in words.items()}
    # Only the letters of scripts with spaces, which end before U+0E00, continue a word.
    letter = r"[^\W\d\u0e00-\U0010ffff]"
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!{letter})(?:{choices})(?!{letter})", re.IGNORECASE)
    return words, pattern, locale.date_formats["short"].pattern
