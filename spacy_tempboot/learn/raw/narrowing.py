"""Narrowing the generalisations that raw text speaks against: "um 3" says nothing of "um 7 Punkte"."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...patterns.elements import Class, walk
from ...patterns.meaning import slot_names
from ...patterns.rules import TAG, Rule
from ...registry import part
from ..additions import with_lost_seeds
from ..loop import State
from ..meanings.slots import BARE_NUMBERS
from ..seeds.contexts import ContextModel
from ..seeds.sightings import observe
from .sample import Sample


@part("NarrowRules.v1")
@dataclass
class NarrowRules:
    min_matches: int = 10
    """A rule with fewer new matches stays as the seeds made it."""
    min_fit: float = 0.0
    """A rule whose matches fit worse than this gives way to the very words of its seed."""
    min_fit_with_time_word: float = -0.3

    def __call__(self, state: State) -> None:
        if state.task.corpus.shards and (unfit := list(self._unfit(state))):
            rules, patterns = state.rules, {rule.pattern.infix for rule in unfit if rule.meaning}
            classes = {
                name: tuple(m for m in own if m not in patterns) for name, own in rules.classes.items()
            }
            kept = replace(
                rules.with_rules(rule for rule in rules.rules if rule not in unfit), classes=classes
            )
            state.rules = with_lost_seeds(kept, rules, state.task)
            state.figures["narrowed rules"] = len(unfit)

    def _unfit(self, state: State) -> Iterator[Rule]:
        """The generalisations whose matches do not stand where the spans of the other rules do."""
        sample, seeds = state.derived(Sample), state.task.seeds
        learned = [
            rule
            for rule in state.rules.rules
            # A rule with a precision has been weighed already.
            if rule.action == TAG and rule.stats.get("seed") in seeds and "precision" not in rule.stats
            if any(isinstance(element, Class) for element in walk(rule.pattern.infix))
        ]
        sightings = observe(sample.corpus, state.rules, frozenset(), "Weighing the rules") if learned else {}
        for rule in learned:
            own = sightings.get(rule.id, {}).values()
            if sum(each.count for each in own) >= self.min_matches:
                others = {
                    e: each for its, found in sightings.items() if its != rule.id for e, each in found.items()
                }
                has_time_word = not BARE_NUMBERS.issuperset(slot_names(rule.pattern.infix))
                least = self.min_fit_with_time_word if has_time_word else self.min_fit
                if (
                    len(others) >= self.min_matches
                    and ContextModel(others, sample.vocabulary).fit(own) < least
                ):
                    yield rule
