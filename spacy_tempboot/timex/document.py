"""The values of all the expressions of one text."""

from collections.abc import Mapping, Sequence

from ..text.pieces import Pieces
from .anchoring import Timeline
from .context import ContextReader, Neighbour
from .expression import Attributes, Expression
from .genre import history_weight, mark_story_line
from .grammar import Words
from .meanings import TIME, Point
from .moments import Moment
from .numeric_dates import document_order
from .ranges import LIST, RANGE, SAME_DAY, completeness
from .reading import Reading
from .sequence import read_text

AUTO, NEWS, NARRATIVE, SCHEDULING = MODES = ("auto", "news", "narrative", "scheduling")

_CLEAR_HISTORY = 3


def normalize(
    pieces: Pieces,
    places: Sequence[tuple[int, int]],
    now: Moment | None,
    mode: str,
    date_order: str | None,
    terms: Mapping[Words, Reading],
) -> list[Attributes]:
    """The attributes of the expression at each place, in characters and sorted."""
    firsts, expressions = read_text(pieces, places, terms)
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
