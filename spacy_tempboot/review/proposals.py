"""Proposals: questions that each settle a whole kind of case, most with their line for corrections.txt."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property

from ..patterns.rules import DEFAULT_LABEL
from .tagged_texts import Passage

# The kinds that are worded or tried in a way of their own. Saved answers hold these names.
TRIMMING = "trim"
JOIN, ARTICLE, EXTEND_LEFT, EXTEND_RIGHT = WIDENING = ("join", "article", "extend left", "extend right")
WORD_FORMS = "word forms"
UNKNOWN_PHRASE = "unknown phrase"
UNKNOWN_WORD = "unknown word"
NO_VALUE = "no value"
DOUBTFUL_VALUE = "doubtful value"
DATE_ORDER = "date order"
ABOUT_MEANING = (UNKNOWN_PHRASE, UNKNOWN_WORD, NO_VALUE, DOUBTFUL_VALUE)
"""The kinds whose best answer is a meaning."""


@dataclass
class Proposal:
    kind: str
    topic: str
    """What it has in common with others of its kind that are likely to get the same answer."""
    line: str
    """Empty if the line follows from `forms`, or if only a meaning that the user types can give one."""
    label: str
    removes: bool
    """Whether the line takes spans away, so that it is "no" that applies it."""
    gains: dict[Passage, float] = field(default_factory=dict)
    """The passages that it is about, each with the errors that an answer is expected to mend there."""
    forms: dict[str, str] = field(default_factory=dict)
    """New words, each with the known word that it seems to be a form of."""

    @cached_property
    def key(self) -> str:
        return _digest(self.line or f"{self.kind}: {' '.join(sorted(self.forms)) or self.topic}")

    @cached_property
    def topic_key(self) -> str:
        return _digest(self.topic)


def form_key(word: str) -> str:
    """The key of the question about this one form."""
    return _digest(f"{WORD_FORMS}: {word}")


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Proposals(dict[object, Proposal]):
    """Those of one label."""

    def __init__(self, label: str) -> None:
        self.label = label

    def rule(self, action: str, pattern: str) -> str:
        return f"{action} {pattern}" if self.label == DEFAULT_LABEL else f"{action}:{self.label} {pattern}"

    def add_forms(self, topic: str, forms: dict[str, str], gains: dict[Passage, float]) -> None:
        proposal = Proposal(WORD_FORMS, topic, "", self.label, False, gains, forms)
        self[proposal.key] = proposal

    def add(
        self, kind: str, topic: str, line: str, passage: Passage, gain: float, removes: bool = False
    ) -> None:
        name = line or (kind, topic)
        if name not in self:
            self[name] = Proposal(kind, topic, line, self.label, removes)
        self[name].gains[passage] = gain
