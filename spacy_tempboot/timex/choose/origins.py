"""Candidates for what "the next day", "this quarter" or "two weeks after surgery" counts from."""

from collections.abc import Iterator

from ..calendar.moments import Moment, bounds, containing, is_off_calendar, months_on
from ..calendar.occurrences import gap
from ..calendar.shifting import LENGTHS, shifted
from ..link.expression import Expression
from ..meanings import MENTION, NOW, REPORT, Point
from .candidates import Candidate, Feature, side_of
from .reasons import near_now
from .scene import Scene
from .signals import direction_signals, rule_signals, tense_signal

UNDATED = Moment("day")
_RANKS = ("last", "second last", "third last", "fourth last")
_FAR = 80
"""In pieces. Over such a stretch, a story may have moved on without a date."""
_REPORTED_WITHIN = 100
"""In days from a quarter's end."""


def origins(
    scene: Scene, expression: Expression, point: Point, origin: object, unit: str, lead: int
) -> Iterator[Candidate]:
    """`unit` is the one that it counts in, and `lead` how many months its fiscal calendar is ahead."""
    if origin == NOW:
        candidates = _from_now(scene, expression, point, unit)
    elif origin in (None, MENTION, REPORT):
        candidates = _from_text(scene, expression, point, "next" if origin == MENTION else "the", unit)
    else:
        candidates = iter([Candidate(UNDATED, [])])
    for candidate in candidates:
        yield (
            candidate._replace(moment=months_on(candidate.moment, lead))
            if lead and candidate.moment
            else candidate
        )


def _from_now(scene: Scene, expression: Expression, point: Point, unit: str) -> Iterator[Candidate]:
    if scene.now:
        yield Candidate(scene.now, [], (near_now(scene, "from"),))
    else:
        yield Candidate(UNDATED, [], (("unanchored",),))
    if unit in ("quarter", "year"):
        yield from _from_report(scene, expression, point, "now", unit)
    if scene.trail and scene.genre == "history" and scene.text.is_quoted(expression.start):
        yield Candidate(UNDATED, [("quoted in a history",)], (("quoted",),))


def _from_report(
    scene: Scene, expression: Expression, point: Point, sort: str, unit: str
) -> Iterator[Candidate]:
    """In a financial report, "this quarter" and "the year" are those that have ended."""
    text, now, reported = scene.text, scene.now, scene.reported
    if reported and now and not -_REPORTED_WITHIN < gap(reported.moment, now) <= 0 and point.origin != REPORT:
        return
    if not (reported or (now and unit == "quarter")) or text.holds(
        "current", expression.start, expression.end
    ):
        return
    quarter = reported.moment if reported else shifted(now, (("quarter", -1),), "quarter")
    count = (point.shift[0][1] or 0) if point.shift else 0
    name = "period reported on" if point.origin == REPORT else f"{sort} {unit} {side_of(int(count))}"
    is_report = text.holds_anywhere("report") or is_off_calendar(quarter)
    features: list[Feature] = [
        ("report", name),
        ("report", "named" if reported else "unnamed", "in a report" if is_report else "elsewhere"),
    ]
    features.append(("report", unit, side_of(int(count)), tense_signal(scene, expression).partition(",")[0]))
    if point.quarter or point.half:
        features.append(("report", "a part of its year"))
    last_day = bounds(quarter)
    start = containing("day", last_day[1]) if unit == "year" and last_day else quarter
    yield Candidate(start, features, (("reported", unit),), reported.expression if reported else None)


