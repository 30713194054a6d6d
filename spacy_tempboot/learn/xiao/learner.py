"""The learner for labelled documents. The config chooses the steps that each iteration takes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import TempbootError
from ...lang.knowledge import with_written_knowledge, written_knowledge
from ...patterns.rules import DEFAULT_LABEL, MAYBE, TAG, RuleSet
from ...registry import part
from ...soft.examples import LabelledText
from ...soft.model import SoftModel
from ...soft.phrases.suggesters import MAX_CANDIDATE_PIECES
from ..loop import Loop
from ..task import Iteration, Model, Outcome, Task
from .edge_rules import without_contradicted_edges
from .known_labels import JudgeRules
from .labelled import examples_of
from .state import CHANGE, CascadeState

STAGE = "labelled documents"


@part("Cascade.v1")
@dataclass
class Cascade(Loop):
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
        sharing = [s for s in scorers if set(s.labels) & set(labels) and not s.needs_rules]
        labels = sorted(set(labels).union(*(scorer.labels for scorer in sharing)))
        state = CascadeState(
            task,
            start.rules,
            RuleSet(),
            labels=tuple(labels),
            seeds=examples,
            classes=classes,
            start_soft=start.soft or SoftModel(),
            earlier=sharing[0] if len(sharing) == 1 else None,
            soft_decides=self.soft_decides,
        )
        outcome = self.run(state, STAGE, stopping=self)
        history += outcome.history
        return Outcome(outcome.model, history, len(history) - 1)

    def done(self, history: Sequence[Iteration]) -> bool:
        return len(history) > self.max_iterations or history[-1].figures.get(CHANGE, 1) < self.min_change

    def best(self, history: Sequence[Iteration]) -> int:
        return len(history) - 1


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
        return scorers[0].needs_rules
    return any(rule.label == label and rule.action in (TAG, MAYBE) for rule in model.rules.rules)
