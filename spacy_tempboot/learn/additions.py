"""What a rule set has that its start lacks, in parts that can each be taken back."""

from collections.abc import Collection
from dataclasses import replace

from ..lang.locale import CUE_PREFIX
from ..patterns.elements import Class, Form, Pattern, Phrase, exact, meaning_of, phrase_text, walk
from ..patterns.rules import EXTEND, SPAN_ACTIONS, TAG, TRIM, Rule, RuleSet
from ..patterns.samples import Sampler
from ..text.pieces import is_unspaced
from .seed_check import SeedCheck
from .task import Task

_MOST_PROBED, _SAMPLES = 200, 6


class Additions:
    """A part is a phrase, with each new rule and class member that is that phrase."""

    def __init__(self, start: RuleSet, learned: RuleSet) -> None:
        self._start, self._learned = start, learned
        self.lines: dict[Phrase, str] = {}
        self._members: set[tuple[str, Phrase]] = set()
        for name, members in learned.classes.items():
            old = {member: meaning_of(member) for member in start.classes.get(name, ())}
            for member in members:
                if old.get(member) != (meaning := meaning_of(member)):
                    self._members.add((name, member))
                    self.lines[member] = f"<{name}> = {phrase_text(member)}" + f" => {meaning}" * bool(
                        meaning
                    )
        # The user asked for the vetoes of negatives, and for the edges of seeds and labels.
        asked = (r for r in learned.rules if "negative" in r.stats or r.action in (EXTEND, TRIM))
        self._rules = set(learned.rules).difference(start.rules, asked)
        self.lines.update((rule.pattern.elements, str(rule)) for rule in learned.rules if rule in self._rules)

    def within(self, forms: Collection[str]) -> list[Phrase]:
        """The parts that need no other words than these, those with most words first."""
        words = {part: [e.form for e in part if isinstance(e, Form)] for part in self.lines}
        fitting = (part for part in words if all(word in forms for word in words[part]))
        return sorted(fitting, key=lambda part: (-len(words[part]), -len(part)))

    def probes(self) -> list[str]:
        """Made-up phrases that the parts may change: their own, and the start's with any of their words."""
        words = {e for part in self.lines for e in part if isinstance(e, Form) and e.form.isalpha()}
        known = [m for name, ms in self._start.classes.items() if not name.startswith(CUE_PREFIX) for m in ms]
        sharing = [member for member in known if _has_class(member) and not words.isdisjoint(walk(member))]
        own = [part for part in self.lines if _has_class(part)]
        texts: dict[str, None] = {}
        for phrases, rules in ((sharing, self._start), (own, self._learned)):
            sampler = Sampler(rules.classes)
            samples = (s for phrase in phrases[:_MOST_PROBED] for s in sampler.samples(phrase, _SAMPLES))
            texts.update(dict.fromkeys(sample.text.strip() for sample in samples))
        # Without spaces, made-up words run into each other.
        return [text for text in texts if not any(map(is_unspaced, text.split()))]

    def without(self, parts: Collection[Phrase]) -> RuleSet:
        """A part may have taken the place of a line of the start, so those come back."""
        start, learned, gone = self._start, self._learned, set(parts)
        classes = {}
        for name, members in learned.classes.items():
            kept = tuple(m for m in members if m not in gone or (name, m) not in self._members)
            if len(kept) < len(members):
                present = set(kept)
                kept = (*(m for m in start.classes.get(name, ()) if m not in present), *kept)
            classes[name] = kept
        rules = [r for r in learned.rules if r.pattern.elements not in gone or r not in self._rules]
        if len(rules) < len(learned.rules):
            rules += (rule for rule in start.rules if rule.action in SPAN_ACTIONS)
        return replace(learned.with_rules(rules), classes=classes)


def _has_class(phrase: Phrase) -> bool:
    return any(isinstance(element, Class) for element in walk(phrase))


def with_lost_seeds(rules: RuleSet, wider: RuleSet, task: Task) -> RuleSet:
    """A seed that has lost the span or the meaning that the wider rules gave it keeps its very words."""
    seeds = SeedCheck(task.seeds, task.label)
    lost = seeds.tagging(wider).keys() - seeds.tagging(rules).keys()
    meanings = {seed.phrase: seed.meaning for seed in task.meanings}
    if meanings:
        before, after = (seeds.senses(each, task.locale) for each in (wider, rules))
        lost.update(seed for seed in before if before[seed] != after[seed])
    narrow = (
        Rule(Pattern(exact(seed)), TAG, task.label, {"seed": seed}, meanings.get(seed, ""))
        for seed in sorted(lost)
    )
    return rules.with_rules([*narrow, *rules.rules])
