"""Number words in all their genders and cases, from CLDR's spelling rules."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from os.path import commonprefix

from babel import Locale
from unicode_rbnf import RbnfEngine
from unicode_rbnf.engine import RbnfError

from ...text.pieces import is_unspaced
from .members import Members, words_of

_RBNF_CODES = {"nb": "no"}
# Forms for cheques and for the days of the lunar month.
_SPECIAL_PURPOSES = ("financial", "days", "latn", "verbose")
_LAST_DAY = 31
_SHORTEST_STEM = 3
# Where a language writes a number as one word, these are the larger ones that count time.
_ROUND_NUMBERS = (*range(100, 1001, 50), 120, 180, 360, 365, 2000)
_SPOKEN_YEARS = range(1980, 2040)
_ROMAN = [
    "i",
    "ii",
    "iii",
    "iv",
    "v",
    "vi",
    "vii",
    "viii",
    "ix",
    "x",
    "xi",
    "xii",
    "xiii",
    "xiv",
    "xv",
    "xvi",
    "xvii",
    "xviii",
    "xix",
    "xx",
    "xxi",
]


def english_ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


class _Speller:
    def __init__(self, code: str) -> None:
        self._engine = RbnfEngine.for_language(code)
        public = [name for name, rules in self._engine.rulesets.items() if not rules.is_private]
        usual = [n for n in public if n.startswith("spellout") and not any(p in n for p in _SPECIAL_PURPOSES)]
        self.ordinals = [name for name in usual if "ordinal" in name]
        self.years = [name for name in usual if "year" in name]
        self.cardinals = [name for name in usual if name not in self.ordinals + self.years]
        self.counting = [name for name in self.cardinals if name == "spellout-numbering"]

    def __call__(self, number: int, forms: Iterable[str]) -> list[str]:
        spellings = []
        for form in forms:
            # A form may have no rule for a number, or one that falls back on digits.
            with suppress(RbnfError):
                spellings.append("".join(self._engine.iter_format_number(number, form)).replace("\xad", ""))
        return [text for text in dict.fromkeys(spellings) if text and not any(map(str.isdigit, text))]


@cache
def _speller(code: str) -> _Speller | None:
    code = _RBNF_CODES.get(code, code)
    return _Speller(code) if code in RbnfEngine.get_supported_languages() else None


def adjective_endings(locale: Locale) -> list[str]:
    """The endings for gender, number and case, as the forms of "fifth" and "fourth" show them."""
    spell, endings = _speller(locale.language), []
    for forms in (spell(number, spell.ordinals) for number in (5, 4) if spell):
        stem = commonprefix(forms)
        endings += [form.removeprefix(stem) for form in forms] if len(stem) >= _SHORTEST_STEM else []
    return list(dict.fromkeys(endings))


def add_numbers(members: Members, locale: Locale) -> None:
    symbols = locale.number_symbols["latn"]
    if not members.spellings("cue-decimal-mark"):
        members.add("cue-decimal-mark", symbols["decimal"])
        # Where the decimal mark is a comma, 20.15 is a time.
        members.add_pattern("number", "<numeral>" + "&!<dotted-clock>" * (symbols["decimal"] == ","))
    if symbols["group"].isspace():
        members.add("number", "<short-digits> <three-digits>", "<short-digits><three-digits>")
    for number, numeral in enumerate(_ROMAN, 1):
        members.add("roman", numeral, english_ordinal(number))
    if spell := _speller(str(locale)) or _speller(locale.language):
        _add_cardinals(members, spell)
        _add_hundreds(members, spell)
        _add_ordinals(members, spell)
        # In Korean, a one-syllable number and a unit are often two syllables of another word.
        for number in range(1, 11) if locale.language == "ko" else ():
            for text in spell(number, spell.counting):
                members.add("syllable-number", text)


def _add_cardinals(members: Members, spell: _Speller) -> None:
    for number in range(100):
        name = "zero" if not number else "digit-word" if number < 10 else "two-digit-word"
        for text in spell(number, spell.cardinals):
            # French may be written with spaces for its hyphens.
            for spelling in {text: 0, text.replace("-", " "): 0}:
                members.add(name, spelling, str(number))
        # Other forms of "one" are articles, which do not name a day or an hour.
        for text in spell(number, spell.counting if number == 1 else spell.cardinals):
            if 0 < number <= _LAST_DAY:
                members.add("hour-number-word" if number <= 24 else "late-day-word", text, str(number))
    for number in _ROUND_NUMBERS:
        for text in spell(number, spell.cardinals):
            members.add("number-word", text, str(number))


def _add_hundreds(members: Members, spell: _Speller) -> None:
    """What stands before the last two digits, as "mil novecientos" does in 1923."""
    digits = [spell(digit, spell.counting)[:1] for digit in range(10)]
    year_forms = spell.years
    if all(digits) and "".join(digits[int(digit)][0] for digit in "1995") in spell(1995, year_forms):
        year_forms = []
        members.add(
            "spoken-year", "<year-start> <digit> <digit> <digit>", "<year-start><digit><digit><digit>"
        )
        members.add("year-start", digits[1][0], "1")
        members.add("year-start", digits[2][0], "2")
    for hundreds in (*range(1, 10), *range(17, 21)):
        name = "hundreds" if hundreds < 10 else "year-hundreds"
        for form in spell.cardinals if hundreds < 10 else spell.counting + year_forms:
            for rest in (3, 23):
                for whole, end in zip(spell(hundreds * 100 + rest, [form]), spell(rest, [form])):
                    words, ending = words_of(whole), words_of(end)
                    if words[-len(ending) :] == ending:
                        members.add(name, " ".join(words[: -len(ending)]), str(hundreds))
    if set(spell(23, year_forms)) & set(spell(23, spell.ordinals)):
        # Russian ends a year with an ordinal.
        masculine = [form for form in spell.ordinals if "masculine" in form]
        for rest in range(1, 100):
            for text in spell(rest, masculine):
                members.add("year-end", text, f"{rest:02}")
    for year in _SPOKEN_YEARS:
        for text in spell(year, year_forms):
            if len(words_of(text)) == 1:
                members.add("spoken-year", text, str(year))


def _add_ordinals(members: Members, spell: _Speller) -> None:
    endings: set[str] = set()
    for number in range(1, _LAST_DAY + 1):
        for text in spell(number, spell.ordinals):
            members.add("ordinal-word", text, english_ordinal(number))
            if is_unspaced(text):
                cardinal = spell(number, spell.counting)[0]
                if text.endswith(cardinal):
                    members.add("ordinal", text.removesuffix(cardinal) + "<digits>", "<digits>th")
            elif number in (1, 2, 3, 20):
                endings.update(text[-size:] for size in (1, 2, 3))
    # Digits take the last letters of the word: 1er, 20ού, 5-го.
    for ending in sorted(filter(str.isalpha, endings)):
        members.add("ordinal-ending", ending)
