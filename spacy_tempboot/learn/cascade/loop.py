"""The cascade's loop. The config chooses the steps that each iteration takes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol

from ... import artifact
from ...errors import TempbootError
from ...lang.knowledge import with_written_knowledge, written_knowledge
from ...patterns.elements import Classes
from ...patterns.rules import DEFAULT_LABEL, MAYBE, TAG, RuleSet, merge_classes
from ...registry import part
from ...soft.examples import LabelledText
from ...soft.judge.features import RuleSource
from ...soft.model import SoftModel
from ...soft.phrases.generators import MAX_CANDIDATE_PIECES
from ...soft.records import scorer_from_record, scorer_to_record
from ...soft.scorer import Scorer
from ..task import Iteration, Model, Outcome, Task
from .edge_rules import without_contradicted_edges
from .known_labels import JudgeRules
from .labelled import examples_of

STAGE = "labelled documents"
CHANGE = "share of tags changed"


@dataclass
class State:
    task: Task
    labels: tuple[str, ...]
    seeds: Sequence[LabelledText]
    """The user's labelled documents."""
    classes: Classes
    earlier: Scorer | None
    """The start's scorer for these labels."""
    automatic: Sequence[LabelledText] = ()
    """The corpus as the latest step tagged it. It does not outlive an iteration."""
    rules: RuleSet = RuleSet()
    """The induced rules."""
    scorer: Scorer | None = None
    iteration: int = 0
    memory: dict[str, Any] = field(default_factory=dict)
    """What steps hand on to later iterations. It is checkpointed, so it must fit in msgpack."""
    figures: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def roles(self) -> list[str]:
        """The labels that were given without offsets."""
        return [label for label in self.labels if any(label in seed.fillers for seed in self.seeds)]


class Step(Protocol):
    def __call__(self, state: State) -> None: ...


@part("Cascade.v1")
@dataclass
class Cascade:
    """Iteration 0 takes the `begin` steps, and gives the no-corpus model. Later ones need a corpus."""

    begin: dict[str, Any]
    repeat: dict[str, Any]
    finish: dict[str, Any]
    max_iterations: int = 4
    min_change: float = 0.02
    """The loop stops once a smaller share of the automatic tags changes."""
    soft_decides: bool = False
    """Whether the soft patterns may repair or reject what the learned rules match, or only add to it."""
    known_labels: JudgeRules | None = None
    """Learns the labels that the start has rules for. Without it they are learned anew, like the others."""
    written_rules: bool = False
    """Whether `known_labels` gets the language's grammar when the start has no rules for time expressions."""

    def __call__(self, task: Task, start: Model) -> Outcome:
        return self.learn(examples_of(task.labelled, task.nlp), task, start)

    def learn(self, examples: Sequence[LabelledText], task: Task, start: Model) -> Outcome:
        labels = sorted({label for example in examples for _, _, label in example.spans})
        if unseen := sorted(
            {r for each in examples for r, names in each.fillers.items() if names} - {*labels}
        ):
            raise TempbootError(f"No filler of the role {unseen[0]} occurs in the text of its document.")
        if not labels:
            raise TempbootError("The labelled documents have no spans or fillers to learn from.")
        _check_lengths(examples)
        start = start._replace(rules=without_contradicted_edges(start.rules, examples))
        classes = {**written_knowledge(task.nlp.lang or "").classes, **start.rules.classes}
        history: list[Iteration] = []
        for label in list(labels):
            known = start
            if self.written_rules and label == DEFAULT_LABEL and not _has_rules(start, label):
                known = start._replace(rules=with_written_knowledge(start.rules, task.nlp.lang or ""))
            judged = (
                self.known_labels and _has_rules(known, label) and self.known_labels(examples, label, known)
            )
            if judged:
                start, figures = judged
                labels.remove(label)
                history.append(Iteration(f"{STAGE} ({label})", 0, start, figures))
                task.on_iteration(history[-1])
        if not labels:
            return Outcome(start, history, len(history) - 1)
        scorers = start.soft.scorers if start.soft else ()
        sharing = [s for s in scorers if set(s.labels) & set(labels) and not isinstance(s.source, RuleSource)]
        labels = sorted(set(labels).union(*(scorer.labels for scorer in sharing)))
        state = State(task, tuple(labels), examples, classes, sharing[0] if len(sharing) == 1 else None)
        history += self._loop(state, start)
        self._take(state, self.finish, "finish")
        return Outcome(self._model(state, start), history, len(history) - 1)

    def _loop(self, state: State, start: Model) -> list[Iteration]:
        history: list[Iteration] = []
        for number in range(1 + self.max_iterations * bool(state.task.corpus.shards)):
            state.iteration = number
            self._take(state, self.repeat if history else self.begin, str(state.iteration))
            history.append(Iteration(STAGE, state.iteration, self._model(state, start), state.figures))
            state.task.on_iteration(history[-1])
            if state.figures.get(CHANGE, 1) < self.min_change:
                break
        return history

    @staticmethod
    def _take(state: State, steps: dict[str, Step], name: str) -> None:
        def run() -> dict[str, Any]:
            state.figures, state.automatic = {}, ()
            for step in steps.values():
                step(state)
            return {
                "rules": artifact.rules_to_record(state.rules),
                "scorer": state.scorer and scorer_to_record(state.scorer),
                "memory": state.memory,
                "figures": state.figures,
            }

        saved = state.task.checkpoints.resume(f"cascade-{name}", run)
        state.rules = artifact.rules_from_record(saved["rules"])
        state.scorer = saved["scorer"] and scorer_from_record(saved["scorer"])
        state.memory, state.figures = saved["memory"], saved["figures"]

    def _model(self, state: State, start: Model) -> Model:
        """The start with the induced rules in place of those that an earlier cascade induced."""
        superseded = state.earlier.judged if state.earlier else frozenset()
        kept = [rule for rule in start.rules.rules if rule.id not in superseded]
        classes = merge_classes(start.rules.classes, state.rules.classes)
        rules = replace(start.rules, classes=classes).with_rules([*state.rules.rules, *kept])
        soft = replace(start.soft or SoftModel(), rules=rules)
        if state.scorer:
            own = [rule.id for rule in rules.rules if rule.label in state.labels and rule.action == TAG]
            soft = soft.with_scorer(replace(state.scorer, judged=frozenset(own if self.soft_decides else ())))
        return Model(rules, soft)


def _check_lengths(examples: Sequence[LabelledText]) -> None:
    spans = [span for example in examples for span in example.spans]
    counts = Counter(label for _, _, label in spans)
    too_long = Counter(label for start, end, label in spans if end - start > MAX_CANDIDATE_PIECES)
    for label, count in too_long.items():
        if 2 * count > counts[label]:
            raise TempbootError(
                f"{count} of the {counts[label]} spans of {label} are over the limit of "
                f"{MAX_CANDIDATE_PIECES} words, numbers and marks, so that label cannot be learned."
            )


def _has_rules(model: Model, label: str) -> bool:
    """Whether a label's rules can supply its candidates. Those that a cascade induced are too narrow."""
    scorers = [scorer for scorer in model.soft.scorers if label in scorer.labels] if model.soft else []
    if scorers:
        return isinstance(scorers[0].source, RuleSource)
    return any(rule.label == label and rule.action in (TAG, MAYBE) for rule in model.rules.rules)
