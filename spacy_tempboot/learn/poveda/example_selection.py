"""Steps 4 and 1 of an iteration: search for the rules' instances, then rank them and select the best."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from ...patterns.elements import Class, Pattern
from ...patterns.rules import TAG, VETO, Rule, RuleSet
from ...patterns.tagger import Tagger
from ...registry import part
from ...text.pieces import split_phrase
from ..loop import Progress, Record, State
from . import example_scores as scores
from .examples import Example, example_from_record, find_examples, lemmas
from .seeds import own_rules, set_own_rules
from .semantics import Semantics, add_bounded


@dataclass
class Accepted(Progress):
    control: dict[str, list[str]] = field(default_factory=dict)
    """The control set: the seeds and all selected infixes, each with its content words."""
    infixes: list[str] = field(default_factory=list)
    """Those selected from the corpus."""
    examples: list[Example] = field(default_factory=list)
    """The latest iteration's."""

    @classmethod
    def from_record(cls, record: Record) -> "Accepted":
        return cls(record["control"], record["infixes"], list(map(example_from_record, record["examples"])))


def searcher(state: State, semantics: Semantics, rules: Iterable[Rule]) -> Tagger:
    """A tagger for `instances`: these `tag` rules, then the run's and the user's vetoes."""
    corrections = state.rules.corrections
    vetoes = (rule for rule in (*own_rules(state), *corrections.rules) if rule.action == VETO)
    active = (
        rule for rule in (*rules, *vetoes) if not corrections.disabled or rule.id not in corrections.disabled
    )
    return Tagger(RuleSet(tuple(active), semantics.corrected_classes()))


@part("SelectExamples.v1")
@dataclass
class SelectExamples:
    max_infixes: int
    max_contexts: int
    similarity_weight: float
    completeness_weight: float
    context_weight: float
    window: int
    """The units of context that an example keeps on each side."""
    max_tokens: int

    def __call__(self, state: State) -> None:
        semantics = Semantics(state)
        stop_words = state.task.nlp.Defaults.stop_words

        def content(words: Iterable[str]) -> list[str]:
            return [w for w in words if semantics.written_class[w] or (w.isalnum() and w not in stop_words)]

        accepted = state.progress(Accepted)
        control = accepted.control
        if not control:
            seeds = ([piece.form for piece in split_phrase(seed)] for seed in state.task.seeds)
            control.update((" ".join(forms), content(forms)) for forms in seeds)

        by_infix: dict[str, Counter[Example]] = {}
        for example, count in self._search(state, semantics).items():
            by_infix.setdefault(example.infix, Counter())[example] = count
        contexts = {infix: _contexts(examples) for infix, examples in by_infix.items()}
        selected = set(accepted.infixes)
        fresh = {
            infix: content(lemmas(examples.most_common(1)[0][0].tokens.infix))
            for infix, examples in by_infix.items()
            if infix not in selected
        }
        similarity = scores.similarity_scores(fresh, list(control.values()), semantics.similarity)
        completeness = scores.completeness_scores({infix: found.total() for infix, found in by_infix.items()})
        relevance = scores.relevance_scores(contexts)
        ranks = {
            infix: self.similarity_weight * similarity[infix]
            + self.completeness_weight * completeness[infix]
            + self.context_weight * relevance[infix]
            for infix in fresh
        }
        best = sorted(ranks, key=lambda infix: (-ranks[infix], infix))[: self.max_infixes]

        everywhere: Counter[scores.Context] = Counter()
        for counts in contexts.values():
            everywhere.update(counts)
        shares = scores.word_shares(everywhere)
        accepted.examples = [
            example for infix in best for example in self._best_contexts(by_infix[infix], shares)
        ]
        accepted.infixes += best
        control.update((infix, fresh[infix]) for infix in best)
        state.figures.update({"instances": everywhere.total(), "new examples": len(best)})

    def _search(self, state: State, semantics: Semantics) -> Counter[Example]:
        """The candidate examples. The same pass gives each rule its count."""
        rules = own_rules(state)
        tagger = searcher(state, semantics, (rule for rule in rules if rule.action == TAG))
        members = tuple(Rule(Pattern((Class(name),)), label=name) for name in semantics.written)
        written = Tagger(RuleSet(members, tagger.rule_set.classes))
        examples: Counter[Example] = Counter()
        matches: Counter[Rule] = Counter()
        for found in state.task.corpus.map(
            find_examples, tagger, written, self.window, self.max_tokens, description="Finding examples"
        ):
            add_bounded(examples, found.examples)
            matches.update({tagger.rule_set.rules[number]: n for number, n in found.matches.items()})
        set_own_rules(state, (rule.with_stats(count=matches[rule]) for rule in rules), state.rules.classes)
        return examples

    def _best_contexts(self, examples: Counter[Example], shares: dict[str, float]) -> list[Example]:
        by_context: dict[scores.Context, Example] = {}
        for example, _ in examples.most_common():
            by_context.setdefault(_context(example), example)
        ranked = sorted(by_context, key=lambda context: -scores.context_score(context, shares))
        return [by_context[context] for context in ranked[: self.max_contexts]]


def _context(example: Example) -> scores.Context:
    return tuple(lemmas(example.tokens.prefix)), tuple(lemmas(example.tokens.postfix))


def _contexts(examples: Counter[Example]) -> Counter[scores.Context]:
    contexts: Counter[scores.Context] = Counter()
    for example, count in examples.items():
        contexts[_context(example)] += count
    return contexts
