"""The step that ends a run with its suggestions."""

from dataclasses import dataclass, field

from ...patterns.rules import DEFAULT_LABEL
from ...registry import part
from ..loop import Progress, State
from ..raw.sample import Sample
from .ranking import ranked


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
            sample, skipped = (
                state.derived(Sample),
                (*task.negatives, *(seed.phrase for seed in task.meanings)),
            )
            found = ranked(
                sample.corpus, state.model(), task.locale, sample.similarity, sample.vocabulary, skipped
            )
            state.progress(Suggestions).rows = list(map(list, found[: self.most]))
            state.figures["suggestions"] = len(found[: self.most])
