"""A review's questions in words."""

from ..patterns.rules import DEFAULT_LABEL
from . import proposals as kinds
from .session import Question, Review, examples

_QUESTIONS = {
    **dict.fromkeys(kinds.WIDENING, "Does all of the marked text mostly belong to one {thing}?"),
    kinds.TRIMMING: 'Should spans such as these leave out "{topic}", and be just the marked text?',
    kinds.WORD_FORMS: "Are these forms of the time words named, as in the marked text? {forms}",
    kinds.UNKNOWN_WORD: 'Is "{phrase}" mostly a time expression? If it is, type what it means.',
    kinds.UNKNOWN_PHRASE: 'Is "{phrase}" a time expression? If it is, type what it means.',
    kinds.NO_VALUE: '"{phrase}" has no value. Is it a time expression? If it is, type what it means.',
    kinds.DOUBTFUL_VALUE: 'Does "{phrase}" have the right value? If not, type what it means.',
    kinds.DATE_ORDER: "Do these dates have their day and month in the right order?",
}


def phrase_of(session: Review, question: Question) -> str:
    """The words that a typed meaning is about."""
    return session.tagged.surface(examples(question.passages)[0])


def question_text(session: Review, question: Question) -> str:
    proposal = question.proposal
    thing = "time expression" if proposal.label == DEFAULT_LABEL else f"span of {proposal.label}"
    if proposal.kind not in _QUESTIONS:
        extent = "at least in part" if proposal.removes else "from its first word to its last"
        return f"Is the marked text mostly a {thing}, {extent}?"
    forms = ", ".join(f"{word} ({known})" for word, known in proposal.forms.items())
    phrase = phrase_of(session, question)
    return _QUESTIONS[proposal.kind].format(topic=proposal.topic, phrase=phrase, forms=forms, thing=thing)
