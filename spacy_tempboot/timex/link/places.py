"""What depends on a place: the zone that a city names, and the holidays that differ by country."""

from functools import cache, lru_cache, partial
from itertools import takewhile

from ...lang.locale import ENGLISH, locale_of
from ...lang.tags import main_country
from ...text.cache import Memo
from ..calendar.zones import abbreviation_offset, city_zones, is_abbreviation, zone_names
from ..cues.text import CuedText, CueIndex
from ..meanings import Point
from ..phrase.spans import Words
from .sorts import in_english

UNKNOWN_ZONE = "unknown"
"""The zone of "3pm Springfield time"."""
_LONGEST_CITY, _LONGEST_OFFSET = 3, 5


def zone_after(text: CuedText, start: int, end: int) -> tuple[str, int] | None:
    """The zone that is named in the pieces `start:end` or right behind them, and the piece after its name."""
    opening = text.skip(end, "place", marks=",(")
    if opening - end > 2:
        return None
    if not (
        text.holds("zone-word", start + 1, opening + _LONGEST_CITY + 1)
        or text.holds("zone", start, opening + 1)
    ):
        return _bare_zone(text, end)
    for index in (*range(start, end), opening):
        if named := _zone_at(text, index, index > start):
            zone, stop = named
            closer = "," if "," in text.words(end, opening) else ")"
            return zone, max(stop + (text.word(stop) == closer), end)
    return None


def past_gloss(text: CuedText, end: int) -> int:
    """The piece after the "(Pacific Time)" that spells out the zone before it, or else `end`."""
    words = text.words(end, end + _LONGEST_OFFSET + 1)
    closing = end + words.index(")") if words[:1] == ["("] and ")" in words else end
    return closing + 1 if closing > end and "zone-word" in text.before(closing) else end


def zone_before(text: CuedText, start: int) -> str | None:
    cue = text.before(start - (text.word(start - 1) in ",:")).get("zone")
    return cue and cue.meaning


@lru_cache(maxsize=8)
def _zones(index: CueIndex) -> Memo[Words, str | None]:
    return Memo(partial(_zone_called, index), limit=4096)


def _zone_called(index: CueIndex, words: Words) -> str | None:
    if not all(word[0].isalnum() or word in "+-/_" for word in words) or not words[-1][0].isalnum():
        return None
    names = [" ".join([*words, word]) for word in index.locale.cues["zone-word"]]
    cues = (index.phrases.get(name, {}).get("zone") for name in names)
    zone = next((cue.meaning for cue in cues if cue), None) or city_zones().get(" ".join(words))
    if zone := zone or zone_names().get("".join(words) if "/" in words else ""):
        return zone
    time = in_english("13:00", *words)
    return time.zone if isinstance(time, Point) and time._replace(zone=None) == in_english("13:00") else None


def _named_zone(text: CuedText, first: int) -> tuple[str, int] | None:
    """A name such as "Pacific", "London" or "UTC+2" that stands alone, and the piece after it."""
    if first >= len(text.spaced) - 1 or not text.is_capitalised(first):
        return None
    longest = tuple(text.words(first, min(first + _LONGEST_OFFSET, len(text.spaced) - 1)))
    name, zones = tuple(takewhile(str.isalpha, longest)), _zones(text.index)
    # Only a zone's name takes an offset, which spares a parse for the numbers in each line of a log.
    if name and not zones[name]:
        longest = tuple(takewhile(lambda word: not word[0].isdecimal(), longest))
    for size in range(len(longest), 0, -1):
        words, stop = longest[:size], first + size
        if not (zone := zones[words]):
            continue
        if any(word.isalpha() and "function-word" in text.at(first + at) for at, word in enumerate(words)):
            continue
        goes_on = text.is_capitalised(stop) and not text.starts_line(stop)
        if not goes_on and "no-city" not in text.exactly(first, stop):
            return zone, stop
    return None


def _bare_zone(text: CuedText, end: int) -> tuple[str, int] | None:
    """As in "9am Pacific" and "10:00 (Berlin)". The place of "at 6 London awoke" is none."""
    in_brackets = text.word(end) == "("
    named = None if text.starts_line(end) else _named_zone(text, end + in_brackets)
    if not named or (text.word(named[1]) != ")" if in_brackets else not _closes_zone(text, named[1])):
        return None
    return named[0], named[1] + in_brackets


def _closes_zone(text: CuedText, index: int) -> bool:
    word = text.word(index)
    return (
        text.starts_line(index) or (word != "'" and not word.isalpha()) or "function-word" in text.at(index)
    )


def zone_of_text(text: CuedText) -> str | None:
    """The zone of "all times are Eastern" or of a form's field, if the text gives only one."""
    zones = set()
    for index in text.places("all-times"):
        first = text.skip(index, "all-times", "be", "place", marks=":(")
        if named := _zone_at(text, first, False) or _named_zone(text, first):
            zones.add(named[0])
    zones.discard(UNKNOWN_ZONE)
    zone = zones.pop() if len(zones) == 1 else None
    return abbreviation_offset(zone, None)[0] if zone and is_abbreviation(zone) else zone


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


def national_holiday(words: Words, point: Point, country: str | None, lang: str) -> tuple[Point, bool] | None:
    """For a holiday whose date differs by country: the point, and whether the country settled it.

    With no country, it has its date in the language's main one.
    """
    holidays, first_words = _national_holidays()
    if first_words.isdisjoint(words):
        return None
    phrase = f" {' '.join(words)} "
    for name, rules in holidays.items():
        if f" {name} " in phrase and isinstance(usual := in_english(name), Point):
            rule = _rule_for(rules, country or "")
            settled = _with_rule(point, usual, rule if country else _rule_of_language(rules, lang))
            if settled:
                return settled, bool(rule)
    return None


def _rule_of_language(rules: str, lang: str) -> str:
    rule = "" if lang == ENGLISH else _rule_for(rules, main_country(lang) or "")
    # The library may lack a holiday that is given by its name, and the usual date serves better than none.
    return "" if ":" in rule else rule


def _rule_for(rules: str, country: str) -> str:
    for entry in rules.split(";") if country else ():
        countries, _, rule = entry.partition("=")
        if not {country.partition("-")[0], "*"}.isdisjoint(countries.split()):
            return rule.strip().replace("?", country)
    return ""


def _with_rule(point: Point, usual: Point, rule: str) -> Point | None:
    """None if the point is another holiday with the same words in it, such as "Canadian Thanksgiving"."""
    if (point.holiday, point.month, point.day) == (usual.holiday, usual.month, usual.day):
        return point._replace(holiday=rule, month=None, day=None) if rule else point
    origin = _with_rule(point.origin, usual, rule) if isinstance(point.origin, Point) else None
    return origin and point._replace(origin=origin)
