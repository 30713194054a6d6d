"""The classes that a run has induced so far."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ...patterns.elements import Class, Element, Pattern, Phrase
from ...patterns.rules import TAG, Rule, RuleSet, merge_classes
from ...patterns.syntax import parse_members
from ..loop import Progress
from .paths import recombined, through_classes


def element_of(symbol: str) -> Element:
    return parse_members(symbol)[0][0]


@dataclass
class WordClasses(Progress):
    seeded: dict[str, list[str]] = field(default_factory=dict)
    """By class name, the symbols that came from the seeds' paths."""
    grown: dict[str, list[str]] = field(default_factory=dict)
    """By class name, the words that came from the corpus. The class may be a written one."""
    anchors: list[str] = field(default_factory=list)
    """The classes and symbols that make a phrase an expression: units, but not numbers or articles."""
    refused: list[str] = field(default_factory=list)

    def members(self, name: str) -> list[str]:
        return self.seeded.get(name, []) + self.grown.get(name, [])

    def class_of(self) -> dict[Element, Class]:
        """The induced class of each symbol that is not alone in its own."""
        return {
            element_of(symbol): Class(name)
            for name in self.seeded
            if len(self.members(name)) > 1
            for symbol in self.members(name)
        }

    def anchor_elements(self) -> set[Element]:
        return set(through_classes(tuple(map(element_of, self.anchors)), self.class_of()))

    def paths(
        self, seed_paths: dict[str, Phrase], written: set[str]
    ) -> tuple[dict[Phrase, str], list[Phrase]]:
        """The seeds' paths through the classes, each with its first seed, and their recombinations."""
        class_of = self.class_of()
        seeded: dict[Phrase, str] = {}
        for seed, path in seed_paths.items():
            seeded.setdefault(through_classes(path, class_of), seed)
        # How written words and classes combine is for the written rules to say.
        new = [
            path
            for path in recombined(seeded, self.anchor_elements())
            if not written.issuperset(map(str, path))
        ]
        return seeded, [path for path in new if path not in seeded]

    def added_to(self, rule_set: RuleSet, paths: Iterable[Phrase] = (), label: str = "") -> RuleSet:
        """The rule set with these classes, and with a leading `tag` rule for each path."""
        names = [
            name
            for name in {**self.seeded, **self.grown}
            if len(self.members(name)) > 1 or name not in self.seeded
        ]
        induced = {name: tuple((element_of(symbol),) for symbol in self.members(name)) for name in names}
        rules = [*(Rule(Pattern(path), TAG, label) for path in paths), *rule_set.rules]
        return replace(rule_set.with_rules(rules), classes=merge_classes(rule_set.classes, induced))
