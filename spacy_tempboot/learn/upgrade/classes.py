"""The classes of the old grammar that the user's rules, and those learned from their seeds, still need."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ...patterns.elements import Class, Classes, Pattern, Phrase, classes_used, walk
from ...patterns.matcher import Matcher
from ...patterns.rule_file import class_lines, parse_rule_file
from ...patterns.rules import merge_classes, subtract_classes
from ...patterns.samples import Sampler
from ...text.pieces import Pieces
from ..retraining import rename_classes

_SAMPLES = 80
_SAME_CLASS = 0.6
"""The share of an old class's samples that the new one must match. Many of those put together from other
classes are nonsense, such as "an hrs". A plain list of words must keep them all."""


@dataclass
class ClassUpgrade:
    model: Classes
    """The old model's."""
    old_grammar: Classes
    new_grammar: Classes
    names: dict[str, str] = field(default_factory=dict)
    """`old-NAME` for each needed class that the new grammar has made narrower, or uses for something else."""
    _needed: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._sampler = Sampler(self.model)
        own = subtract_classes(self.model, self.old_grammar)
        self._own = {
            name: members for name, members in own.items() if members or name not in self.old_grammar
        }
        self.need(member for members in self._own.values() for member in members)

    def need(self, phrases: Iterable[Phrase]) -> None:
        used = {part.name for phrase in phrases for part in walk(phrase) if isinstance(part, Class)}
        for name in sorted(used & self.model.keys() & self.old_grammar.keys()):
            if name in self._needed or name in self.names:
                continue
            self._needed.add(name)
            if name in self.new_grammar:
                if self._is_covered(name):
                    continue
                self.names[name] = f"old-{name}"
            self.need(self.model[name])

    def _is_covered(self, name: str) -> bool:
        matcher = Matcher([Pattern((Class(name),))], self.new_grammar)
        texts = [Pieces(sample.text.strip()) for sample in self._sampler.samples((Class(name),), _SAMPLES)]
        whole = [any((start, end) == (1, len(text) - 1) for start, end, _ in matcher(text)) for text in texts]
        is_list = classes_used((Class(name),), self.model) == {name}
        return all(whole) if is_list else sum(whole) >= _SAME_CLASS * len(whole)

    def classes(self, removed: Classes) -> Classes:
        """The new grammar's, what was learned on top of the old one, and the needed old ones."""
        gone = {name: self.model[name] for name in sorted(self._needed - self.new_grammar.keys())}
        remaining = subtract_classes(self.model, removed)
        old = {new_name: remaining[name] for name, new_name in self.names.items()}
        lines = (
            rename_classes(line, self.names, keep_owner=True)
            for line in class_lines(merge_classes(self._own, gone, old))
        )
        carried = parse_rule_file("\n".join(lines), "the old classes").added_members
        # A renamed class takes in the new one, so that a rule with it also fits the new grammar's spans.
        both = {new_name: ((Class(name),),) for name, new_name in self.names.items()}
        empty = dict.fromkeys([*self._own, *gone], ())
        return merge_classes(self.new_grammar, both, carried, empty)

    def listing(self, name: str, member: Phrase) -> list[str]:
        """The new grammar's classes that list a member which the old class `name` listed."""
        holders = [other for other, members in self.new_grammar.items() if member in members]
        if name in holders:
            return [name]
        within = classes_used((Class(name),), self.new_grammar)
        return [other for other in holders if other in within] or [
            other for other in holders if other not in self.old_grammar
        ]
