"""Choosing the next question of a review, and acting on its answer."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from ..errors import TempbootError
from ..files.seed_files import Seed
from ..lang.knowledge import written_knowledge
from ..learn.seeds.vocabulary import FEW_DOCUMENTS
from ..patterns.elements import Form, walk
from ..patterns.rules import DEFAULT_LABEL, VETO
from ..report.matches import printable
from .answers import Answer, AnswerFiles
from .common_spans import CommonSpans
from .doubtful_values import propose_values
from .edges import propose_extensions, propose_joins, propose_trims
from .misses import propose_near_misses, propose_phrases, propose_words
from .proposals import DATE_ORDER, NO_VALUE, TRIMMING, UNKNOWN_WORD, WIDENING, Proposal, Proposals, form_key
from .ranking import ranked
from .removals import propose_contexts, propose_removals
from .survey import Shapes, Survey
from .tagged_texts import Passage, TaggedTexts, Text
from .teaching import lines_for_forms, lines_for_meaning
from .trial_model import TrialModel
from .unknown_words import UnknownWords

EXAMPLES_SHOWN = 5
MIN_WORD_COUNT = 3
_MIN_GAIN = 0.02
_SURE_SCORE = 0.85
_MOST_SURE_REMOVED = 10
_MOST_OVERREACH = 3


class Question(NamedTuple):
    proposal: Proposal
    lines: str
    """What a yes adds to the corrections, or a no if the proposal removes. It may be empty."""
    passages: list[Passage]
    """The spans that the lines give or take away in the text, or else the passages that are asked about."""
    corrected: TaggedTexts


def examples(passages: Sequence[Passage]) -> list[Passage]:
    """Return an evenly spaced sample."""
    shown = min(len(passages), EXAMPLES_SHOWN)
    return [passages[(2 * number + 1) * len(passages) // (2 * shown)] for number in range(shown)]


class Review:
    """The order of questions follows from the model, the text and the saved answers, so a review resumes."""

    def __init__(self, model: TrialModel, texts: Sequence[Text], files: AnswerFiles) -> None:
        self.files, self.answers = files, files.read()
        self.tagged = TaggedTexts(model, texts)
        # With enough documents a word counts once in each, as a name recurs within its own.
        forms = (text.forms if len(texts) >= FEW_DOCUMENTS else text.pieces.forms() for text in texts)
        self._word_counts = Counter(chain.from_iterable(forms))
        self._skipped: set[str] = set()
        self._common = CommonSpans(model)
        self._proposals: dict[str, Proposal] | None = None

    def next_question(self) -> Question | None:
        if self._proposals is None:
            self._proposals = self._propose()
        answered = {answer.question for answer in self.answers}
        for proposal in ranked(self._proposals.values(), self.answers, self._skipped):
            if not answered.isdisjoint(map(form_key, proposal.forms)):
                continue
            if question := self._try(proposal):
                return question
            del self._proposals[proposal.key]
        return None

    def answer(self, question: Question, yes: bool) -> bool:
        """Save the answer. Returns whether it added the question's lines to the corrections."""
        lines = question.lines if yes != question.proposal.removes else ""
        self._save(question, yes, lines, question.corrected)
        return bool(lines)

    def lines_for(self, question: Question, phrase: str, meaning: str) -> str:
        """The lines that give a phrase an English meaning. A meaning that cannot be read is an error."""
        if not self.tagged.model.normalizer or question.proposal.label != DEFAULT_LABEL:
            raise TempbootError(
                "Only time expressions have meanings, and only in a pipeline that gives values."
            )
        return lines_for_meaning(self.tagged.model, Seed(phrase, meaning))

    def give_meaning(self, question: Question, lines: str) -> list[Passage]:
        """Answer with the result of `lines_for`. Returns the spans that this changes."""
        corrected = self.tagged.corrected(lines)
        changes = list(corrected.unlike(self.tagged, meanings=True))
        self._save(question, True, lines, corrected)
        return changes

    def skip(self, question: Question) -> None:
        """It is not saved, so a later review may ask again."""
        self._skipped.add(question.proposal.key)

    def _save(self, question: Question, yes: bool, lines: str, corrected: TaggedTexts) -> None:
        proposal = question.proposal
        answer = Answer(proposal.key, proposal.kind, proposal.topic_key, yes, bool(lines))
        self.files.append(answer, lines)
        self.answers.append(answer)
        if lines:
            self.tagged, self._common, self._proposals = corrected, CommonSpans(corrected.model), None

    def _propose(self) -> dict[str, Proposal]:
        tagged, model = self.tagged, self.tagged.model
        rule_set = model.tagger.rule_set
        shapes = Shapes(tagged.texts, tagged.spans, rule_set)
        matches = list(map(model.tagger.match, tagged.texts))
        learned_classes = rule_set.classes.keys() - written_knowledge(model.locale.code).classes.keys()
        labels = {rule.label for rule in model.rules.values() if rule.action != VETO}
        found: dict[str, Proposal] = {}
        for label in sorted(labels.union(model.soft.labels)):
            survey, proposals = Survey(tagged, matches, shapes, self._common, label), Proposals(label)
            if model.normalizer and label == DEFAULT_LABEL:
                propose_values(survey, proposals)
                UnknownWords(survey, proposals, {answer.question for answer in self.answers}).propose()
            for propose in (propose_extensions, propose_joins, propose_trims, propose_phrases, propose_words):
                propose(survey, proposals)
            propose_near_misses(survey, proposals)
            propose_contexts(survey, proposals)
            propose_removals(survey, proposals, rule_set, learned_classes)
            worthwhile = (p for p in proposals.values() if sum(p.gains.values()) >= _MIN_GAIN)
            found.update((proposal.key, proposal) for proposal in worthwhile)
        return found

    def _try(self, proposal: Proposal) -> Question | None:
        """The question, unless its lines change nothing or do harm."""
        question = self._with_lines(proposal) if proposal.line or proposal.forms else None
        if not question and not proposal.forms and (not proposal.line or proposal.kind == NO_VALUE):
            return Question(proposal, "", sorted(proposal.gains), self.tagged)
        return question

    def _with_lines(self, proposal: Proposal) -> Question | None:
        before = self.tagged
        try:
            lines = proposal.line or lines_for_forms(before.model, proposal.forms)
            if proposal.line and proposal.kind != DATE_ORDER and self._names_a_rare_word(lines):
                return None
            model = before.model.corrected(lines)
            if printable(lines) != lines.replace("\n", " ") or (
                proposal.removes and self._common.broken_by(lines, model)
            ):
                return None
            after = before.corrected(lines, model)
        except TempbootError:
            # The line is past the limits of the syntax.
            return None
        if proposal.kind == DATE_ORDER:
            passages = [p for p in sorted(proposal.gains) if "readings" not in after.fields(p)]
        else:
            changes = before.unlike(after) if proposal.removes else after.unlike(before, bool(proposal.forms))
            passages = [passage for passage, span in changes.items() if span.label == proposal.label]
        question = Question(proposal, lines, passages, after)
        return question if passages and not self._does_harm(question) else None

    def _does_harm(self, question: Question) -> bool:
        before, after, proposal = self.tagged, question.corrected, question.proposal
        if proposal.removes:
            sure = [
                span
                for passage, span in before.unlike(after).items()
                if span.score >= _SURE_SCORE and before.model.meaning(before.texts[passage.text], span)
            ]
            return len(sure) > _MOST_SURE_REMOVED
        if not proposal.forms and len(question.passages) > _MOST_OVERREACH * (len(proposal.gains) + 2):
            # The line does much more than what it was proposed for.
            return True
        if proposal.kind == UNKNOWN_WORD:
            return False
        if proposal.kind in WIDENING:
            lost = before.unlike(after)
            kept = sum(any(s.start <= p.start and p.end <= s.end for s in after.overlapping(p)) for p in lost)
            if kept < 0.9 * len(lost):
                # A word that joins "1948 and 11 May" takes the year from the date before it.
                return True

        def spoils_a_value(passage: Passage) -> bool:
            old = {
                before.fields(Passage(passage.text, *s[:2])).get("value") for s in before.overlapping(passage)
            }
            new = after.fields(passage).get("value")
            return any(old) and (new not in old if proposal.kind == TRIMMING else not new)

        shown = examples(question.passages)
        return 2 * sum(map(spoils_a_value, shown)) >= len(shown)

    def _names_a_rare_word(self, line: str) -> bool:
        """Such a word may identify a person, and the pipeline is meant to be shared."""
        stated = self.tagged.model.parse(line)
        phrases = [rule.pattern.elements for rule in stated.rules]
        phrases += [member for members in stated.added_members.values() for member in members]
        words = (
            e.form for phrase in phrases for e in walk(phrase) if isinstance(e, Form) and e.form.isalpha()
        )
        return any(self._word_counts[word] < MIN_WORD_COUNT for word in words)
