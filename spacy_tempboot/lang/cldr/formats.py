"""What CLDR's date, time, interval and list formats show: the order of fields, and the words between them."""

import re
from collections.abc import Iterator

from babel import Locale
from babel.dates import DateTimePattern, tokenize_pattern

from ...patterns.elements import exact, phrase_text
from ...text.pieces import is_unspaced
from .members import Members, cldr_table, words_of
from .names import MONTHS, names_of

Format = list[tuple[str, str]]
"""Each field's class, with the text after it. The first entry has no field."""

_CLASS_OF_FIELD = {
    "y": "year-number",
    "Y": "year-number",
    "d": "day-number",
    "M": "month-number",
    "L": "month-number",
    "G": "era",
    "w": "digits",
    "Q": "quarter",
    "E": "weekday-name",
    "c": "weekday-name",
    **dict.fromkeys("hHkK", "hour"),
    "m": "minute",
    **dict.fromkeys("aBb", "period"),
}
_DATE_SKELETONS = [
    "y",
    "d",
    "Md",
    "MMMd",
    "MMMMd",
    "yMMM",
    "yMMMM",
    "yMd",
    "yMMMd",
    "yMMMMd",
    "yw",
    "yQQQ",
    "yQQQQ",
]
_DAY_AND_MONTH = "<day-number> <month-name>"
_WITH_PERIOD = "<loose-time> <period>"
# The class and the meaning of a format, by its fields.
_DATES = {
    ("year-number",): ("marked-year", "<year-number>"),
    ("day-number",): ("marked-day", "<day-number>"),
    ("day-number", "month-name"): ("month-day", _DAY_AND_MONTH),
    ("month-name", "year-number"): ("a-period", "<month-name> <year-number>"),
    ("day-number", "month-name", "year-number"): ("full-date", "<day-number> <month-name> <year-number>"),
    ("day-number", "month-number", "year-number"): ("full-date", "<day-number> <month-number> <year-number>"),
    ("digits", "year-number"): ("a-week", "week <digits> <year-number>"),
    ("quarter", "year-number"): ("a-period", "<quarter> <year-number>"),
}
# Arabic and Hebrew join "and" to the next word. These classes often start an expression.
_AFTER_AND = ("today", "weekday", "month", "offset", "bare-offset", "a-week", "which-year")
_AFFIX = r"[^\s.,،()/\u0f0b-]*"
# Thai years are counted from 543 BC.
_YEARS_AHEAD = {"th": (543, "พ.ศ.", range(2400, 2650))}
_SOLAR_HIJRI, _SOLAR_YEARS, _SOLAR_YEARS_BEHIND = {"fa"}, range(1300, 1450), 621


def _parse(pattern: DateTimePattern | str) -> Format:
    fields = [("", "")]
    for _, value in tokenize_pattern(str(pattern)):
        if isinstance(value, str):
            fields[-1] = fields[-1][0], fields[-1][1] + value
        else:
            letter, width = value
            name = _CLASS_OF_FIELD.get(letter, letter)
            fields.append(("month-name" if name == "month-number" and width > 2 else name, ""))
    return fields


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _optional(text: str) -> str:
    return f"({phrase_text(exact(text))})?" if words_of(text) else ""


def _words(text: str) -> str:
    """In the rule syntax. A full stop or a comma at either end may be left out."""
    lead, core, tail = re.fullmatch(r"([\s.,،]*)(.*?)([\s.,،]*)", text).groups()  # type: ignore[union-attr]
    return " ".join(filter(None, (_optional(lead), phrase_text(exact(core)), _optional(tail))))


def add_formats(members: Members, locale: Locale) -> None:
    numeric = [field for field in _parse(locale.date_formats["short"]) if field[0] != "era"]
    if not members.spellings("cue-date-order"):
        members.add("cue-date-order", "".join(name[0] for name, _ in numeric[1:]))
    _add_month_numbers(members, locale)
    patterns = [locale.date_formats[length] for length in ("full", "long", "medium", "short")]
    patterns += filter(None, map(locale.datetime_skeletons.get, _DATE_SKELETONS))
    for pattern in patterns:
        _add_date(members, locale, _parse(pattern))
    _add_times(members, locale)
    _add_links(members, locale)
    if locale.language in _YEARS_AHEAD:
        ahead, era, years = _YEARS_AHEAD[locale.language]
        for year in years:
            members.add("local-year", str(year), str(year - ahead))
        members.add("marked-year", f"{era} <local-year>", "<local-year>")
    if locale.language in _SOLAR_HIJRI:
        # Most of such a year lies in one Gregorian year.
        for year in _SOLAR_YEARS:
            members.add("local-year", str(year), f"about {year + _SOLAR_YEARS_BEHIND}")


