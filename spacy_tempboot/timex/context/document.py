"""The values of all the expressions of one text."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...lang.locale import Locale
from ...text.pieces import Pieces
from ...text.spans import CharSpan
from ..calendar.moments import Moment
from ..calendar.reference import reference_moment, reference_zone
from ..meanings import NOW, Point
from ..phrase.ranges import LIST, RANGE, completeness
from ..phrase.spans import SpanMeaning, Words
from ..settings import AUTO, NARRATIVE, NEWS, SCHEDULING, Settings
from .anchoring import Timeline
from .clock import DayFinder
from .conventions import Conventions, conventions_of
from .cued_text import CuedText
from .dating import Dater, Neighbour
from .events.dates import EventDate, EventDates, GivenAnchors
from .events.references import EventFinder
from .explanation import explained
from .expression import SAME_DAY, Attributes, Expression
from .genre import history_weight, mark_story_line
from .intervals import link_lengths, link_ranges
from .recurrence import add_rules
from .sequence import read_text
from .sorts import is_date, is_set, is_time
from .stamps import mark_stamps, message_end
from .tense import Tenses
from .valuing import Valuer

_CLEAR_HISTORY = 3
_MOST_READINGS = 4
"""An event may be dated from another, as a surgery is by "two days after admission". Each needs a reading."""
_NEARBY = 6
"""How many chains to either side of a set may give its start and end."""

Chain = list[Expression]
"""A run of linked expressions."""


def normalize(
    pieces: Pieces,
    spans: Sequence[CharSpan],
    locale: Locale,
    settings: Settings,
    dct: str | None,
    anchors: Mapping[str, str],
    terms: Mapping[Words, SpanMeaning],
    explain: bool = False,
) -> list[Attributes]:
    """The attributes of each span. The spans are in text order, and the dates in ISO 8601.

    With `explain`, each also has `why`: sentences on the anchor, tense and settings that gave its value.
    """
    if dct and not settings.timezone and (zone := reference_zone(dct)):
        settings = replace(settings, timezone=zone)
    now = reference_moment(dct, settings.timezone) if dct else None
    tenses = Tenses(text := CuedText(pieces, locale))
    firsts, expressions = read_text(tenses, spans, terms)
    given = GivenAnchors(text, anchors, settings.timezone)
    has_events = EventFinder(tenses, given.names).mark(expressions)
    document = Document(tenses, expressions, settings, now)
    dates: dict[Expression, EventDate] = {}
    for _ in range(_MOST_READINGS):
        document.read(dates)
        if not has_events:
            break
        events = EventDates(tenses, given, expressions)
        found = {e: date for e in expressions if e.event and (date := events.date_of(e))}
        if found == dates:
            break
        dates = found
    link_lengths(tenses, expressions, document.conventions.zone, settings.country)
    for expression in expressions:
        if expression.is_stamp:
            expression.attributes["stamp"] = True
    for day, time in document.days_of_times:
        if day.moment and time.moment and not day.moment.time[:1].isdecimal() and "limit" not in day.lead:
            day.attributes.setdefault("part_of", "time")
    for expression in firsts if explain else ():
        expression.attributes["why"] = explained(text, expression, document.mode, settings.mode != AUTO)
    return [expression.attributes for expression in firsts]


class Document:
    """Reads the expressions of a text in order, each message from its own date."""

    def __init__(
        self, tenses: Tenses, expressions: list[Expression], settings: Settings, now: Moment | None
    ) -> None:
        self.tenses, self.expressions, self.settings, self.now = tenses, expressions, settings, now
        self.chains: list[Chain] = []
        for expression in expressions:
            if not (expression.link and self.chains):
                self.chains.append([])
            self.chains[-1].append(expression)
        mark_stamps(tenses.text, self.chains, now)
        self.conventions: Conventions = conventions_of(tenses.text, expressions, settings, now)
        self.history = float(_CLEAR_HISTORY if settings.mode == NARRATIVE else 0)
        if settings.mode == AUTO and not any(expression.is_stamp for expression in expressions):
            self.history = history_weight(tenses.text, expressions, now) if now else 1
        if self.history >= 1:
            mark_story_line(tenses.text, expressions)
        self.mode = settings.mode if settings.mode != AUTO else NARRATIVE if self.history >= 1 else NEWS
        self._days: DayFinder | None = None
        self._has_read = False
        self.days_of_times = [
            pair
            for before, after in zip(expressions, expressions[1:])
            if after.link == SAME_DAY
            for pair in ((before, after), (after, before))
            if is_date(pair[0].meaning)
        ]

    def read(self, event_dates: dict[Expression, EventDate]) -> None:
        for expression in self.expressions if self._has_read else ():
            expression.forget()
        self._has_read = True
        settings = self.settings
        timeline = Timeline(self.now, self.history >= 1, settings.country, self.conventions.fiscal_year_end)
        dater = Dater(self.tenses, timeline, settings.mode == SCHEDULING, self.history >= _CLEAR_HISTORY)
        timeline.zone = self.conventions.zone
        valuer = Valuer(dater, self.conventions, event_dates)
        # The messages that are open, outermost first: where each ends, its stamp and its date.
        messages: list[tuple[int, Expression | None, Moment | None]] = [
            (len(self.tenses.text.spaced), None, self.now)
        ]
        waiting: list[tuple[Chain, Expression]] = []
        series: list[tuple[int, Moment | None, str | None]] = []
        for position, chain in enumerate(self.chains):
            first = chain[0]
            while first.start >= messages[-1][0]:
                messages.pop()
                self._open_message(valuer, *messages[-1][1:])
            day = dater.day_of_time = self._day_of(chain, timeline.now) if is_time(first.meaning) else None
            if day and is_date(day.meaning) and "deadline" not in day.lead:
                self.days_of_times.append((day, first))
            if day and day.start > first.start:
                waiting.append((chain, day))
                continue
            if first.is_stamp and isinstance(first.meaning, Point) and first.meaning.origin == NOW:
                # A stamp's "Yesterday" counts from the day of the export, and not from the message before.
                self._open_message(valuer, *messages[0][1:])
            _read_chain(valuer, chain)
            if first.is_stamp:
                stamp = max(chain, key=lambda part: bool(part.moment and part.moment.time))
                end = message_end(self.tenses.text, chain[-1])
                if len(messages) > 1 and messages[-1][0] == end:
                    messages.pop()
                messages.append((end, stamp, stamp.moment))
                self._open_message(valuer, stamp, stamp.moment)
            elif is_set(first.meaning) or (len(chain) > 1 and any(is_set(part.meaning) for part in chain)):
                series.append((position, timeline.now, valuer.zone))
        for chain, dater.day_of_time in waiting:
            _read_chain(valuer, chain)
        for position, now, zone in series:
            nearby = [
                e for chain in self.chains[max(position - _NEARBY, 0) : position + _NEARBY] for e in chain
            ]
            add_rules(self.tenses, nearby, self.chains[position], now, zone, settings.country)

    def _open_message(self, valuer: Valuer, stamp: Expression | None, now: Moment | None) -> None:
        valuer.timeline.restart(now)
        valuer.dater.stamp = stamp
        valuer.zone = (
            self.conventions.text_zone
            or self.settings.timezone
            or (now and now.zone)
            or self.conventions.zone
        )
        valuer.timeline.zone = valuer.zone

    def _day_of(self, chain: Chain, now: Moment | None) -> Expression | None:
        if chain[0].is_stamp or chain[0].recurs or not all(is_time(part.meaning) for part in chain):
            return None
        self._days = self._days or DayFinder(self.tenses, self.expressions, self.settings.mode == SCHEDULING)
        return self._days.day_of(chain[0], chain[-1].end, now)


def _read_chain(valuer: Valuer, chain: Chain) -> None:
    """Give values to a chain, outwards from its most complete expression."""
    dater = valuer.dater
    dater.chain_start, dater.chain_is_timed = chain[0].start, False
    if len(chain) == 1:
        valuer.give_value(chain[0], None)
        return
    dater.chain_is_timed = any(isinstance(e.meaning, Point) and e.meaning.hour is not None for e in chain)
    # The items of a list are ranges or single expressions, and an end goes by its own range first.
    items: list[Chain] = []
    for expression in chain:
        if expression.link in (None, LIST):
            items.append([])
        items[-1].append(expression)
    head = max(range(len(items)), key=lambda index: max(map(_rank, items[index])))
    _read_item(valuer, items[head], None)
    for index in reversed(range(head)):
        _read_item(valuer, items[index], Neighbour(items[index + 1][0], LIST, False))
    for index in range(head + 1, len(items)):
        _read_item(valuer, items[index], Neighbour(items[index - 1][-1], LIST, True))
    link_ranges(chain)


def _read_item(valuer: Valuer, item: Chain, neighbour: Neighbour | None) -> None:
    head = item.index(max(item, key=_rank))
    valuer.give_value(item[head], neighbour)
    for index in reversed(range(head)):
        valuer.give_value(item[index], Neighbour(item[index + 1], item[index + 1].link, False))
    for index in range(head + 1, len(item)):
        before = item[index - 1]
        if index > 1 and before.link == SAME_DAY and is_time(item[index].meaning) and is_date(before.meaning):
            # The start of "11pm on Friday to 4am" is the time, and not its day.
            before = item[index - 2] if item[index].link == RANGE and item[index - 2].moment else before
        valuer.give_value(item[index], Neighbour(before, item[index].link, True))


def _rank(expression: Expression) -> int:
    return completeness(expression.meaning) if isinstance(expression.meaning, Point) else -1
