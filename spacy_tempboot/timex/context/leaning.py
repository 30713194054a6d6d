"""How strongly a tense makes "Monday" or "June" lean to the past or the future."""

from ..calendar.occurrences import FUTURE, NEAREST, PAST, DayCosts
from ..meanings import Point
from .cued_text import CuedText
from .expression import Expression
from .tense import ANNOUNCED, Tense
from .verbs import FUTURE_TENSE, INTENDED, PAST_TENSE, PLANNED, POSSIBLE, PRESENT_TENSE

_RATHER_PAST, _LIKELY_AHEAD, _FORECAST, _FIRMLY_AHEAD = (1, 2.5), (6.5, 1), (10, 1), (40, 1)
_DAY_COSTS: dict[tuple[str, bool], DayCosts] = {
    (PAST_TENSE, True): PAST,
    (PAST_TENSE, False): _RATHER_PAST,
    (FUTURE_TENSE, True): FUTURE,
    (FUTURE_TENSE, False): _LIKELY_AHEAD,
    (PLANNED, True): (4, 1),
    (PLANNED, False): (3, 1),
    (POSSIBLE, True): _LIKELY_AHEAD,
    (INTENDED, True): _LIKELY_AHEAD,
    (INTENDED, False): (2.5, 1),
    (PRESENT_TENSE, True): (2.5, 1),
}
"""By the tense, and whether its verb is close."""
_UNMARKED = ("", ANNOUNCED, PRESENT_TENSE, POSSIBLE)
_TIMETABLE_REACH = 3


def day_costs(text: CuedText, expression: Expression, point: Point, tense: Tense, is_timed: bool) -> DayCosts:
    """`is_timed` tells whether it has an hour, or is linked to one."""
    lead = expression.lead
    if "deadline" in lead and tense.kind in _UNMARKED and not (point.quarter or point.half):
        return FUTURE if point.weekday else _FIRMLY_AHEAD
    if point.weekday and tense.kind in (PRESENT_TENSE, PLANNED):
        if tense.close:
            # "Is waiting for Monday" looks ahead, but "is over Monday's price" need not.
            owns = tense.kind == PRESENT_TENSE and "possessive" in text.at(expression.end)
            return _RATHER_PAST if owns else FUTURE
        if is_timed or "purpose" in lead:
            return _LIKELY_AHEAD
    is_announced = tense.kind == ANNOUNCED or (not tense.kind and (is_timed or "starting" in lead))
    if is_announced and not point.quarter:
        return _LIKELY_AHEAD if point.weekday else NEAREST
    if (point.quarter or point.half) and tense[:2] != (FUTURE_TENSE, True):
        # A quarter is reported on after its end, whatever the tense of "expects to report".
        looks_ahead = tense.looks_ahead or tense[:2] == (POSSIBLE, True)
        is_forecast = looks_ahead and not text.holds("reporting", tense.verb, expression.start)
        return PAST if tense.is_past else _FORECAST if is_forecast else (1, 2)
    if expression.series and not tense.is_past:
        return FUTURE if point.weekday else _DAY_COSTS[PLANNED, True]
    # "Join us on 5 December" is not last month's, though "the plan of 5 December" may be.
    is_plan = tense[:2] == (PLANNED, True) and "determiner" not in text.before(tense.verb)
    return (
        _FIRMLY_AHEAD
        if is_plan or _is_timetabled(text, expression, tense)
        else _DAY_COSTS.get(tense[:2], NEAREST)
    )


def _is_timetabled(text: CuedText, expression: Expression, tense: Tense) -> bool:
    """As in "the conference is in October", where the date is all that the verb says."""
    if not (tense.close and tense.kind in (PRESENT_TENSE, POSSIBLE)):
        return False
    gap = expression.start - tense.verb
    # A participle may stand between, as in "is closed on", and so may the whole of "would close it in".
    reach = 2 * _TIMETABLE_REACH if tense.kind == POSSIBLE else _TIMETABLE_REACH
    is_placed = gap == 1 or (0 < gap <= reach and "recurring-on" in expression.lead)
    return is_placed and "possessive" not in text.at(expression.end)
