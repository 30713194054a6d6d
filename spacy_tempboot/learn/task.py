"""What a learner is given and what it returns."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from spacy.language import Language

from ..files.documents import Document
from ..files.seed_files import Seed
from ..lang.locale import Locale, locale_of
from ..patterns.rules import DEFAULT_LABEL, RuleSet
from ..runs.checkpoints import Checkpoints
from ..runs.shards import Corpus
from ..soft.model import SoftModel
from ..timex.choose.weights import Weights


class Model(NamedTuple):
    rules: RuleSet = RuleSet()
    soft: SoftModel | None = None
    changes: Weights = Weights()
    """What it adds to the weights that choose values."""

    def with_rules(self, rules: RuleSet) -> "Model":
        """The soft model gets them too, as it has a copy of its own."""
        return self._replace(rules=rules, soft=replace(self.soft or SoftModel(), rules=rules))


class Iteration(NamedTuple):
    """The state of a run after one turn of its loop."""

    stage: str
    number: int
    model: Model
    figures: dict[str, Any]
    """Numbers for the progress lines and the report, by a name that a user can read."""


class Suggestion(NamedTuple):
    """A word or phrase that behaves like a time expression, but is unknown or has no value."""

    phrase: str
    meaning: str
    """A proposal, or an empty string."""
    count: int  # type: ignore[assignment]
    example: str


class Change(NamedTuple):
    """Words that a model reads otherwise than its start did. Each reading is its spans with their values."""

    before: str
    after: str
    count: int = 1  # type: ignore[assignment]


class Comparison(NamedTuple):
    """How a run's result differs from its start."""

    words: int
    added: int
    """The spans that are wholly new."""
    changes: tuple[Change, ...]
    """The commonest first."""
    withdrawn: tuple[tuple[str, Change], ...]
    """Each line that was learned and given up, with the harm that it did."""


@dataclass(frozen=True)
class Task:
    nlp: Language
    """The base pipeline."""
    corpus: Corpus
    """Raw text. Without any, it has no shards."""
    checkpoints: Checkpoints
    seeds: tuple[str, ...] = ()
    negatives: tuple[str, ...] = ()
    labelled: tuple[Document, ...] = ()
    label: str = DEFAULT_LABEL
    """The label of the seeds."""
    on_iteration: Callable[[Iteration], None] = field(default=lambda iteration: None)
    meanings: tuple[Seed, ...] = ()
    """Those of the seeds that were given a meaning."""

    @property
    def locale(self) -> Locale:
        return locale_of(self.nlp.lang or "xx")


@dataclass(frozen=True)
class Outcome:
    model: Model
    history: list[Iteration] = field(default_factory=list)
    kept: int | None = None
    """The index in `history` of the iteration that `model` comes from."""
    valueless: tuple[str, ...] = ()
    """The seeds that `model` gives no value."""
    warnings: tuple[str, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()
    """What the raw text holds that may deserve a seed, the likeliest first."""
    rival_lines: tuple[str, ...] = ()
    """The lines by which the raw text has shown a reading of the start to be wrong, as for ages."""
    comparison: Comparison | None = None


class Learner(Protocol):
    def __call__(self, task: Task, start: Model) -> Outcome:
        """Learn on top of `start`, and keep its corrections."""
