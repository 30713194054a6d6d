"""The rules of any language that CLDR describes: its words and formats, in the classes of `grammar.txt`.

Importing this package imports Babel, so only a language that is not bundled does.
"""

from pathlib import Path

from babel import Locale, localedata

from ...patterns.rule_file import parse_rule_file
from ...patterns.rules import RuleSet, merge_classes
from ..knowledge import language_folder
from ..spacy_languages import stop_words
from .cases import add_cases, add_time_case
from .feasts import add_holidays
from .formats import add_formats
from .members import Members
from .names import add_names
from .numbers import add_numbers
from .relatives import add_relatives
from .units import add_units

# Where spaCy's code is not CLDR's, or the language has a second script or standard.
_CLDR_CODES = {
    "kmr": ("ku",),
    "pt": ("pt", "pt_PT"),
    "sr": ("sr", "sr_Latn"),
    "tl": ("fil",),
    "zh": ("zh", "zh_Hant"),
}
# What CLDR would otherwise decide.
_USUAL_FORMS = (
    ("number", "<numeral>", ""),
    ("a-month", "<month>", ""),
    ("a-weekday", "<weekday>", ""),
    ("later-year", "<which-year>", ""),
    ("month-day", "(<day> <month> | <month> <day>)", "<day> <month>"),
)


def cldr_locales(code: str) -> list[Locale]:
    """The descriptions that name at least the language's months. The main one is first."""
    codes = _CLDR_CODES.get(code, (code,))
    locales = [Locale.parse(each) for each in codes if each.isidentifier() and localedata.exists(each)]
    unnamed = Locale("root").months["format"]["wide"][1]
    return [locale for locale in locales if locale.months["format"]["wide"][1] != unnamed]


def _add_common_words(members: Members, code: str) -> None:
    """Romanian "mai" is May, but far more often "more". spaCy's stop words show such names."""
    common = stop_words(code)
    for name in ("month", "day-part", "named-hour"):
        for word, *more in members.spellings(name):
            if not more and word in common and not members.has("today", word):
                members.add("also-a-word", word)


def cldr_rules(code: str) -> RuleSet | None:
    """None for a language that CLDR does not describe."""
    locales = cldr_locales(code)
    if not locales:
        return None
    members = Members()
    for add in (add_numbers, add_units, add_relatives, add_names, add_cases, add_formats):
        for locale in locales:
            add(members, locale)
    if not language_folder(code).is_dir():
        # A bundled language has the true forms, and needs no guesses.
        add_time_case(members, locales[0])
    add_holidays(members, locales[0])
    _add_common_words(members, code)
    rules = _with_grammar(members)
    path = Path(__file__).with_name("calendars") / f"{code}.txt"
    calendars = parse_rule_file(path.read_text("utf-8"), str(path)).added_members if path.exists() else {}
    return RuleSet(rules.rules, merge_classes(rules.classes, calendars))


def wordless_rules() -> RuleSet:
    """The shared grammar alone, for a language whose every word must come from seeds."""
    members = Members()
    for name, pattern, meaning in _USUAL_FORMS:
        members.add_pattern(name, pattern, meaning)
    return _with_grammar(members)


def _with_grammar(members: Members) -> RuleSet:
    path = Path(__file__).with_name("grammar.txt")
    shared = parse_rule_file(path.read_text(encoding="utf-8"), str(path))
    return RuleSet(shared.rules, merge_classes(shared.added_members, members.classes()))
