"""Choosing the next question of a review, and acting on its answer."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import TempbootError
from ..lang.knowledge import written_knowledge
from ..patterns.rules import VETO
from ..patterns.tagger import Found
from ..text.pieces import Pieces
from .answers import Answer, AnswerFiles
from .doubts import propose_removals
from .edges import propose_extensions, propose_joins, propose_trims
from .misses import propose_near_misses, propose_phrases, propose_words
from .proposals import Proposal, Proposals
from .spotter import Spotter
from .survey import Place, Shapes, Survey

EXAMPLES_SHOWN = 5
_MIN_GAIN = 0.02
_CROWDING = 0.35
_ASKED_BEFORE = 0.2
"""What a span still counts for, each time that an answer about it changed nothing."""


class Question(NamedTuple):
    proposal: Proposal
    changes: list[Place]
    """The spans that the line gives, or takes away, when it is tried on the text."""
    corrected: Spotter
    spans: list[list[Found]]


def examples(changes: Sequence[Place]) -> list[Place]:
    """Spread evenly, so that what holds for most of them is likely to hold for most of all."""
    shown = min(len(changes), EXAMPLES_SHOWN)
    return [changes[(2 * number + 1) * len(changes) // (2 * shown)] for number in range(shown)]


class Review:
    """The order of questions follows from the model, the text and the saved answers, so a review resumes."""

    def __init__(self, spotter: Spotter, texts: Sequence[Pieces], files: AnswerFiles) -> None:
        self.spotter, self.texts, self.files = spotter, texts, files
        self.answers = files.read()
        self.spans = list(map(spotter, texts))
        self._skipped: list[Proposal] = []
        self._proposals = self._propose()

    def next_question(self) -> Question | None:
        for proposal in self._ranked():
            if question := self._try(proposal):
                return question
            del self._proposals[proposal.key]
        return None

    def answer(self, question: Question, yes: bool) -> bool:
        """Save the answer. Returns whether it added the question's line to the corrections."""
        proposal = question.proposal
        answer = Answer(proposal.key, proposal.kind, proposal.topic_key, yes, yes != proposal.removes)
        self.files.append(answer, proposal.line)
        self.answers.append(answer)
        if answer.applied:
            self.spotter, self.spans = question.corrected, question.spans
            self._proposals = self._propose()
        return answer.applied

    def skip(self, question: Question) -> None:
        """It is not saved, so a later review may ask again."""
        self._skipped.append(question.proposal)

    def _propose(self) -> dict[str, Proposal]:
        rule_set = self.spotter.tagger.rule_set
        shapes = Shapes(self.texts, self.spans, rule_set)
        matches = list(map(self.spotter.tagger.match, self.texts))
        learned_classes = (
            rule_set.classes.keys() - written_knowledge(self.spotter.nlp.lang or "").classes.keys()
        )
        labels = {rule.label for rule in self.spotter.rules().values() if rule.action != VETO}
        found: dict[str, Proposal] = {}
        for label in sorted(labels.union(self.spotter.soft.labels)):
            survey, proposals = Survey(self.texts, self.spans, matches, shapes, label), Proposals(label)
            for propose in (propose_extensions, propose_joins, propose_trims, propose_phrases, propose_words):
                propose(survey, proposals)
            propose_near_misses(survey, proposals)
            propose_removals(survey, proposals, rule_set, learned_classes)
            worthwhile = (p for p in proposals.values() if sum(p.gains.values()) >= _MIN_GAIN)
            found.update((proposal.key, proposal) for proposal in worthwhile)
        return found

    def _ranked(self) -> list[Proposal]:
        """By the errors that each is expected to mend, given how the answers so far went."""
        asked = Counter(key for a in self.answers for key in (a.kind, (a.kind, a.topic)))
        applied = Counter(key for a in self.answers if a.applied for key in (a.kind, (a.kind, a.topic)))
        done = {answer.question for answer in self.answers} | {proposal.key for proposal in self._skipped}
        settled = Counter(
            (proposal.removes, place)
            for key, proposal in self._proposals.items()
            if key in done
            for place in proposal.gains
        )

        def worth(proposal: Proposal) -> float:
            kind, topic = proposal.kind, (proposal.kind, proposal.topic_key)
            record = (
                (3 * applied[kind] + 3)
                / (asked[kind] + 3)
                * (3 * applied[topic] + 1.5)
                / (asked[topic] + 1.5)
            )
            gains = proposal.gains.items()
            # The spans of one kind stand or fall together, so many doubtful ones are not a sure thing.
            return (
                record
                * len(gains) ** -_CROWDING
                * sum(gain * _ASKED_BEFORE ** settled[proposal.removes, place] for place, gain in gains)
            )

        waiting = [
            (worth(proposal), proposal) for key, proposal in self._proposals.items() if key not in done
        ]
        return [
            proposal for gain, proposal in sorted(waiting, key=lambda pair: -pair[0]) if gain >= _MIN_GAIN
        ]

    def _try(self, proposal: Proposal) -> Question | None:
        try:
            corrected = self.spotter.corrected(proposal.line)
        except TempbootError:
            # The line is past the limits of the syntax.
            return None
        spans = list(map(corrected, self.texts))
        sides = (self.spans, spans) if proposal.removes else (spans, self.spans)
        changes = [
            Place(text, span.start, span.end)
            for text, (these, others) in enumerate(zip(*sides))
            if these != others
            for kept in [{other[:3] for other in others}]
            for span in these
            if span[:3] not in kept and span.label == proposal.label
        ]
        return Question(proposal, changes, corrected, spans) if changes else None
