"""What depends on a place: the zone that a city names, and the holidays that differ by country."""

from functools import cache

from ...lang.locale import ENGLISH, locale_of
from ..calendar.feasts import holiday_date
from ..calendar.zones import city_zones
from ..meanings import Point
from ..phrase.spans import Words
from .cued_text import CuedText
from .sorts import in_english

UNKNOWN_ZONE = "?"
"""The zone of "3pm Springfield time"."""
_LONGEST_CITY = 3
_A_RECENT_YEAR = 2024


def zone_after(text: CuedText, start: int, end: int) -> tuple[str, int] | None:
    """The zone that is named in the pieces `start:end` or right behind them, and the piece after its name."""
    opening = text.skip(end, "place", marks=",(")
    if opening - end > 2:
        return None
    if not (
        text.holds("zone-word", start + 1, opening + _LONGEST_CITY + 1)
        or text.holds("zone", start, opening + 1)
    ):
        return None
    for index in (*range(start, end), opening):
        if named := _zone_at(text, index, index > start):
            zone, stop = named
            closer = "," if "," in text.words(end, opening) else ")"
            return zone, max(stop + (text.word(stop) == closer), end)
    return None


def zone_before(text: CuedText, start: int) -> str | None:
    cue = text.before(start - (text.word(start - 1) in ",:")).get("zone")
    return cue and cue.meaning


def _zone_at(text: CuedText, index: int, may_be_unknown: bool) -> tuple[str, int] | None:
    if cue := text.at(index).get("zone"):
        return cue.meaning, index + cue.size
    # "Tokyo time", or in another order "heure de Tokyo".
    leading = text.at(index).get("zone-word")
    first = text.skip(index + leading.size, "owner") if leading else index
    for size in range(_LONGEST_CITY, 0, -1):
        closing = text.at(first + size).get("zone-word")
        if leading or closing:
            stop = first + size + (closing.size if closing and not leading else 0)
            if zone := city_zones().get(" ".join(text.words(first, first + size))):
                return zone, stop
            is_name = all(
                text.is_capitalised(at) and not text.starts_line(at) for at in range(first, first + size)
            )
            if may_be_unknown and not leading and is_name and text.spaced[stop - 1].islower():
                return (UNKNOWN_ZONE, stop) if "own-zone" not in text.at(first) else None
    return None


@cache
def _national_holidays() -> tuple[dict[str, str], frozenset[str]]:
    """The rules by name, and a word of each name."""
    rules = locale_of(ENGLISH).cue_meanings["national-holiday"]
    return rules, frozenset(name.split()[0] for name in rules)


def national_holiday(words: Words, point: Point, country: str | None) -> tuple[Point, bool] | None:
    """For a holiday whose date differs by country: the point, and whether the country settled it."""
    holidays, first_words = _national_holidays()
    if first_words.isdisjoint(words):
        return None
    phrase = f" {' '.join(words)} "
    for name, rules in holidays.items():
        if f" {name} " in phrase and isinstance(usual := in_english(name), Point):
            rule = _rule_for(rules, country)
            settled = _with_rule(point, usual, rule)
            if settled:
                return settled, bool(rule)
    return None


def _rule_for(rules: str, country: str | None) -> str:
    for entry in rules.split(";") if country else ():
        countries, _, rule = entry.partition("=")
        if not {country, "*"}.isdisjoint(countries.split()):
            rule = rule.strip().replace("?", country or "")
            return rule if rule and holiday_date(rule, _A_RECENT_YEAR) else ""
    return ""


def _with_rule(point: Point, usual: Point, rule: str) -> Point | None:
    """None if the point is another holiday with the same words in it, such as "Canadian Thanksgiving"."""
    if (point.holiday, point.month, point.day) == (usual.holiday, usual.month, usual.day):
        return point._replace(holiday=rule, month=None, day=None) if rule else point
    origin = _with_rule(point.origin, usual, rule) if isinstance(point.origin, Point) else None
    return origin and point._replace(origin=origin)