def _add_month_numbers(members: Members, locale: Locale) -> None:
    counted = (
        is_unspaced(locale.months["format"]["wide"][1][-1]) and _parse(locale.datetime_skeletons["M"])[1][1]
    )
    for number, month in enumerate(MONTHS, 1):
        members.add("month-number", str(number), month)
        members.add("month-number", f"{number:02}", month)
    if counted:
        # 3月, 03月 and 三月 are all March.
        numbers = members.spellings("hour-number-word")
        for number, month in enumerate(MONTHS, 1):
            # Only the first form, which is the one for counting: 两月 is two months.
            for words in [words for words, digits in numbers.items() if digits == str(number)][:1]:
                members.add("month-number", "".join(words), month)
        members.add("counted-month", f"<month-number> {counted}", "<month-number>")
        members.add("month", "<counted-month>")
        for words in members.spellings("zero"):
            members.add("hour-number-word", "".join(words), "0")
    else:
        # After 7月8日, a year belongs to the next date.
        members.add("later-year", "<which-year>")


def _without_affixes(members: Members, locale: Locale, fields: Format) -> Format:
    """Letters that touch the name of a month, as in Hebrew "בMMMM", make another form of that name."""
    fields = list(fields)
    for place, (name, after) in enumerate(fields):
        if name == "month-name":
            before = fields[place - 1][1]
            prefix, suffix = (re.search(p, t)[0] for p, t in ((f"{_AFFIX}$", before), (_AFFIX, after)))  # type: ignore[index]
            if prefix + suffix and not is_unspaced(prefix + suffix):
                for width, kind in (("wide", "month"), ("abbreviated", "short-month")):
                    for number, text in names_of(locale.months, width):
                        members.add(kind, prefix + text + suffix, MONTHS[number - 1])
                if prefix and not suffix:
                    members.add_prefixed(prefix, ("weekday", "named-day", "a-week", "which-year"))
                fields[place - 1] = fields[place - 1][0], before.removesuffix(prefix)
                fields[place] = name, after.removeprefix(suffix)
    return fields


def _spellings(text: str) -> list[str]:
    """Brackets hold letters that may be left out, as in Basque "y(e)ko"."""
    return list(dict.fromkeys((text, re.sub(r"[()]", "", text), re.sub(r"\(.*?\)", "", text))))


def _add_date(members: Members, locale: Locale, fields: Format) -> None:
    fields = _without_affixes(members, locale, fields)
    for place, (name, after) in enumerate(fields):
        if name == "weekday-name" and place < len(fields) - 1 and _has_letters(after):
            members.add("after-weekday", after.strip(" ,"))
        if name == "day-number" and after.startswith("."):
            members.add_pattern("ordinal-suffix", ".&<glued>")
    fields = [field for field in fields if field[0] not in ("weekday-name", "era")]
    names = tuple(sorted(name for name, _ in fields[1:]))
    between = [after for _, after in fields[1:-1]]
    lettered = any(_has_letters(after) for _, after in fields)
    if names == ("day-number", "month-number") and between == ["."] and fields[1][0] == "day-number":
        members.add_pattern("month-day", "<dotted-day> .&<glued>", "<dotted-day>")
    if _has_letters(dict(fields).get("month-number", "")):
        # The word after the number is part of the month's name already.
        fields = [("month-name", "") if name == "month-number" else (name, after) for name, after in fields]
        names = tuple(sorted(name for name, _ in fields[1:]))
    elif "month-number" in names:
        if between == [".", "."]:
            members.add_pattern("full-date", "0.0.00 | 0.00.00 | 00.0.00")
        # Other numeric dates are one piece.
        if len(names) == 3 and len(between[0]) > 1:
            mark = phrase_text(exact(between[0]))
            slots = (f"<{name.replace('day-number', 'day')}>" for name, _ in fields[1:])
            numbers = f" {mark} ".join(slots)
            members.add_pattern("full-date", numbers, "<day> <month-number> <year-number>")
            short = numbers.replace("<year-number>", "<short-digits>&00")
            members.add_pattern("full-date", short, "<day> <month-number> '<short-digits>")
        return
    if [name for name, _ in fields[1:3]] == ["day-number", "month-name"] and not _has_letters(between[0]):
        members.add_pattern("month-day", f"<day-number> {_words(between[0])} <month-name>", _DAY_AND_MONTH)
    if names not in _DATES or (len(names) == 1 and not lettered):
        return
    if names == ("month-name", "year-number") and _has_letters(between[0]) and fields[1][0] == "month-name":
        members.add("of", between[0])
    parts = []
    for place, (name, after) in enumerate(fields):
        after = after.rstrip(" ,،") if place == len(fields) - 1 else after
        words = " | ".join(filter(None, map(_words, _spellings(after))))
        if place == len(fields) - 1 and not _has_letters(after):
            words = ""
        elif place == len(fields) - 1 and name == "year-number" and len(names) > 1 and _has_letters(after):
            # Russian ends a date with "г.", but need not.
            members.add_pattern("marked-year", f"<year-number> ({words})", "<year-number>")
            words = ""
        parts += [f"<{name}>"] * bool(name) + [f"({words})" if " | " in words else words]
    members.add_pattern(_DATES[names][0], " ".join(parts), _DATES[names][1])


