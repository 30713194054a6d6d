"""From each reading of an expression to its candidate moments: a base, and the operators applied to it."""

import re
from collections.abc import Iterator

from ..calendar.instants import edges
from ..calendar.moments import DAYS_IN, Moment
from ..calendar.occurrences import falls_on, gap, occurrence_from
from ..calendar.placing import cycle_of, undated
from ..calendar.shifting import days_on
from ..link.expression import Expression, Guide
from ..link.sorts import is_set
from ..meanings import MENTION, REPORT, UNKNOWN, Duration, Impossible, Point
from ..operators import At, ExactShift, Occurrence, Tree, tree_of
from ..phrase.ranges import LIST, RANGE, completeness
from .candidates import Buckets, Candidate, side_of
from .clocks import after_midnight, days
from .origins import UNDATED, event_origins, origins
from .readings import readings
from .scene import Scene
from .years import centuries, occurrences, with_year

_NEAR_DAYS = Buckets("days", 1, 7, 21, 45, 120)


def candidates_of(scene: Scene, expression: Expression) -> list[Candidate]:
    """An expression that no calendar has gets none."""
    found: list[Candidate] = []
    for reading in readings(scene, expression):
        point = reading.meaning
        try:
            if expression.event and isinstance(point, Point | Duration):
                found += _from_event(scene, expression, reading, point)
            elif (
                isinstance(point, Point)
                and point.number is None
                and not (expression.recurs or is_set(expression.meaning))
            ):
                found += _placed(scene, expression, reading, point)
            else:
                found.append(reading)
        except Impossible:
            continue
    return found


def _placed(scene: Scene, expression: Expression, reading: Candidate, point: Point) -> list[Candidate]:
    year_end = scene.linked.conventions.fiscal_year_end
    lead = 12 - year_end if point.fiscal and year_end and not isinstance(point.origin, Point) else 0
    tree = tree_of(point, lead)
    if tree.base.origin == MENTION and cycle_of(tree.base) != "day":
        # "The following Monday" is an occurrence from a date that is yet to be chosen.
        tree = Tree(Point(origin=MENTION), (Occurrence(tree.base), *tree.operators), tree.unit)
    guide = expression.guide
    bases = (guide and _beside(scene, guide, point, tree.base)) or _bases(
        scene, expression, point, tree, lead
    )
    found = []
    for base in bases:
        assert base.moment
        try:
            moment = tree.applied_to(base.moment, scene.calendar)
        except Impossible:
            continue
        features, reasons = reading.features + base.features, reading.reasons + base.reasons
        if guide and guide.link == RANGE and base.source is guide.expression and cycle_of(point) == "day":
            moment = _in_order(moment, scene.moment_of(guide.expression), guide.is_before)
        if expression.is_overnight:
            moment, reasons = days_on(moment, 1), (*reasons, ("overnight range",))
        if ("open order",) in reasons:
            features += _order_features(scene, expression, moment, point)
        found.append(Candidate(moment, features, reasons, base.source, point))
    return found


def _bases(scene: Scene, expression: Expression, point: Point, tree: Tree, lead: int) -> Iterator[Candidate]:
    base = tree.base
    if base.damaged:
        return iter([Candidate(undated(base), [], (("damaged",),))])
    if base.year is not None:
        return with_year(scene, expression, base, base.year)
    if base.short_year is not None:
        return centuries(scene, expression, base, base.short_year)
    if cycle_of(base) != "day":
        return occurrences(scene, expression, base, lead)
    if base.origin or point.shift or point.nth or isinstance(point.origin, Point):
        return origins(
            scene, expression, point, base.origin, "quarter" if base.origin == REPORT else tree.unit, lead
        )
    return days(scene, expression, point)


