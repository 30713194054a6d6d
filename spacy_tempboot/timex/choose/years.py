"""Candidates for calendar fields: their era, their century, or which of their occurrences is meant."""

from collections.abc import Iterator

from ..calendar.moments import DAYS_IN, Moment, months_on
from ..calendar.occurrences import CYCLE_DAYS, falls_on, gap, occurrence_from, occurrences_around
from ..calendar.placing import cycle_of, in_year, undated
from ..link.expression import Expression
from ..meanings import NOW, REPORT, Impossible, Point
from ..phrase.ranges import RANGE
from ..settings import NEWS
from .candidates import Buckets, Candidate, Feature, side_of
from .reasons import near_now
from .scene import Mention, Scene
from .signals import direction_signals, rule_signals

USUAL_PRESENT = 2025
"""Stands in for the document's date when a century is chosen, as the clock is never read."""
_DAYS = {
    "week": Buckets("days", 0, 1, 2, 3, 4, 5, 6),
    "month": Buckets("days", 0, 3, 7, 14, 21),
    "year": Buckets("days", 0, 7, 31, 92, 183, 275),
}
_YEARS = Buckets("years", 0, 1, 5, 20, 50, 80)
_ERA_YEARS = Buckets("years", 10, 100, 300)
_NEARBY = 80
"""In pieces. Outside a story, a date further off places no weekday or day of the month."""


def with_year(scene: Scene, expression: Expression, fields: Point, year: int) -> Iterator[Candidate]:
    if not year:
        raise Impossible
    if fields.origin == REPORT and scene.reported:
        yield Candidate(Moment("quarter", year, scene.reported.moment.month), [], (("reported", "quarter"),))
        return
    moment = in_year(fields, 1 - year if fields.era == "BC" else year)
    is_off = fields.weekday and fields.day and not falls_on(moment, fields.weekday)
    yield Candidate(moment, [], (("wrong weekday",),) if is_off else ())
    reached = scene.trail[0].moment.year or 0 if scene.trail else 1
    if reached < 1 and year < 1000 and not fields.era:
        features: list[Feature] = [
            ("era BC", side_of(1 - year - reached), _ERA_YEARS(abs(1 - year - reached)))
        ]
        yield Candidate(in_year(fields, 1 - year), features, (("era", scene.trail[0].expression),))


def centuries(scene: Scene, expression: Expression, fields: Point, digits: int) -> Iterator[Candidate]:
    before, after = scene.stated_around(expression)
    near = next((each.moment.year for each in (*scene.trail[:1], *before[:1], *after[:1])), None)
    present = (scene.now and scene.now.year) or max(USUAL_PRESENT, near or 0)
    sort = "decade" if fields.scale else "century"
    signals = [] if fields.scale or fields.fiscal else direction_signals(scene, expression)
    latest = {anchor - (anchor - digits) % 100 for anchor in (present, near) if anchor and anchor >= 100}
    options = sorted(latest | {year + 100 for year in latest})
    if fields.scale and fields.direction == "last":
        # "The 20s of the last century"
        options = [present - present % 100 - 100 + digits]
    for year in options:
        side = side_of(year - present)
        features: list[Feature] = [(sort, side, _YEARS(abs(year - present)))]
        if abs(year - present) > 1:
            features += [(sort, side, signal) for signal in signals]
        if near is not None:
            features.append(
                (sort, scene.genre, "by the nearest date", side_of(year - near), _YEARS(abs(year - near)))
            )
        if abs(year - present) > 100:
            features.append((sort, "long ago", "modern" if year >= 1800 else "early"))
        try:
            moment = in_year(fields, year)
        except Impossible:
            continue
        if fields.weekday and not falls_on(moment, fields.weekday):
            features.append(("wrong weekday",))
        yield Candidate(moment, features, (("century",),))


def occurrences(scene: Scene, expression: Expression, fields: Point, lead: int) -> Iterator[Candidate]:
    """Those around the document's date and around each date nearby, and none for a rule."""
    cycle, now = cycle_of(fields), scene.now and months_on(scene.now, lead) if lead else scene.now
    if fields.origin == NOW:
        yield from _pointed_at(scene, expression, fields, now)
        return
    sort = "quarter" if fields.quarter or fields.half else cycle
    anchors = _anchors(scene, expression, cycle, lead)
    sources: dict[Moment, Mention | None] = dict.fromkeys(occurrences_around(fields, now)) if now else {}
    for _, _, mention in anchors:
        for moment in occurrences_around(fields, mention.moment):
            if moment.year is not None:
                sources.setdefault(moment, mention)
    signals = direction_signals(scene, expression) if sources else []
    genre, days_of, longest = scene.genre, _DAYS[cycle], CYCLE_DAYS[cycle]
    for moment, source in sources.items():
        features: list[Feature] = []
        if not source and now:
            days = gap(moment, now)
            side = side_of(days)
            features = [
                (sort, side, days_of(abs(days))),
                (sort, side, signals[0]),
                (sort, "near the present", genre),
            ]
            features += [("direction", side, signal) for signal in signals] if days else []
            if cycle == "year" and moment.grain == "week" and moment.year == now.year:
                features.append(("week of this year",))
        for role, closeness, mention in anchors:
            days = gap(moment, mention.moment)
            if abs(days) < longest:
                side = side_of(days)
                features += (
                    (cycle, role, side, days_of(abs(days))),
                    (cycle, role, side, genre),
                    (cycle, role, closeness),
                )
                if role == "last date":
                    features.append((cycle, role, side, signals[0]))
                    is_same_year = moment.year == mention.moment.year
                    features += [(cycle, "in the last date's year", genre)] * is_same_year
        if fields.weekday and fields.day and not falls_on(moment, fields.weekday):
            features.append(("wrong weekday",))
        reason = ("near mention", source.expression) if source else near_now(scene, "near")
        yield Candidate(moment, features, (reason,), source.expression if source else None)
    if not sources:
        yield Candidate(undated(fields), [], (("unanchored",),))
    elif scene.linked.prefer:
        return
    elif cycle == "year":
        if fields.day and scene.text.holds("any-year", expression.end, expression.end + 4):
            yield Candidate(undated(fields), [("rule", "any year")], (("generic",),))
    elif (
        cycle == "month"
        or not signals[0].startswith("past")
        or genre == "history"
        or "indefinite" in expression.lead
    ):
        features = [("rule", cycle), ("rule", cycle, genre)]
        features += [("rule", cycle, signal) for signal in rule_signals(scene, expression)]
        yield Candidate(undated(fields), features, (("generic",),))