def _interval_patterns(locale: Locale, *skeletons: str) -> Iterator[list[str]]:
    for skeleton in skeletons:
        yield from locale.interval_formats.get(skeleton, {}).values()


def _add_times(members: Members, locale: Locale) -> None:
    patterns = [
        locale.time_formats["short"],
        *map(locale.datetime_skeletons.get, ("H", "Hm", "Bh", "Bhm", "hm")),
    ]
    patterns += [halves[-1] for halves in _interval_patterns(locale, "H", "Hm")]
    for fields in map(_parse, filter(None, patterns)):
        names = [name for name, _ in fields]
        if "hour" not in names:
            continue
        if "period" in names:
            first = names.index("period") < names.index("hour")
            members.add_pattern(
                "time", "<period> <loose-time>" if first else "<loose-time> <period>", _WITH_PERIOD
            )
        if _has_letters(fields[0][1]):
            members.add_pattern("clock-lead", _words(fields[0][1].strip()))
        # It follows the minutes in "15:30 Uhr", and the hour in 15時30分.
        words = [after for name, after in fields if name in ("hour", "minute") and _has_letters(after)]
        if words:
            members.add_pattern("o-clock", _words(words[0].strip()))
    if not members.spellings("o-clock") and not is_unspaced(locale.months["format"]["wide"][1][-1]):
        # The language says "5 hours" for five o'clock.
        members.add_pattern("hours-as-time", "<hour-number> (<hour-word> | <hour-words>)", "<hour-number>:00")
    for pattern in (
        *cldr_table(locale, "datetime_formats_relative").values(),
        *locale.datetime_formats.values(),
    ):
        for text in re.split(r"\{[01]\}", " " + pattern.replace("'", ""))[:2]:
            if _has_letters(text):
                # What is joined to the date, as Japanese の is, says "of" and not "at".
                for name in ("cue-same-day", *(("at", "cue-clock-time") if text[0].isspace() else ("of",))):
                    members.add(name, text.strip(" ,"))
                if text.strip().endswith("."):
                    # An abbreviation such as "kl." says "o'clock", and is no mere preposition.
                    members.add("hour-lead", text.strip(" ,"))
    if not is_unspaced(locale.months["format"]["wide"][1][-1]):
        # "saat 9", "ora 14"
        for name in ("hour-lead", "at"):
            members.add(name, "<hour-word>")


def _add_links(members: Members, locale: Locale) -> None:
    links = locale.interval_formats[None].split("{0}")[-1].split("{1}")[:1]
    for halves in _interval_patterns(locale, "y", "yMMMd", "MMMd", "Hm"):
        # What the first half ends with, beyond what the second one does.
        first, second = _parse(halves[0])[-1], dict(_parse(halves[-1]))
        links.append(first[1].removeprefix(second.get(first[0], "").rstrip()))
    for link in links:
        if len(words_of(link)) <= 2 and _has_letters(link) and not set(link) & set("-–～~"):
            members.add("cue-range", link)
    for style in ("standard", "or"):
        for place, pattern in locale.list_patterns.get(style, {}).items():
            link = pattern.partition("{0}")[2].partition("{1}")[0]
            if link.strip() != ", or" and link.strip() != "or":
                members.add("cue-list", link)
                if (style, place) == ("standard", "2") and _has_letters(link):
                    members.add("cue-pair", link)
                    if link[0].isspace() and link[-1].isalpha() and not is_unspaced(link.strip()):
                        members.add_prefixed(link.strip(), _AFTER_AND)