def _beside(scene: Scene, guide: Guide, point: Point, base: Point) -> list[Candidate]:
    """The base as its linked neighbour places it, if it depends on that. A range ends after its start."""
    other, said = scene.moment_of(guide.expression), guide.expression.meaning
    if base.year is not None or base.short_year is not None or base.origin or base.damaged:
        return []
    if point.shift and not isinstance(point.origin, Point):
        return []
    if not (other and isinstance(said, Point)):
        # The day of "noon on the day before the closing" may have no date.
        is_undated = cycle_of(base) == "day" and guide.expression.event
        return (
            [Candidate(other or UNDATED, [], (("day", guide.expression),), guide.expression)]
            if is_undated
            else []
        )
    other = days_on(other, -1) if guide.expression.is_overnight and guide.is_before else other
    cycle = cycle_of(base)
    if cycle == "week" and not said.weekday and (said.day or other.grain not in DAYS_IN):
        return []
    if cycle == "year" and cycle_of(said) != "year" and not guide.is_before:
        return []
    if (
        guide.link == LIST
        and cycle == "year"
        and completeness(point) == completeness(said)
        and guide.is_before
    ):
        return []
    moment = occurrence_from(base, other, 1 if guide.is_before else -1)
    if cycle == "day" and guide.link != RANGE and other.grain == "day":
        moment = (
            after_midnight(other, point, False)[0] if said.hour is None and not point.day_part else moment
        )
    is_guess = cycle == "week" and guide.link != RANGE
    return [
        Candidate(
            moment, [], (("near mention" if is_guess else "beside", guide.expression),), guide.expression
        )
    ]


def _in_order(moment: Moment, other: Moment | None, is_end: bool) -> Moment:
    """A range of times whose end would come before its start runs over midnight."""
    if not (other and moment.time[:1].isdecimal() and other.time[:1].isdecimal()):
        return moment
    if moment.zone and other.zone and (own := edges(moment)) and (its := edges(other)):
        is_reversed = own[0] != its[0] and (own[0] < its[0]) == is_end
    else:
        is_reversed = moment.time != other.time and (moment.time < other.time) == is_end
    return days_on(moment, (1 if is_end else -1) * is_reversed)


def _order_features(
    scene: Scene, expression: Expression, moment: Moment, point: Point
) -> list[tuple[str, ...]]:
    """Of "11/8/01" in a mail of that week, the reading near its date is meant."""
    features: list[tuple[str, ...]] = [] if falls_on(moment, point.weekday) else [("wrong weekday",)]
    if scene.linked.prefer and moment.day:
        date = next((word for word in expression.words if not word.isalnum() and word[0].isdecimal()), "0")
        is_day_first = int(re.split(r"\D", date)[0]) == moment.day
        features += [("order", "typed", "with dots" if "." in date else "other", "day first")] * is_day_first
    for name, near in (
        ("the present", scene.now),
        ("the last date", scene.trail[0].moment if scene.trail else None),
    ):
        if (
            near
            and near.year
            and moment.year
            and near.grain == "day"
            and abs(days := gap(moment, near)) <= 120
        ):
            features.append(("order", f"near {name}", side_of(days), _NEAR_DAYS(abs(days))))
    return features


def _from_event(
    scene: Scene, expression: Expression, reading: Candidate, meaning: Point | Duration
) -> Iterator[Candidate]:
    event = expression.event
    assert event
    point = meaning if isinstance(meaning, Point) else Point()
    tree = Tree(point, (ExactShift(event.amounts),), "day")
    part = tree_of(point._replace(origin=UNKNOWN, shift=((event.amounts[0][0], 0),))) if point.shift else None
    if part and (point.nth or cycle_of(point) != "day"):
        tree = tree.then(*(each for each in part.operators if not isinstance(each, At)))
    if point.hour is not None or point.day_part:
        tree = tree.then(At(point))
    is_vague = any(count is None for _, count in event.amounts)
    for base in (
        event_origins(scene, expression)
        if not is_vague
        else [Candidate(None, [], (("vague event", event.name),))]
    ):
        try:
            moment = base.moment and tree.applied_to(base.moment, scene.calendar)
        except Impossible:
            continue
        if not moment and point.shift:
            moment = tree_of(point).applied_to(UNDATED, scene.calendar)
        yield Candidate(
            moment, reading.features + base.features, reading.reasons + base.reasons, base.source, meaning
        )
    if point.origin == MENTION and scene.genre == "history":
        # In a history, "the day after the battle" most often follows the last date named.
        for candidate in _placed(scene, expression, reading, point):
            yield candidate._replace(features=[*candidate.features, ("event", "the story instead")])
