"""The kinds of word that CLDR and the seeds' meanings tell apart, which no induced class may mix."""

from ...lang.cldr import cldr_rules
from ...patterns.elements import Class, Form, classes_used, meaning_of
from ...patterns.rules import DEFAULT_LABEL, RuleSet
from ..loop import State
from ..stems import StemIndex
from .paths import NUMERAL

NUMBER, UNIT = "number", "unit"
_KINDS = {
    NUMBER: ("number-word",),
    UNIT: ("unit", "units"),
    **{name: (name,) for name in ("month", "weekday", "season", "day-part", "holiday", "frequency")},
    **{name: (name,) for name in ("ordinal-word", "edge", "o-clock", "meridiem", "named-hour")},
    "today": ("today", "reference"),
    "last-next": ("last-next", "last-next-after"),
}
_INTERCHANGEABLE = ("month", "weekday", "season", "today")


class WordKinds:
    def __init__(self, state: State) -> None:
        is_time = state.task.label == DEFAULT_LABEL
        sources = [state.rules, cldr_rules(state.task.locale.code) or RuleSet()] if is_time else []
        self.kind_of: dict[str, str] = {str(NUMERAL): NUMBER}
        for classes in (source.classes for source in sources):
            for kind, names in _KINDS.items():
                for name in sorted(classes_used(map(Class, names), classes)):
                    for member in classes.get(name, ()):
                        if len(member) == 1 and isinstance(member[0], Form) and meaning_of(member):
                            self.kind_of.setdefault(member[0].form, kind)
        self._stems = StemIndex(self.kind_of)

    def words(self, kind: str) -> list[str]:
        return [word for word, its in self.kind_of.items() if its == kind]

    def of_group(self, words: list[str]) -> str | None:
        return next((self.kind_of[word] for word in words if word in self.kind_of), None)

    def may_join(self, word: str, kind: str | None) -> bool:
        """A word of no known kind joins only numbers, which "a few" does, or a kind that has its stem."""
        if word in self.kind_of:
            return self.kind_of[word] == kind
        return kind in (None, NUMBER) or any(its == kind for _, its in self._stems.relatives(word))

    def may_merge(self, a: list[str], b: list[str]) -> bool:
        kind = self.of_group(a + b)
        return all(self.may_join(word, kind) for word in a + b)

    def is_interchangeable(self, word: str) -> bool:
        """Whether every word of its kind is a time expression wherever one is, as with the months."""
        return self.kind_of.get(word) in _INTERCHANGEABLE
