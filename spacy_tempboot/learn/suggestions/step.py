"""The step that ends a run with its suggestions."""

from dataclasses import dataclass, field

from ...patterns.rules import DEFAULT_LABEL
from ...registry import part
from ..bootstrap.checking.sample import sampled
from ..loop import Progress, State
from .ranking import suggest


@dataclass
class Suggestions(Progress):
    rows: list[list] = field(default_factory=list)
    """The fields of each `Suggestion`."""


@part("SuggestSeeds.v1")
@dataclass
class SuggestSeeds:
    most: int = 200

    def __call__(self, state: State) -> None:
        task = state.task
        if self.most and task.corpus.shards and task.label == DEFAULT_LABEL:
            corpus, skipped = (
                sampled(task.corpus),
                (*task.negatives, *(seed.phrase for seed in task.meanings)),
            )
            found = suggest(
                corpus, state.model(), task.locale, task.nlp.vocab, skipped=skipped, most=self.most
            )
            state.progress(Suggestions).rows = list(map(list, found))