def _pointed_at(
    scene: Scene, expression: Expression, fields: Point, now: Moment | None
) -> Iterator[Candidate]:
    """ "Last May" and "next Friday" go by convention. "This May" is this year's, unless the tense objects."""
    if not now:
        yield Candidate(undated(fields), [], (("unanchored",),))
        return
    reason, cycle = near_now(scene, "from"), cycle_of(fields)
    if fields.direction != "this":
        moment = occurrence_from(fields, now)
        # In October, "last spring" may be this year's or last year's.
        is_open = (
            cycle == "year" and not fields.day and moment.year == now.year and fields.direction != "coming"
        )
        yield Candidate(moment, [], (reason, ("which one",)) if is_open else (reason,))
        return
    own = (
        occurrence_from(fields, now)
        if cycle == "week"
        else in_year(fields, now.year)
        if cycle == "year"
        else None
    )
    options = occurrences_around(fields, now)
    if own and (scene.linked.prefer and cycle == "year" or own in options and not gap(own, now)):
        options = (own,)
    signals = direction_signals(scene, expression) if len(options) > 1 else []
    for moment in options:
        days = gap(moment, now)
        features: list[Feature] = [("direction", side_of(days), signal) for signal in signals if days]
        features.append(("this", cycle, side_of(days), _DAYS[cycle](abs(days))))
        is_against_tense = days > 0 and "past, close" in signals
        features += [("this", cycle, "its own")] * (moment == own and not is_against_tense)
        yield Candidate(moment, features, (reason,))


def _anchors(scene: Scene, expression: Expression, cycle: str, lead: int) -> list[tuple[str, str, Mention]]:
    """The dates that may place it, each with its role and how close it stands."""
    if scene.now and (
        expression.is_stamp or (scene.linked.prefer and cycle != "week") or scene.linked.settings.mode == NEWS
    ):
        return []
    in_story = scene.genre in ("story", "history")
    anchors = []
    last = scene.trail[0] if scene.trail else None
    if last and (in_story or expression.start - last.expression.end < _NEARBY):
        if cycle != "week":
            # Outside a history, a bare year that is looked back on places no day of the month.
            is_coarse = cycle == "month" and last.moment.grain == "year"
            if not (is_coarse and scene.now and scene.genre != "history"):
                anchors.append(("last date", last))
        elif last.moment.grain in DAYS_IN and (role := _role_for_weekday(scene, expression, last)):
            anchors.append((role, last))
    if cycle == "year":
        before, after = scene.stated_around(expression)
        if in_story:
            others = [
                each for each in (*scene.trail[1:], *before) if last and each.moment.year != last.moment.year
            ]
            anchors += zip(("other year before",), others)
            anchors += zip(("stated before", "stated before that"), before)
            anchors += zip(("stated after", "stated after that"), after)
        elif after and after[0].expression.start - expression.end < _NEARBY // 4:
            anchors.append(("stated after", after[0]))
    return [
        (
            role,
            scene.closeness(expression, each.expression),
            each._replace(moment=months_on(each.moment, lead)) if lead else each,
        )
        for role, each in anchors
    ]


def _role_for_weekday(scene: Scene, expression: Expression, last: Mention) -> str | None:
    """What the date before a weekday is to it, as the week of "Next week I am free on Thursday"."""
    text, other, said = scene.text, last.expression, last.expression.meaning
    is_ahead = bool(scene.now and gap(last.moment, scene.now) > 0)
    if last.moment.grain == "week":
        first = text.sentence_start(other.start)
        is_ruled_out = (
            text.kinds_within(("not-held", "unavailable"), first, expression.start)
            or "limit" in expression.lead
        )
        return "coming week" if is_ahead and not (is_ruled_out or "limit" in other.lead) else None
    if not (isinstance(said, Point) and (said.day or said.numerals)):
        return "last date" if scene.genre == "history" or not scene.now else None
    if text.skip(other.end, "apposition") >= expression.start and other.link != RANGE:
        return "date that it glosses"
    if other.link == RANGE and is_ahead:
        return "end of a coming range"
    return "date with a weekday" if said.weekday and said.year else "last date"
