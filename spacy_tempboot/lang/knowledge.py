"""A language's word lists and written rules as a rule set."""

from dataclasses import replace
from functools import cache

from ..patterns.elements import exact
from ..patterns.rule_file import parse_rule_file
from ..patterns.rules import RuleSet, merge_classes
from .vocabulary import language_folder, word_lists


@cache
def written_knowledge(lang: str, file_name: str = "grammar.txt") -> RuleSet:
    """The word lists, with the classes and rules of one rule file. Empty for a language with no folder."""
    words = {name: tuple(map(exact, meanings)) for name, meanings in word_lists(lang).items()}
    path = language_folder(lang) / file_name
    if not path.exists():
        return RuleSet((), words)
    stated = parse_rule_file(path.read_text(encoding="utf-8"), str(path), words)
    return RuleSet(stated.rules, merge_classes(words, stated.added_members))


def with_written_knowledge(rule_set: RuleSet, lang: str) -> RuleSet:
    written = written_knowledge(lang)
    classes = merge_classes(rule_set.classes, written.classes)
    return replace(rule_set.with_rules(rule_set.rules + written.rules), classes=classes)
