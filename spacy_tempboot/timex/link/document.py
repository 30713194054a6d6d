"""A text with all its expressions linked."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...text.spans import CharSpan
from ..calendar.moments import Moment
from ..cues.tense import Tenses
from ..cues.text import CuedText
from ..meanings import Point
from ..phrase.ranges import LIST, RANGE, completeness
from ..phrase.spans import SpanMeaning, Words
from ..settings import FUTURE, Settings
from .conventions import Conventions, conventions_of
from .event_dates import EventDates, GivenAnchors
from .event_references import EventFinder
from .expression import SAME_DAY, Chain, Expression, Guide
from .redirection import KIND, redirect
from .series import Series, find_series
from .sorts import is_date, is_time
from .spans import read_spans
from .stamps import mark_messages, mark_stamps
from .stretches import Stretch, find_stretches
from .terms_of_contract import link_terms


class Linked(NamedTuple):
    text: CuedText
    tenses: Tenses
    settings: Settings
    now: Moment | None
    conventions: Conventions
    firsts: list[Expression]
    """The first expression of each span. A range in one span is two."""
    expressions: list[Expression]
    chains: list[Chain]
    """In each, an expression comes after its guide."""
    series: list[Series]
    stretches: list[Stretch]
    event_dates: EventDates | None
    prefer: str | None
    """For a typed phrase, the direction that it takes where no word shows one. None for a document."""


def link(
    text: CuedText,
    spans: Sequence[CharSpan],
    settings: Settings,
    now: Moment | None,
    anchors: Mapping[str, str],
    terms: Mapping[Words, SpanMeaning],
    prefer: str | None,
) -> Linked:
    tenses = Tenses(text)
    firsts, expressions = read_spans(tenses, spans, terms, bool(prefer))
    chains: list[Chain] = []
    for expression in expressions:
        if expression.link and chains:
            chains[-1].append(expression)
        else:
            chains.append([expression])
    series = find_series(tenses, expressions)
    if not prefer and mark_stamps(text, chains, now):
        mark_messages(text, chains)
    given = GivenAnchors(text, anchors, settings.timezone)
    events = EventFinder(tenses, given.names)
    events.mark(expressions)
    stretches = find_stretches(tenses, expressions)
    link_terms(events.names, expressions, series)
    if text.locale.cues[KIND] and (dates := redirect(text, expressions)):
        given = GivenAnchors(text, {**dates, **anchors}, settings.timezone)
    event_dates = EventDates(tenses, given, expressions) if any(e.event for e in expressions) else None
    chains = [_guided(chain, prefer == FUTURE) if len(chain) > 1 else chain for chain in chains]
    conventions = conventions_of(text, expressions, settings, now)
    return Linked(
        text,
        tenses,
        settings,
        now,
        conventions,
        firsts,
        expressions,
        chains,
        series,
        stretches,
        event_dates,
        prefer,
    )


def _guided(chain: Chain, from_end: bool) -> Chain:
    """Give each part its guide, and order the parts outwards from the most complete one.

    Of equally complete parts that is the first, or `from_end` the last: a range under way has its end ahead.
    """
    # The items of a list are ranges or single expressions, and an end goes by its own range first.
    items: list[Chain] = []
    for expression in chain:
        if expression.link in (None, LIST) or not items:
            items.append([])
        items[-1].append(expression)
    head = max(range(len(items)), key=lambda index: max(map(_rank, items[index])))
    ordered = _guided_item(items[head], None, from_end)
    for index in reversed(range(head)):
        ordered += _guided_item(items[index], Guide(items[index + 1][0], LIST, False))
    for index in range(head + 1, len(items)):
        ordered += _guided_item(items[index], Guide(items[index - 1][-1], LIST, True))
    return ordered


def _guided_item(item: Chain, guide: Guide | None, from_end: bool = False) -> Chain:
    head = item.index(max(item, key=_rank))
    if from_end and _rank(item[-1]) == _rank(item[head]) > 1:
        head = len(item) - 1
    item[head].guide = guide
    for index in range(head):
        item[index].guide = Guide(item[index + 1], item[index + 1].link, False)
    for index in range(head + 1, len(item)):
        before, own = item[index - 1], item[index]
        # The start of "11pm on Friday to 4am" is the time, and not its day.
        if (
            index > 1
            and (before.link, own.link) == (SAME_DAY, RANGE)
            and is_time(own.meaning)
            and is_date(before.meaning)
        ):
            before = item[index - 2]
        own.guide = Guide(before, own.link, True)
    return item[head::-1] + item[head + 1 :]


def _rank(expression: Expression) -> int:
    return completeness(expression.meaning) if isinstance(expression.meaning, Point) else -1
