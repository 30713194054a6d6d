"""A program that answers a review's questions from the labels of the text under review."""

import re
from calendar import day_name, month_name
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from spacy_tempboot import extract
from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.documents import Document
from spacy_tempboot.review import proposals as kinds
from spacy_tempboot.review.session import Question, Review, examples
from spacy_tempboot.review.tagged_texts import Passage

_UNITS = {"Y": "year", "M": "month", "W": "week", "D": "day", "TH": "hour", "TM": "minute", "TS": "second"}
_SEASONS = {"SP": "spring", "SU": "summer", "FA": "autumn", "WI": "winter"}
_DAY_PARTS = {"MO": "morning", "AF": "afternoon", "EV": "evening", "NI": "night"}
_REFERENCES = {"PRESENT_REF": "now", "PAST_REF": "recently", "FUTURE_REF": "the future"}
_PLACES = ("this", "last", "next")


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
        fitting = [english for english in _phrases(gold) if _value(english, gold.dct) == gold.value]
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


def _phrases(gold: Gold) -> Iterator[str]:
    """English that may have the gold value, the plainest first. It has a year only if the words have."""
    value, numbers = gold.value or "", re.findall(r"\d+", gold.words)
    if value in _REFERENCES:
        yield _REFERENCES[value]
    elif length := re.fullmatch(r"P(T?)(\d+|X)([YMWDHS])", value):
        unit, count = _UNITS.get(length[1] + length[3], ""), length[2].replace("X", "several")
        yield f"{count} {unit}{'s' * (count != '1')}"
    elif re.fullmatch(r"\d{2,3}", value):
        yield from (f"the {value}0s", f"the {int(value) + 1}th century")
    elif date := re.fullmatch(r"(\w{4})(?:-(\w+))?(?:-(\w+))?(?:T(\w\w)(:\d\d)?)?", value):
        year, month, day, hour, minute = (part or "" for part in date.groups())
        if hour.isdigit():
            yield f"{hour}{minute or ':00'}"
        elif part := _DAY_PARTS.get(hour):
            yield from (f"the {part}", f"this {part}", f"yesterday {part}", f"tomorrow {part}")
            yield from (f"{name} {part}" for name in day_name)
        elif numbers:
            name = month_name[int(month)] if month.isdigit() else _SEASONS.get(month, "")
            stated = [day.lstrip("0") * (day.lstrip("0") in numbers), name, year * (year in numbers)]
            yield " ".join(filter(None, stated))
            yield from _counted(numbers[:1])
        else:
            yield from _relative(month, day)
            yield from _counted(map(str, range(2, 11)))


def _relative(month: str, day: str) -> Iterator[str]:
    name = month_name[int(month)] if month.isdigit() else _SEASONS.get(month, "")
    if day == "WE":
        yield from ("the weekend", "last weekend", "next weekend")
    elif day:
        yield from ("today", "yesterday", "tomorrow", *day_name)
        yield from (f"{place} {weekday}" for place in _PLACES[1:] for weekday in day_name)
    else:
        yield from (f"{place} {unit}" for place in _PLACES for unit in ("year", "month", "week", "quarter"))
        if name:
            yield from (name, *(f"{name} {place} year" for place in _PLACES))


def _counted(counts: Iterable[str]) -> Iterator[str]:
    for count in counts:
        for unit in ("years", "months", "weeks", "days"):
            yield from (f"{count} {unit} ago", f"in {count} {unit}")
