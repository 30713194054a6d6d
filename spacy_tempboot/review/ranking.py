"""Ordering proposals by the errors that each is expected to mend, given how the answers so far went."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from .answers import Answer
from .proposals import DOUBTFUL_VALUE, Proposal
from .tagged_texts import Passage

_MIN_WORTH = 0.002
_CROWDING = 0.35
"""The spans of one kind stand or fall together, so many doubtful ones do not add up to a sure thing."""
_ASKED_BEFORE = 0.1
"""Score multiplier after a question that changed nothing."""


def _doubts(proposal: Proposal) -> bool:
    """Whether it questions spans that the model gives, and does not ask for more."""
    return proposal.removes or proposal.kind == DOUBTFUL_VALUE


def ranked(proposals: Collection[Proposal], answers: Sequence[Answer], skipped: set[str]) -> list[Proposal]:
    """The proposals that are still open, the best first."""
    asked = Counter(key for a in answers for key in (a.kind, (a.kind, a.topic)))
    applied = Counter(key for a in answers if a.applied for key in (a.kind, (a.kind, a.topic)))
    done = skipped.union(answer.question for answer in answers)
    sizes_asked: dict[tuple[bool, Passage], list[int]] = defaultdict(list)
    for proposal in proposals:
        for passage in proposal.gains if proposal.key in done else ():
            sizes_asked[_doubts(proposal), passage].append(len(proposal.gains))

    def record(key: str | tuple[str, str], prior: float) -> float:
        """1 while a third of such questions lead to a correction, and more or less as they do."""
        return (3 * applied[key] + prior) / (asked[key] + prior)

    def worth(proposal: Proposal) -> float:
        size, total = len(proposal.gains), 0.0
        for passage, gain in proposal.gains.items():
            # An answer about most of a large kind says little about a small part of it.
            times = sum(min(size / other, 1) for other in sizes_asked.get((_doubts(proposal), passage), ()))
            total += gain * _ASKED_BEFORE**times
        kind, topic = proposal.kind, (proposal.kind, proposal.topic_key)
        return total * size**-_CROWDING * record(kind, 3) * record(topic, 1.5)

    waiting = [(worth(proposal), proposal) for proposal in proposals if proposal.key not in done]
    return [proposal for value, proposal in sorted(waiting, key=lambda pair: -pair[0]) if value >= _MIN_WORTH]
