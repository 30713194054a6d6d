"""The written English grammar: the rules that find expressions, and the forms that give their meanings."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..patterns.elements import Classes, meaning_of
from ..patterns.meaning import is_action
from ..patterns.rule_file import parse_rule_file
from ..patterns.rules import RuleSet, merge_classes
from ..patterns.stored_rules import rule_sets_in
from .precomputed import Precomputed

GRAMMAR_FILES = (
    *("words", "numbers", "holidays", "zones", "events", "times", "ranges", "dates"),
    *("periods", "durations", "sets", "lookalikes", "learning"),
)
"""In `en/grammar/`. Of two matches with the same extent, the one from the earlier file counts."""
_ENGLISH_CUES = Path(__file__).parent / "en" / "cues.txt"
PARSED_GRAMMAR = Precomputed("grammar", other_files=(_ENGLISH_CUES,))


def language_folder(lang: str) -> Path:
    return Path(__file__).parent / lang


def _read(*paths: Path) -> RuleSet:
    stated = [parse_rule_file(path.read_text(encoding="utf-8"), str(path)) for path in paths if path.exists()]
    rules = tuple(rule for each in stated for rule in each.rules)
    return RuleSet(rules, merge_classes(*(each.added_members for each in stated)))


class English(NamedTuple):
    grammar: RuleSet
    forms: RuleSet
    """The grammar's classes with those of `phrases.txt`."""
    cues: RuleSet


def read_english() -> English:
    folder = language_folder("en") / "grammar"
    grammar = _read(*(folder / f"{name}.txt" for name in GRAMMAR_FILES))
    forms = merge_classes(grammar.classes, _read(folder / "phrases.txt").classes)
    return English(grammar, RuleSet((), forms), _read(_ENGLISH_CUES))


@cache
def _english() -> English:
    rows = PARSED_GRAMMAR.read()
    return English(*rule_sets_in(rows)) if rows else read_english()


@cache
def typed_rules(lang: str) -> RuleSet:
    """The further rules for a phrase that is known to hold a time."""
    return _read(language_folder("en" if lang == "en" else "cldr") / "typed.txt")


def english_forms() -> Classes:
    """The classes with their actions, and with the looser members that serve only to read a given phrase."""
    return _english().forms.classes


def english_cues() -> Classes:
    return _english().cues.classes


@cache
def written_knowledge(lang: str, file_name: str | None = None) -> RuleSet:
    """The grammar as a model holds it, without actions. Empty for a language that has none.

    With a file's name, that file's rules and classes, and the word lists that they rest on.
    """
    folder = language_folder(lang)
    if file_name:
        written = _read(folder / "grammar/words.txt", folder / file_name)
    else:
        written = _english().grammar if lang == "en" else RuleSet()
    classes = {
        name: tuple([tuple(member) if is_action(meaning_of(member)) else member for member in members])
        for name, members in written.classes.items()
    }
    return RuleSet(written.rules, classes)


def word_lists(lang: str) -> Classes:
    """The grammar's plain lists of words, such as its months and units."""
    return written_knowledge(lang, "grammar/words.txt").classes


def with_written_knowledge(rule_set: RuleSet, lang: str) -> RuleSet:
    written = written_knowledge(lang)
    classes = merge_classes(rule_set.classes, written.classes)
    return replace(rule_set.with_rules(rule_set.rules + written.rules), classes=classes)
