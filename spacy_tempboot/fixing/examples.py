"""An example: some words of a text, and what is right for them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

from ..core.records import Record
from ..errors import TempbootError
from ..evaluation.differences import attributes
from ..evaluation.labels import has_fields, overlap
from ..lang.examples import unmarked
from ..learn.meanings.english import is_readable, plain_sense, sense_of
from ..review.trial_model import TrialModel
from ..timex.phrase.spans import span_meanings
from ..timex.settings import Settings

MAX_CHARACTERS, MAX_ANSWER = 100_000, 200
NONE = "none"
_QUOTED = 60
_FIELDS = ("type", "value", "mod", "when", "anchor", "offset", "rrule")
_TIME = r"T(?:\d\d(?::\d\d){0,2}(?:Z|[-+][\d:]+)?|XX(?::XX)?|MO|AF|EV|NI|DT)"
_VALUE = re.compile(
    rf"(?:PAST|PRESENT|FUTURE)_REF|P(?=.)(?:[\d.X]+[A-Z]{{1,2}})*(?:T(?:[\d.X]+[HMS])+)?|{_TIME}"
    rf"|(?:BC)?[\dX]{{2,4}}(?:-(?:[\dX]{{1,2}}|W[\dX]{{2}}|[QH][1-4X]|SP|SU|FA|WI|WE)){{0,2}}(?:{_TIME})?"
)
_FIELD = re.compile(r"(?:^|\s)([A-Za-z]+)=(?<!FREQ=)")


@dataclass(frozen=True)
class Example:
    text: str
    start: int
    end: int
    right: str
    """A TIMEX3 value, a meaning in English, `none`, or fields such as `when=none`."""
    dct: str | None = None
    anchors: Mapping[str, str] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    lines: str = ""
    """The corrections that were saved with it."""

    def __post_init__(self) -> None:
        if len(self.text) > MAX_CHARACTERS or len(self.right) > MAX_ANSWER:
            raise TempbootError(
                f"A fix takes at most {MAX_CHARACTERS:,} characters of text, and {MAX_ANSWER} of answer."
            )
        if not (0 <= self.start < self.end <= len(self.text) and self.words.strip()):
            raise TempbootError("Mark some words of the text.")
        if unknown := sorted(self.settings.keys() - {each.name for each in fields(Settings)}):
            raise TempbootError(f"There is no setting {unknown[0]}.")
        if self.meaning and (set(self.meaning) & set("<>{}#") or not is_readable(self.meaning)):
            raise TempbootError(
                f'"{self.right}" cannot be read. Give a TIMEX3 value such as 2024-03-17, a meaning in plain '
                'English such as "in 2 days", none, or a field such as when=none.'
            )

    @classmethod
    def marked(cls, marked: str, right: str, **context: Any) -> "Example":
        text, spans = unmarked(marked)
        if len(spans) != 1 or spans[0][1] == len(text) and not marked.rstrip().endswith("]"):
            raise TempbootError(
                "Put one pair of brackets around the words, as in 'It is due [two sleeps from now].' "
                "Write any other bracket as \\[ or \\]."
            )
        return cls.within(text, *spans[0], right, **context)

    @classmethod
    def within(cls, text: str, start: int, end: int, right: str, **context: Any) -> "Example":
        words = text[start:end]
        start, end = start + len(words) - len(words.lstrip()), start + len(words.rstrip())
        return cls(text, start, end, " ".join(right.split()), **context)

    @property
    def words(self) -> str:
        return self.text[self.start : self.end]

    @property
    def place(self) -> dict[str, int]:
        return {"start": self.start, "end": self.end}

    @property
    def is_none(self) -> bool:
        return self.right.lower() == NONE

    @cached_property
    def wanted(self) -> dict[str, str | None]:
        """The fields that it asks for. None stands for a field that must be absent."""
        if _VALUE.fullmatch(self.right.upper()):
            return {"value": self.right.upper()}
        before, *parts = _FIELD.split(self.right)
        given = {name.lower(): value.strip() for name, value in zip(parts[::2], parts[1::2])}
        if given and (before or not all(given.values()) or given.keys() - set(_FIELDS)):
            raise TempbootError(f"Write a field as in when=none. The fields are {', '.join(_FIELDS)}.")
        return {name: None if value.lower() == NONE else value for name, value in given.items()}

    @property
    def meaning(self) -> str:
        return "" if self.is_none or self.wanted else self.right or " "

    @property
    def fixes_the_edges(self) -> bool:
        """Fields other than the value are about the span that is there, however its words were marked."""
        return bool(self.meaning or self.wanted.get("value"))

    def records(self, model: TrialModel) -> list[Record]:
        """Those of the whole text."""
        return model.with_settings({**self.settings, "min_confidence": None}).core(
            self.text, self.dct, self.anchors
        )

    def found(self, model: TrialModel) -> list[Record]:
        return [record for record in self.records(model) if overlap(record, self.place)]

    def holds(self, model: TrialModel) -> bool:
        found = self.found(model)
        if self.is_none:
            return not found
        if self.fixes_the_edges and [(each["start"], each["end"]) for each in found] != [
            (self.start, self.end)
        ]:
            return False
        if self.meaning:
            pieces = model.read(self.text)
            spaced = pieces.spaced[slice(*pieces.covering(self.start, self.end))]
            sense = plain_sense(span_meanings(model.locale)[(found[0]["rule"], *spaced)][1])
            return sense == sense_of(self.meaning)
        present, absent = (
            {n: v for n, v in self.wanted.items() if bool(v) == kind} for kind in (True, False)
        )
        is_there = any(has_fields(each, present, _FIELDS) for each in found)
        return is_there and all(each.keys().isdisjoint(absent) for each in found)

    def quoted(self) -> str:
        return " ".join("{}[{}]{}".format(*around(self.text, self.start, self.end)).split())


def around(text: str, start: int, end: int) -> tuple[str, str, str]:
    """Some characters of a text, between the whole words near them."""
    before, after = text[max(start - _QUOTED, 0) : start], text[end : end + _QUOTED]
    before = before if start <= _QUOTED else "…" + before.split(" ", 1)[-1]
    after = after if end + _QUOTED >= len(text) else after.rsplit(" ", 1)[0] + "…"
    return before, text[start:end], after


def reading(records: list[Record]) -> str:
    shown = (
        f"[{' '.join(each['text'].split())}] {' '.join(attributes(each)[1:])}".strip() for each in records
    )
    return "; ".join(shown) or NONE
