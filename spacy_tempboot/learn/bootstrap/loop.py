"""The bootstrapping loop. The config chooses the steps that each iteration takes, and when to stop."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from ... import artifact
from ...patterns.rules import RuleSet
from ...registry import part
from ...soft.model import SoftModel
from ..task import Iteration, Model, Outcome, Task

STAGE = "seeds"


@dataclass
class State:
    task: Task
    start: RuleSet
    """The rules that the run began with."""
    rules: RuleSet
    """The rules so far."""
    soft: SoftModel | None = None
    iteration: int = 0
    memory: dict[str, Any] = field(default_factory=dict)
    """What steps hand on to later steps and iterations. It is checkpointed, so it must fit in msgpack."""
    scratch: dict[str, Any] = field(default_factory=dict)
    """What is costly to compute but too large to checkpoint. A resumed run computes it again."""
    figures: dict[str, Any] = field(default_factory=dict)
    """This iteration's numbers, for the progress lines and the report."""


class Step(Protocol):
    def __call__(self, state: State) -> None: ...


class Stopping(Protocol):
    def done(self, history: Sequence[Iteration]) -> bool: ...

    def best(self, history: Sequence[Iteration]) -> int:
        """The index of the iteration to keep."""


@part("Bootstrap.v1")
@dataclass
class Bootstrap:
    """Iteration 0 takes the `begin` steps, and gives the no-corpus model. Later ones need a corpus."""

    begin: dict[str, Any]
    repeat: dict[str, Any]
    finish: dict[str, Any]
    stopping: Stopping

    def __call__(self, task: Task, start: Model) -> Outcome:
        state = State(task, start.rules, start.rules, start.soft)
        history: list[Iteration] = []
        while not history or (task.corpus.shards and not self.stopping.done(history)):
            state.iteration = len(history)
            self._iterate(state, self.repeat if history else self.begin)
            history.append(
                Iteration(STAGE, state.iteration, start._replace(rules=state.rules), state.figures)
            )
            task.on_iteration(history[-1])
        kept = self.stopping.best(history)
        state.rules, state.figures = history[kept].model.rules, {}
        for step in self.finish.values():
            step(state)
        return Outcome(Model(state.rules, state.soft), history, kept)

    @staticmethod
    def _iterate(state: State, steps: dict[str, Step]) -> None:
        def run() -> dict[str, Any]:
            state.figures = {}
            for step in steps.values():
                step(state)
            return {
                "rules": artifact.rules_to_record(state.rules),
                "memory": state.memory,
                "figures": state.figures,
            }

        saved = state.task.checkpoints.resume(f"{STAGE}-{state.iteration}", run)
        state.rules = artifact.rules_from_record(saved["rules"])
        state.memory, state.figures = saved["memory"], saved["figures"]
