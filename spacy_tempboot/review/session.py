"""Choosing the next question of a review, and acting on its answer."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from ..errors import TempbootError
from ..lang.knowledge import written_knowledge
from ..learn.bootstrap.induce.vocabulary import FEW_DOCUMENTS
from ..patterns.elements import Form, walk
from ..patterns.rule_file import parse_rule_file
from ..patterns.rules import VETO
from ..text.pieces import Pieces
from ..text.spans import PieceSpan
from .answers import Answer, AnswerFiles
from .doubts import propose_contexts, propose_removals
from .edges import propose_extensions, propose_joins, propose_trims
from .misses import propose_near_misses, propose_phrases, propose_words
from .proposals import Proposal, Proposals
from .ranking import ranked
from .survey import Place, Shapes, Survey
from .trial_model import TrialModel

EXAMPLES_SHOWN = 5
MIN_WORD_COUNT = 3
_MIN_GAIN = 0.02


class Question(NamedTuple):
    proposal: Proposal
    changes: list[Place]
    """The spans that the line gives, or takes away, when it is tried on the text."""
    corrected: TrialModel
    spans: list[list[PieceSpan]]


def examples(changes: Sequence[Place]) -> list[Place]:
    """Spread evenly, so that what holds for most of them is likely to hold for most of all."""
    shown = min(len(changes), EXAMPLES_SHOWN)
    return [changes[(2 * number + 1) * len(changes) // (2 * shown)] for number in range(shown)]


class Review:
    """The order of questions follows from the model, the text and the saved answers, so a review resumes."""

    def __init__(self, model: TrialModel, texts: Sequence[Pieces], files: AnswerFiles) -> None:
        self.model, self.texts, self.files = model, texts, files
        self.answers = files.read()
        self.spans = list(map(model, texts))
        # With enough documents a word counts once in each, as a name recurs within its own.
        forms = (set(pieces.forms()) if len(texts) >= FEW_DOCUMENTS else pieces.forms() for pieces in texts)
        self._word_counts = Counter(chain.from_iterable(forms))
        self._skipped: set[str] = set()
        self._proposals = self._propose()

    def next_question(self) -> Question | None:
        for proposal in ranked(self._proposals.values(), self.answers, self._skipped):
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
            self.model, self.spans = question.corrected, question.spans
            self._proposals = self._propose()
        return answer.applied

    def skip(self, question: Question) -> None:
        """It is not saved, so a later review may ask again."""
        self._skipped.add(question.proposal.key)

    def _propose(self) -> dict[str, Proposal]:
        rule_set = self.model.tagger.rule_set
        shapes = Shapes(self.texts, self.spans, rule_set)
        matches = list(map(self.model.tagger.match, self.texts))
        learned_classes = (
            rule_set.classes.keys() - written_knowledge(self.model.nlp.lang or "").classes.keys()
        )
        labels = {rule.label for rule in self.model.rules().values() if rule.action != VETO}
        found: dict[str, Proposal] = {}
        for label in sorted(labels.union(self.model.soft.labels)):
            survey, proposals = Survey(self.texts, self.spans, matches, shapes, label), Proposals(label)
            for propose in (propose_extensions, propose_joins, propose_trims, propose_phrases, propose_words):
                propose(survey, proposals)
            propose_near_misses(survey, proposals)
            propose_contexts(survey, proposals)
            propose_removals(survey, proposals, rule_set, learned_classes)
            worthwhile = (p for p in proposals.values() if sum(p.gains.values()) >= _MIN_GAIN)
            found.update((proposal.key, proposal) for proposal in worthwhile)
        return found

    def _names_a_rare_word(self, line: str) -> bool:
        """Such a word may identify a person, and the pipeline is meant to be shared."""
        stated = parse_rule_file(line, "proposal")
        phrases = [rule.pattern.elements for rule in stated.rules]
        phrases += [member for members in stated.added_members.values() for member in members]
        words = (
            e.form for phrase in phrases for e in walk(phrase) if isinstance(e, Form) and e.form.isalpha()
        )
        return any(self._word_counts[word] < MIN_WORD_COUNT for word in words)

    def _try(self, proposal: Proposal) -> Question | None:
        try:
            if self._names_a_rare_word(proposal.line):
                return None
            corrected = self.model.corrected(proposal.line)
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
