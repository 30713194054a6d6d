"""Learning from seeds, with the one loop."""

from dataclasses import dataclass, field
from typing import Any

from ...registry import part
from .. import loop
from ..loop import Loop, Stopping
from ..task import Model, Outcome, Task

STAGE = "seeds"


@dataclass
class State(loop.State):
    memory: dict[str, Any] = field(default_factory=dict)

    def to_record(self) -> loop.Record:
        return {**super().to_record(), "memory": self.memory}

    def restore(self, record: loop.Record) -> None:
        super().restore(record)
        self.memory = record["memory"]


@part("Bootstrap.v1")
@dataclass
class Bootstrap(Loop):
    stopping: Stopping

    def __call__(self, task: Task, start: Model) -> Outcome:
        return self.run(State(task, start.rules, start.rules, start.soft), STAGE, self.stopping)
