"""The one learning loop. A config chooses the steps that each iteration takes, and when to stop."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Protocol, TypeVar

from .. import artifact
from ..patterns.rules import RuleSet
from ..soft.model import SoftModel
from ..soft.records import scorer_from_record, scorer_to_record
from .task import Iteration, Model, Outcome, Task

Record = dict[str, Any]
"""Plain data that fits in msgpack."""


@dataclass
class Progress:
    """The base of the dataclasses in which steps hand results on to later steps and iterations.

    Every field needs a default. Override the two methods for fields that do not fit in msgpack.
    """

    def to_record(self) -> Record:
        return asdict(self)

    @classmethod
    def from_record(cls: type["P"], record: Record) -> "P":
        return cls(**record)


P = TypeVar("P", bound=Progress)
T = TypeVar("T")


@dataclass
class State:
    """What the steps of a run read and change. It is checkpointed after each iteration."""

    task: Task
    start: RuleSet
    """The rules that the run began with."""
    rules: RuleSet
    """The rules so far."""
    soft: SoftModel | None = None
    iteration: int = 0
    figures: dict[str, Any] = field(default_factory=dict)
    """This iteration's numbers, for the progress lines and the report."""
    _progress: dict[str, Progress | Record] = field(default_factory=dict, init=False, repr=False)
    _derived: dict[Callable[..., Any], Any] = field(default_factory=dict, init=False, repr=False)

    def progress(self, kind: type[P]) -> P:
        """The run's one object of this type. Changes to it are checkpointed."""
        known = self._progress.get(kind.__qualname__)
        if not isinstance(known, kind):
            known = kind.from_record(known) if isinstance(known, dict) else kind()
            self._progress[kind.__qualname__] = known
        return known

    def derived(self, compute: Callable[[Any], T]) -> T:
        """`compute(self)`, called once. It is not checkpointed, so a resumed run calls it again."""
        if compute not in self._derived:
            self._derived[compute] = compute(self)
        return self._derived[compute]

    def model(self) -> Model:
        return Model(self.rules, self.soft)

    def to_record(self) -> Record:
        return {
            "rules": artifact.rules_to_record(self.rules),
            "scorers": self.soft and [scorer_to_record(scorer) for scorer in self.soft.scorers],
            "progress": {
                name: each.to_record() if isinstance(each, Progress) else each
                for name, each in self._progress.items()
            },
            "figures": self.figures,
        }

    def restore(self, record: Record) -> None:
        self.rules = artifact.rules_from_record(record["rules"])
        if record["scorers"] is not None:
            scorers = tuple(map(scorer_from_record, record["scorers"]))
            self.soft = replace(self.soft or SoftModel(), scorers=scorers)
        # A copy, since later steps change these lists and an earlier iteration may be restored again.
        self._progress, self.figures = deepcopy(record["progress"]), record["figures"]


class Step(Protocol):
    def __call__(self, state: Any) -> None:
        """Change a `State`, or the subclass of it that the step's learner uses."""


class Stopping(Protocol):
    def done(self, history: Sequence[Iteration]) -> bool: ...

    def best(self, history: Sequence[Iteration]) -> int:
        """The index of the iteration to keep."""


@dataclass
class Loop:
    """Iteration 0 takes the `begin` steps, and gives the no-corpus model. Later ones need a corpus.

    The `finish` steps go on from the iteration that is kept.
    """

    begin: dict[str, Any]
    repeat: dict[str, Any]
    finish: dict[str, Any]

    def run(self, state: State, stage: str, stopping: Stopping) -> Outcome:
        history: list[Iteration] = []
        records = []
        while not history or (self.repeat and state.task.corpus.shards and not stopping.done(history)):
            state.iteration = len(history)
            records.append(_take(state, self.repeat if history else self.begin, f"{stage}-{len(history)}"))
            history.append(Iteration(stage, state.iteration, state.model(), state.figures))
            state.task.on_iteration(history[-1])
        kept = stopping.best(history)
        if kept != state.iteration:
            state.restore(records[kept])
        if self.finish:
            _take(state, self.finish, f"{stage}-finish")
        return Outcome(state.model(), history, kept)


def _take(state: State, steps: Mapping[str, Step], checkpoint: str) -> Record:
    def run() -> Record:
        state.figures = {}
        for step in steps.values():
            step(state)
        return state.to_record()

    record = state.task.checkpoints.resume(checkpoint.replace(" ", "-"), run)
    state.restore(record)
    return record
