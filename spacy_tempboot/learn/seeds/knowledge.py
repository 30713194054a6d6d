"""Starting from what is written down about the language."""

from dataclasses import dataclass

from ...lang.knowledge import with_written_knowledge, written_knowledge
from ...patterns.rules import DEFAULT_LABEL
from ...patterns.tagger import Tagger
from ...registry import part
from ...text.pieces import Pieces
from ..loop import State


@part("WrittenKnowledge.v1")
@dataclass
class WrittenKnowledge:
    """Adds the language's word lists and grammar to a model that has no rules for time expressions yet."""

    enabled: bool
    min_known: float
    """The share of seeds that the grammar must know a part of. Seeds for something else get no grammar."""

    def __call__(self, state: State) -> None:
        task = state.task
        written = written_knowledge(task.nlp.lang or "")
        has_rules = any(rule.label == DEFAULT_LABEL for rule in state.rules.rules)
        if not self.enabled or task.label != DEFAULT_LABEL or has_rules or not written.rules:
            return
        matches = map(Tagger(written).match, map(Pieces, task.seeds))
        if sum(bool(found.tags or found.maybes) for found in matches) >= self.min_known * len(task.seeds):
            state.rules = with_written_knowledge(state.rules, task.nlp.lang or "")
