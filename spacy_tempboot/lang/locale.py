"""All that the product knows of one language, as an object that is passed to whatever reads text."""

from dataclasses import dataclass, replace
from functools import cache, cached_property

from ..errors import TempbootError
from ..patterns.elements import Exact, Form, Phrase, meaning_of
from ..patterns.rules import RuleSet, merge_classes
from ..patterns.translation import Translator
from .knowledge import english_cues, typed_rules, written_knowledge
from .wording import foreign_wording

ENGLISH = "en"
CUE_PREFIX = "cue-"
"""A class named `<cue-KIND>` lists words that bear on the value of an expression near them."""
_MANY_CUES, _WORDS_AN_ENDING = 12, 4
_DATE_ORDERS = {"dmy", "mdy", "ymd"}


class Cues(dict[str, frozenset[str]]):
    """The cue words of each kind, with spaces between the pieces of a phrase. A kind may have none."""

    def __missing__(self, kind: str) -> frozenset[str]:
        return frozenset()


@dataclass(frozen=True, eq=False)
class Locale:
    code: str
    model_rules: RuleSet | None = None

    def with_rules(self, rules: RuleSet) -> "Locale":
        """The language as a model knows it, with what was learned and what its user added."""
        return self if rules is self.model_rules else replace(self, model_rules=rules)

    @property
    def rules(self) -> RuleSet:
        """The rules that find expressions and give them their meanings: a model's, or the language's own."""
        rules = self.model_rules or own_rules(self.code)
        if rules is None:
            raise TempbootError(
                f'There are no rules for the language "{self.code}", and CLDR does not describe it. '
                f"Teach it with seeds that have meanings: tempboot bootstrap --lang {self.code} --seeds FILE"
            )
        return rules

    @cached_property
    def known_rules(self) -> RuleSet:
        """A model that was learned from scratch still reads what CLDR knows of its language."""
        rules = self.rules
        if self.code == ENGLISH or f"{CUE_PREFIX}date-order" in rules.classes:
            return rules
        own = own_rules(self.code) or RuleSet()
        return replace(
            rules.with_rules(rules.rules + own.rules), classes=merge_classes(own.classes, rules.classes)
        )

    @cached_property
    def translator(self) -> Translator:
        typed = typed_rules(self.code).rules
        if self.code == ENGLISH:
            # The English grammar reads its other spans as they stand, which is far quicker.
            confined = {rule.id for rule in written_knowledge(ENGLISH).rules + typed}
            return Translator(self.known_rules, confined=confined)
        wording = foreign_wording(self._last_cue("decimal-mark") == ",")
        return Translator(self.known_rules, wording, {rule.id for rule in typed})

    @cached_property
    def knows_tenses(self) -> bool:
        """Whether a clause with no cue of the past is likely not in the past. A few cues cannot say so."""
        return len(self.cues["past"]) + _WORDS_AN_ENDING * len(self.cues["past-ending"]) >= _MANY_CUES

    @cached_property
    def date_order(self) -> str | None:
        """The order of day, month and year in numeric dates, where the language has only one."""
        order = self._last_cue("date-order")
        return order.upper() if order in _DATE_ORDERS else None

    def _last_cue(self, kind: str) -> str:
        """Of a kind that is a setting, the member that was added last holds."""
        return next(reversed(self.cue_meanings.get(kind, {})), "")

    @cached_property
    def cue_meanings(self) -> dict[str, dict[str, str]]:
        """By kind, each cue with its English, or with "" if it has none."""
        rules = self.known_rules
        classes = merge_classes(english_cues() if self.code == ENGLISH else {}, _cue_classes(rules))
        return {
            name.removeprefix(CUE_PREFIX): {_spelt(member): meaning_of(member) for member in members}
            for name, members in replace(rules, classes=classes).corrected_classes().items()
            if name.startswith(CUE_PREFIX)
        }

    @cached_property
    def cues(self) -> Cues:
        """The language's own cue words, with those that the rules add or switch off."""
        return Cues({kind: frozenset(cues) for kind, cues in self.cue_meanings.items()})


def _cue_classes(rules: RuleSet) -> dict[str, tuple[Phrase, ...]]:
    return {name: members for name, members in rules.classes.items() if name.startswith(CUE_PREFIX)}


def _spelt(member: Phrase) -> str:
    return " ".join(e.form if isinstance(e, Form) else e.lower for e in member if isinstance(e, Form | Exact))


@cache
def own_rules(code: str) -> RuleSet | None:
    """The English grammar, or what CLDR knows of another language. None if it knows nothing."""
    if code == ENGLISH:
        return written_knowledge(code)
    from .cldr import cldr_rules

    return cldr_rules(code)


@cache
def locale_of(code: str) -> Locale:
    """Cheap for any code: nothing is read until the rules are asked for."""
    return Locale(code)
