"""A length that runs from a start in its sentence: "commence on the Effective Date and last two years"."""

from ..calendar.durations import CLOCK_CODES
from ..meanings import Duration
from .event_names import QUOTES, EventNames
from .expression import EventReference, Expression
from .series import Series
from .sorts import names_a_day

_LEAD_REACH, _START_REACH, _LONGEST_NAME = 8, 4, 14


def link_terms(names: EventNames, expressions: list[Expression], series: list[Series]) -> None:
    """Give the first such length of each sentence its start as its event."""
    text, settled = names.text, 0
    for length in expressions:
        duration = length.meaning
        if (
            not isinstance(duration, Duration)
            or length.start < settled
            or duration.amounts[0][0] in CLOCK_CODES
        ):
            continue
        link = text.at(length.end).get("bare-link")
        points_back = bool(link and link.meaning == "thereafter")
        if length.event and not points_back:
            continue
        is_started = "starting" in text.at(text.skip(length.end, marks=",:"))
        if not (points_back or is_started or text.holds("running", length.start - _LEAD_REACH, length.start)):
            continue
        first, settled = text.sentence(length.start, length.end)
        is_later_term = text.holds("further-term", max(first, length.start - 2 * _LEAD_REACH), length.end + 2)
        if is_later_term or any(length in each.parts for each in series[-_LEAD_REACH:]):
            continue
        nearby = expressions[max(length.index - 3, 0) : length.index + 3]
        starts = (_start_after(names, index, nearby, length) for index in range(first, settled + is_started))
        if start := next(filter(None, starts), None):
            length.event = start._replace(amounts=duration.amounts, is_implied=not is_started)
        elif text.holds("own-term", first, length.start):
            name = text.locale.cues["term-start"]
            own = (
                EventReference(min(name), ("effective",), duration.amounts, length.end, None, True)
                if name
                else None
            )
            length.event = length.event or own


def _start_after(
    names: EventNames, index: int, nearby: list[Expression], length: Expression
) -> EventReference | None:
    """The date or event that follows a word such as "commence" at this piece."""
    text = names.text
    cue = text.at(index).get("term-opens")
    if not cue or "determiner" in text.before(index):
        return None
    start = text.skip(
        text.skip(index + cue.size, "term-opens", "opens-on", marks=":,"), "article", marks=QUOTES
    )
    for date in nearby:
        if index < date.start <= start + _START_REACH and names_a_day(date.meaning) and not date.event:
            name = text.pieces.surface(date.start, date.end).lower()
            return EventReference(name, (), (), length.end, date)
    end = names.end(start, min(start + _LONGEST_NAME, len(text.spaced) - 1))
    if start == index + cue.size or end == start or not names.is_known(start, end):
        return None
    return EventReference(*names.name_and_key(start, end), (), length.end)
