"""Proposals: lines for corrections.txt that each settle a whole kind of case."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

from ..patterns.rules import DEFAULT_LABEL
from .survey import Place


@dataclass
class Proposal:
    kind: str
    topic: str
    """What it has in common with others of its kind that are likely to get the same answer."""
    line: str
    label: str
    removes: bool
    """Whether the line takes spans away, so that it is "no" that applies it."""
    gains: dict[Place, float] = field(default_factory=dict)
    """The spans that it would give or take away, each with the errors that this is expected to mend."""

    @cached_property
    def key(self) -> str:
        return _digest(self.line)

    @cached_property
    def topic_key(self) -> str:
        return _digest(self.topic)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Proposals(dict[str, Proposal]):
    """Those of one label, by their lines."""

    def __init__(self, label: str) -> None:
        self.label = label

    def rule(self, action: str, pattern: str) -> str:
        return f"{action} {pattern}" if self.label == DEFAULT_LABEL else f"{action}:{self.label} {pattern}"

    def add(self, kind: str, topic: str, line: str, place: Place, gain: float, removes: bool = False) -> None:
        if line not in self:
            self[line] = Proposal(kind, topic, line, self.label, removes)
        self[line].gains[place] = gain
