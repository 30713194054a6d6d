"""The judge: it scores the matches of a label's `tag` and `maybe` rules."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from thinc.api import Optimizer

from ...text.spans import Extent
from ..arrays import parameter
from ..matched import MatchedText
from ..scorer import Scorer
from ..table import Table, tabulate
from .features import describe
from .sums import CachedSums
from .verdicts import RULES, Verdicts, judge_settings


@dataclass(eq=False)
class Judge(Verdicts, Scorer):
    needs_rules = True

    divisible: frozenset[str] | None = frozenset()
    """The ids of the rules of whose matches it may tag a part. None for a judge saved in format 1, which
    knew no such limit and keeps its spans."""
    only_drops: bool = False
    """Whether it scores just the matches that the rules would choose, and so never moves an edge."""
    _sums: CachedSums | None = field(default=None, init=False, repr=False)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_sums": None}

    def finish_update(self, optimizer: Optimizer) -> None:
        super().finish_update(optimizer)
        self._sums = None

    def weights(self) -> tuple[dict[int, float], float]:
        rows = parameter(self.model, "W")[1:, 0].tolist()
        return dict(zip(self.features.tolist(), rows)), float(parameter(self.model, "b")[0])

    def settings_to_record(self) -> dict[str, Any]:
        divisible = None if self.divisible is None else sorted(self.divisible)
        return {"divisible": divisible, "only_drops": self.only_drops}

    @classmethod
    def settings_from_record(cls, record: dict[str, Any]) -> dict[str, Any]:
        return judge_settings(record)


@dataclass(frozen=True)
class RuleSource:
    """Every match of the `tag` and `maybe` rules for one label that no veto forbids."""

    scorer_class: ClassVar[type[Scorer]] = Judge
    layers: ClassVar[tuple[str, ...]] = ()

    label: str

    def describe(self, text: MatchedText) -> tuple[list[Extent], list[list[str]]]:
        return describe(text, self.label)

    def table(self, text: MatchedText, remember: bool = False) -> Table:
        return tabulate(*self.describe(text))

    def to_record(self) -> dict[str, Any]:
        return {"kind": RULES, "label": self.label}