def _from_text(
    scene: Scene, expression: Expression, point: Point, sort: str, unit: str
) -> Iterator[Candidate]:
    """ "The next day" and "the month" count from a date of the text or the document's, or state a rule."""
    genre, size = scene.genre, "days" if LENGTHS[unit] <= 7 else "months" if LENGTHS[unit] < 360 else "years"
    count = (
        (point.shift[0][1] or 0)
        if point.shift
        else -1
        if point.direction == "last"
        else int(point.direction != "this")
    )
    way = side_of(int(count))
    rule = rule_signals(scene, expression)
    for rank, (other, moment) in zip(_RANKS, scene.trail):
        fit = "exact enough" if LENGTHS[moment.grain] <= max(LENGTHS[unit], 1) else "too coarse"
        features: list[Feature] = [
            ("mention", sort, rank, genre),
            ("mention", rank, size, fit),
            ("mention", sort, scene.closeness(expression, other)),
        ]
        said = other.meaning
        if isinstance(said, Point) and said.origin == NOW:
            features.append(("mention", "counted from the present", genre))
        if moment.grain == "year" and ("aside" in other.lead or other.event):
            features.append(("mention", "undated event" if other.event else "aside", genre))
        reasons = [("from mention", other)]
        if expression.start - other.end > _FAR or rank != "last" or sort == "the":
            reasons.append(("far mention", other))
        yield Candidate(moment, features, tuple(reasons), other)
    if scene.now:
        features = [("present", sort, way, size), ("present", sort, genre), ("present", sort, way, rule[0])]
        if scene.scheduling or point.grain == "workday":
            features.append(("present", "scheduling"))
        yield Candidate(scene.now, features, (near_now(scene, "near"),))
    if unit in ("quarter", "year") and (scene.reported or point.origin == REPORT):
        yield from _from_report(scene, expression, point, sort, unit)
    if (scene.linked.prefer or point.holiday or point.day and point.month) and (scene.trail or scene.now):
        return
    sort = f"{sort}, positioned" if point.nth or point.day else sort
    features = [("rule", sort), *(("rule", sort, signal) for signal in rule)]
    yield Candidate(UNDATED, features, (("generic",) if scene.trail or scene.now else ("unanchored",),))


def event_origins(scene: Scene, expression: Expression) -> Iterator[Candidate]:
    """Each date that the event may have, and no date."""
    event, index = expression.event, scene.linked.event_dates
    assert event and index
    implied = (("implied event", event.name),) if event.is_implied else ()
    found = []
    for source, evidence in index.dates_of(expression):
        moment = source if isinstance(source, Moment) else scene.moment_of(source)
        if moment and moment.grain in ("day", "month") and bounds(moment):
            found.append((moment, source, evidence))
    if (
        not (found or event.is_undated)
        and scene.now
        and event.name in scene.text.locale.cues["date-of-writing"]
    ):
        found.append((day := scene.now._replace(time="", zone=""), day, ("given",)))
    firm = [
        moment
        for moment, _, evidence in found
        if scene.weights.total(("event", each) for each in evidence) > 0
    ]
    for moment, source, evidence in found:
        features: list[Feature] = [("event", each) for each in evidence]
        if any(gap(moment, other) for other in firm):
            features.append(("event", "another date competes"))
        elif any(LENGTHS[other.grain] < LENGTHS[moment.grain] or other.time > moment.time for other in firm):
            features.append(("event", "another date is more exact"))
        if isinstance(source, Moment):
            yield Candidate(moment, features, (*implied, ("anchor", event.name, source)))
        else:
            is_loose = not {"stems", "alias"}.isdisjoint(evidence)
            yield Candidate(
                moment,
                features,
                (*implied, ("event", event.name, source), *[("worded event",)] * is_loose),
                source,
            )
    yield Candidate(None, [], (*implied, ("undated event", event.name)))


def as_delay(scene: Scene, expression: Expression, unit: str) -> list[Feature]:
    """The features of "in ten minutes" as a time to come, and not as how long something takes."""
    features: list[Feature] = [
        ("delay",),
        ("delay", "in days or less" if LENGTHS[unit] <= 14 else "in months or more"),
        *(("delay", signal) for signal in direction_signals(scene, expression)),
    ]
    if "before-a-delay" in scene.text.before(expression.start - expression.lead["delay"].size):
        features.append(("delay", "after before-a-delay"))
    return features
