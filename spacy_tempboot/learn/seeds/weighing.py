"""Weighing each generalisation of a seed on raw text: it becomes a `tag` rule, a `maybe` rule, or nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...patterns.elements import Class, Pattern, exact, walk
from ...patterns.meaning import slot_names
from ...patterns.rules import DEFAULT_LABEL, MAYBE, TAG, Rule, RuleSet
from ...registry import part
from ..loop import State
from ..meanings.slots import BARE_NUMBERS
from ..seed_check import SeedCheck
from .contexts import ContextModel
from .doubtful_forms import Doubts
from .sample import Sample, sampled
from .seeds import SeedPaths
from .sightings import observe
from .widths import Widths


@part("WeighRules.v1")
@dataclass
class WeighRules:
    min_matches: int = 10
    """A rule with fewer new matches stays as the seeds made it."""
    min_fit: float = 0.0
    """A rule is doubtful if its matches fit worse than this."""
    min_fit_with_time_word: float = -0.3
    min_likeness: float = 0.7
    """A doubtful match is taken for right if its context is this likely to be that of a sure span."""
    sure_share: float = 0.8
    """A doubtful rule with this share of right matches becomes `tag`, and one with fewer becomes `maybe`."""
    min_right: int = 3
    min_share: float = 0.03
    """One with fewer right matches, or a smaller share of them, is dropped."""
    max_words: int = 200_000

    def __call__(self, state: State) -> None:
        task = state.task
        if not task.corpus.shards:
            return
        widths = Widths(task.seeds, state.rules.classes, task.label == DEFAULT_LABEL)
        unfit = list(self._unfit(state))
        ladders = [[rule] for rule in unfit] + list(_wider_rules(state, widths))
        maybes = [rule for rule in state.rules.rules if rule.action == MAYBE and "seed" in rule.stats]
        ladders += ([rule] for rule in maybes if rule not in state.start.rules)
        if not ladders:
            return
        state.rules = _without(state.rules, unfit, state)
        state.rules = state.rules.with_rules(rule for rule in state.rules.rules if [rule] not in ladders)
        trials = list(dict.fromkeys(rule for ladder in ladders for rule in ladder))
        doubts = Doubts(sampled(task.corpus, self.max_words), state.model(), trials, self.min_likeness)
        chosen = list(dict.fromkeys(rule for ladder in ladders for rule in self._chosen(ladder, doubts)))
        state.rules = state.rules.with_rules([*state.rules.rules, *chosen])
        if judged := [rule for rule in chosen if rule.action == MAYBE]:
            state.soft = doubts.judge(state.model(), judged)
        state.figures.update({"doubtful rules": len(trials), "left to the soft model": len(judged)})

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

    def _chosen(self, ladder: list[Rule], doubts: Doubts) -> Iterator[Rule]:
        """The widest rule that is sure, and the widest before it that is sometimes right."""
        has_maybe = False
        for rule in ladder:
            right, count = doubts.tally(rule)
            weighed = rule.with_stats(count=count, precision=round(right / max(count, 1), 2))
            if count >= self.min_matches and right >= self.sure_share * count:
                yield replace(weighed, action=TAG)
                return
            if right >= max(self.min_right, self.min_share * count) and not has_maybe:
                has_maybe = True
                yield replace(weighed, action=MAYBE)


def _wider_rules(state: State, widths: Widths) -> Iterator[list[Rule]]:
    """For each seed that stayed narrow for lack of a time word, its generalisations, the widest first."""
    for seed in state.progress(SeedPaths).unknown:
        ladder = widths.ladder(seed)
        if widths.lacks_time_word(ladder[0]):
            yield [Rule(Pattern(path), TAG, state.task.label, {"seed": seed}) for path in ladder]


def _without(rules: RuleSet, unfit: list[Rule], state: State) -> RuleSet:
    """Each rule gives way to the very words of its seed, and leaves the classes that it joined."""
    meanings = {seed.phrase: seed.meaning for seed in state.task.meanings}
    patterns = {rule.pattern.infix for rule in unfit if rule.meaning}
    classes = {
        name: tuple(m for m in members if m not in patterns) for name, members in rules.classes.items()
    }
    kept = replace(rules.with_rules(rule for rule in rules.rules if rule not in unfit), classes=classes)
    check = SeedCheck(state.task.seeds, state.task.label)
    lost = check.tagging(rules).keys() - check.tagging(kept).keys() if unfit else set()
    narrow = (
        Rule(Pattern(exact(seed)), TAG, state.task.label, {"seed": seed}, meanings.get(seed, ""))
        for seed in sorted(lost)
    )
    return kept.with_rules([*narrow, *kept.rules])
