"""The values of all the expressions of one text."""

from collections.abc import Mapping, Sequence

from ...lang.locale import Locale
from ...text.pieces import Pieces
from ...text.spans import CharSpan
from ..calendar.numeric_dates import document_order
from ..calendar.reference import reference_moment
from ..meanings import TIME, Point
from ..phrase.grammar import Words
from ..phrase.ranges import LIST, RANGE, SAME_DAY, completeness
from ..phrase.reading import SpanMeaning
from ..settings import AUTO, NARRATIVE, SCHEDULING, Settings
from .anchoring import Timeline
from .expression import Attributes, Expression
from .genre import history_weight, mark_story_line
from .sequence import read_text
from .valuing import ContextReader, Neighbour

_CLEAR_HISTORY = 3


def normalize(
    pieces: Pieces,
    spans: Sequence[CharSpan],
    locale: Locale,
    settings: Settings,
    dct: str | None,
    anchors: Mapping[str, str],
    terms: Mapping[Words, SpanMeaning],
) -> list[Attributes]:
    """The attributes of each span. The spans are in text order, and the dates in ISO 8601."""
    now = reference_moment(dct) if dct else None
    mode, date_order = settings.mode, settings.date_order
    firsts, expressions = read_text(pieces, spans, locale, terms)
    history = float(_CLEAR_HISTORY if mode == NARRATIVE else 0)
    if mode == AUTO:
        history = history_weight(pieces, expressions, now) if now else 1
    if history >= 1:
        mark_story_line(pieces, expressions)
    order = date_order or document_order(
        e.meaning for e in expressions if isinstance(e.meaning, Point) and e.meaning.numerals
    )
    reader = ContextReader(
        pieces, Timeline(now, history >= 1), mode == SCHEDULING, history >= _CLEAR_HISTORY, order
    )
    start = 0
    for end in range(1, len(expressions) + 1):
        if end == len(expressions) or not expressions[end].link:
            _read_chain(reader, expressions[start:end])
            start = end
    return [expression.attributes for expression in firsts]


def _read_chain(reader: ContextReader, chain: list[Expression]) -> None:
    """Give values to a run of linked expressions, outwards from the most complete one."""
    reader.chain_start = chain[0].start
    if len(chain) == 1:
        reader.give_value(chain[0], None)
        return
    # The items of a list are ranges or single expressions, and an end goes by its own range first.
    items: list[list[Expression]] = []
    for expression in chain:
        if expression.link in (None, LIST):
            items.append([])
        items[-1].append(expression)
    head = max(range(len(items)), key=lambda index: max(map(_rank, items[index])))
    _read_item(reader, items[head], None)
    for index in reversed(range(head)):
        _read_item(reader, items[index], Neighbour(items[index + 1][0], LIST, False))
    for index in range(head + 1, len(items)):
        _read_item(reader, items[index], Neighbour(items[index - 1][-1], LIST, True))
    _link_ranges(chain)


def _read_item(reader: ContextReader, item: list[Expression], neighbour: Neighbour | None) -> None:
    head = item.index(max(item, key=_rank))
    reader.give_value(item[head], neighbour)
    for index in reversed(range(head)):
        reader.give_value(item[index], Neighbour(item[index + 1], item[index + 1].link, False))
    for index in range(head + 1, len(item)):
        reader.give_value(item[index], Neighbour(item[index - 1], item[index].link, True))


def _rank(expression: Expression) -> int:
    return completeness(expression.meaning) if isinstance(expression.meaning, Point) else -1


def _link_ranges(chain: list[Expression]) -> None:
    """In "10pm on Friday to 2am on Saturday", the ends are the times."""

    def end(index: int, outer: int) -> Expression:
        if 0 <= outer < len(chain) and chain[max(index, outer)].link == SAME_DAY:
            return chain[outer if chain[outer].attributes.get("type") == TIME else index]
        return chain[index]

    for index, expression in enumerate(chain):
        if expression.link == RANGE:
            first, second = end(index - 1, index - 2), end(index, index + 1)
            values = first.attributes.get("value"), second.attributes.get("value")
            if any(values):
                first.attributes["range"] = second.attributes["range"] = values
