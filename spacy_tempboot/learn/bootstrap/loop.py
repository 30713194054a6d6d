"""Learning from seeds: their meanings first, and then the steps of the loop."""

from dataclasses import dataclass, replace

from ...errors import TempbootError
from ...patterns.rules import DEFAULT_LABEL
from ...registry import part
from ..loop import Loop, State, Stopping
from ..meanings.teaching import teach
from ..meanings.words import is_expression
from ..raw.rivals import Rivals
from ..seed_check import SeedCheck
from ..seeds.knowledge import WrittenKnowledge
from ..suggestions.step import Suggestions
from ..task import Iteration, Model, Outcome, Suggestion, Task

__all__ = ["Bootstrap", "State"]

STAGE = "seeds"


@part("Bootstrap.v1")
@dataclass
class Bootstrap(Loop):
    stopping: Stopping

    def __call__(self, task: Task, start: Model) -> Outcome:
        words = {seed.phrase for seed in task.meanings if not is_expression(seed)}
        task = replace(task, seeds=tuple(seed for seed in task.seeds if seed not in words))
        state = State(task, start.rules, start.rules, start.soft)
        warnings = self._teach_meanings(state) if task.meanings else ()
        # The repeated steps generalise seeds.
        loop = self if task.seeds else replace(self, repeat={})
        outcome = loop.run(state, STAGE, self.stopping)
        if task.corpus.shards and self.finish and state.figures:
            task.on_iteration(Iteration("raw text", state.iteration, outcome.model, state.figures))
        if task.label != DEFAULT_LABEL:
            return outcome
        senses = SeedCheck(task.seeds, task.label).senses(outcome.model.rules, task.locale)
        valueless = tuple(seed for seed, sense in senses.items() if not sense)
        suggestions = tuple(Suggestion(*row) for row in state.progress(Suggestions).rows)
        outcome = replace(outcome, rival_lines=tuple(state.progress(Rivals).lines))
        return replace(outcome, valueless=valueless, warnings=warnings, suggestions=suggestions)

    def _teach_meanings(self, state: State) -> tuple[str, ...]:
        """This is no step, so that every config honours meanings. It returns its warnings."""
        task = state.task
        if task.label != DEFAULT_LABEL:
            raise TempbootError(
                f"{task.meanings[0].source}: only time expressions have meanings, not {task.label}."
            )
        for step in self.begin.values():
            if isinstance(step, WrittenKnowledge):
                # Slots are made of its classes.
                step(state)
        judged = {
            rule_id for scorer in (state.soft.scorers if state.soft else ()) for rule_id in scorer.judged
        }
        state.rules, warnings = teach(task.meanings, state.rules, task.locale, judged)
        state.start = state.rules
        return warnings
