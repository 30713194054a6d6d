"""A program that answers a review's questions from the labels of the text under review."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from spacy_tempboot import extract
from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.documents import Document
from spacy_tempboot.learn.values.choosing import Case, ranked_meanings
from spacy_tempboot.learn.values.search import meanings_for
from spacy_tempboot.review import proposals as kinds
from spacy_tempboot.review.session import Question, Review, examples
from spacy_tempboot.review.tagged_texts import Passage


class Gold(NamedTuple):
    passage: Passage
    words: str
    value: str | None
    dct: str | None


class SimulatedUser:
    """It looks only at the examples that a question shows, and never skips."""

    def __init__(self, review: Review, labelled: Sequence[Document], gives_meanings: bool) -> None:
        self.review, self.gives_meanings, self.meanings = review, gives_meanings, 0
        self._gold: list[list[Gold]] = []
        self._by_words: dict[str, list[Gold]] = defaultdict(list)
        documents, offset = iter(labelled), 0
        document = next(documents)
        for text, pieces in enumerate(review.tagged.texts):
            # A long document is reviewed in parts.
            if offset >= len(document.text):
                document, offset = next(documents), 0
            assert document.text.startswith(pieces.text, offset)
            self._gold.append([])
            for span in document.spans:
                if offset <= span["start"] and span["end"] <= offset + len(pieces.text):
                    passage = Passage(text, *pieces.covering(span["start"] - offset, span["end"] - offset))
                    gold = Gold(passage, review.tagged.surface(passage), span.get("value"), document.dct)
                    self._gold[text].append(gold)
                    self._by_words[gold.words.lower()].append(gold)
            offset += len(pieces.text)

    def answer(self, question: Question) -> str:
        """Gives the answer to the review, and returns it as it would be typed."""
        proposal, shown = question.proposal, examples(question.passages)
        tagged = self.review.tagged if proposal.removes else question.corrected
        touched = [(passage, gold) for passage in shown if (gold := self._overlapping(passage))]
        is_time = 2 * len(touched) > len(shown)
        wrong = [(p, g) for p, g in touched if g.value and tagged.fields(p).get("value") != g.value]
        teaches = proposal.kind in kinds.ABOUT_MEANING
        if proposal.forms:
            # A part of an expression cannot have the value of the whole, so only whole ones tell.
            whole = [pair for pair in touched if pair[0] == pair[1].passage]
            wrong = [pair for pair in wrong if pair in whole]
            teaches = len(proposal.forms) == 1
            yes = is_time and not (self.gives_meanings and whole and len(wrong) == len(whole))
        elif proposal.kind in (kinds.DOUBTFUL_VALUE, kinds.DATE_ORDER):
            yes = 2 * len(wrong) < len(touched)
        elif proposal.removes or teaches:
            yes = is_time
        elif proposal.kind in kinds.WIDENING:
            inside = sum(g.passage.start <= p.start and p.end <= g.passage.end for p, g in touched)
            yes = 2 * inside > len(shown)
        else:
            yes = 2 * sum(passage == gold.passage for passage, gold in touched) > len(shown)
        if self.gives_meanings and teaches and 2 * len(wrong) > len(shown):
            for _, gold in sorted(wrong, key=lambda pair: ("X" in (pair[1].value or ""), len(pair[1].words))):
                if typed := self._type_meaning(question, gold):
                    return typed
        self.review.answer(question, yes)
        return "yes" if yes else "no"

    def _overlapping(self, passage: Passage) -> Gold | None:
        found = (
            g
            for g in self._gold[passage.text]
            if g.passage.start < passage.end > passage.start < g.passage.end
        )
        return next(found, None)

    def _type_meaning(self, question: Question, gold: Gold) -> str | None:
        """Of the phrases that give this span its value, the one that fits most spans with the same words."""
        case = Case(gold.words, meanings_for({"value": gold.value}, gold.dct))
        model = self.review.tagged.model
        [ranked] = ranked_meanings([case], model.tagger.rule_set, model.locale.code)
        fitting = [english for english in ranked if _value(english, gold.dct) == gold.value]
        same = self._by_words[gold.words.lower()]
        meaning = max(fitting, key=lambda m: sum(_value(m, g.dct) == g.value for g in same), default=None)
        try:
            lines = meaning and self.review.lines_for(question, gold.words, meaning)
        except TempbootError:
            return None
        if not lines:
            return None
        self.review.give_meaning(question, lines)
        self.meanings += 1
        return f"{gold.words} => {meaning}: {lines!r}"


@cache
def _value(english: str, dct: str | None) -> str | None:
    spans = extract(f"It was {english}.", dct=dct)
    return spans[0].get("value") if len(spans) == 1 else None
