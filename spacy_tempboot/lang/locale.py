"""All that the product knows of one language, as an object that is passed to whatever reads text."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

from ..patterns.elements import Exact, Form
from ..patterns.rule_file import parse_rule_file
from ..patterns.rules import RuleSet, merge_classes
from ..patterns.translation import Translator
from .knowledge import written_knowledge
from .vocabulary import language_folder

CUE_PREFIX = "cue-"
"""A class named `<cue-KIND>` lists words that bear on the value of an expression near them."""


class Cues(dict[str, frozenset[str]]):
    """The cue words of each kind, with spaces between the pieces of a phrase. A kind may have none."""

    def __missing__(self, kind: str) -> frozenset[str]:
        return frozenset()


@dataclass(frozen=True, eq=False)
class Locale:
    code: str
    rules: RuleSet
    """The rules that find expressions and give them their meanings."""
    date_order: str | None = None
    """The order of day, month and year in numeric dates, where the language has only one."""

    def with_rules(self, rules: RuleSet) -> "Locale":
        """The language as a model knows it, with what was learned and what its user added."""
        return self if rules is self.rules else replace(self, rules=rules)

    @cached_property
    def translator(self) -> Translator:
        return Translator(self.rules)

    @cached_property
    def cues(self) -> Cues:
        """The language's own cue words, with those that the rules add or switch off."""
        classes = merge_classes(_written_cues(self.code).classes, self.rules.classes)
        cues = Cues()
        for name, members in replace(self.rules, classes=classes).corrected_classes().items():
            if name.startswith(CUE_PREFIX):
                cues[name.removeprefix(CUE_PREFIX)] = frozenset(
                    " ".join(
                        e.form if isinstance(e, Form) else e.lower
                        for e in member
                        if isinstance(e, Form | Exact)
                    )
                    for member in members
                )
        return cues


@cache
def _written_cues(code: str) -> RuleSet:
    path = language_folder(code) / "cues.txt"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return RuleSet((), parse_rule_file(text, str(path)).added_members)


@cache
def locale_of(code: str) -> Locale:
    return Locale(code, written_knowledge(code))
