"""The ways to read an expression's own words: as a date or a length, in which order, zone and calendar."""

from collections.abc import Iterator

from ...lang.locale import ENGLISH
from ..calendar.durations import whole_amounts
from ..calendar.moments import DAYS_IN
from ..calendar.numeric_dates import orderings, usual_orderings
from ..calendar.placing import cycle_of
from ..calendar.regions import OPPOSITE_SEASONS, is_southern
from ..calendar.zones import abbreviation_offset, is_abbreviation
from ..link.expression import Expression
from ..link.fiscal import has_periods
from ..link.places import UNKNOWN_ZONE, national_holiday
from ..link.sorts import as_clock, clock_of, is_plain_delay
from ..meanings import DATE, MENTION, NOW, REPORT, Duration, Fixed, Point
from ..phrase.ranges import RANGE, half_of_day_beside
from .candidates import Buckets, Candidate, Feature, Reason
from .clocks import afternoon_features, lacks_half_of_day
from .origins import as_delay
from .scene import Scene
from .signals import tense_signal
from .years import USUAL_PRESENT

_FURTHER = {
    "MORE_THAN": "AFTER",
    "LESS_THAN": "BEFORE",
    "EQUAL_OR_MORE": "ON_OR_AFTER",
    "EQUAL_OR_LESS": "ON_OR_BEFORE",
}
"""The `mod` of a length, as that of the date which lies so far ahead."""
_A_YEAR_BACK = (("year", -1),)
_TODAY = Point(shift=(("day", 0),), grain="day", origin=NOW)
_LENGTHS = Buckets("pieces", 60, 400)
_SAME_AGE = 200
"""In years."""


def readings(scene: Scene, expression: Expression) -> list[Candidate]:
    """Candidates that have a meaning, and no moment yet."""
    meaning = expression.meaning
    if isinstance(meaning, Duration):
        return [Candidate(None, [], (), None, meaning), *_as_date(scene, expression, meaning)]
    point = meaning if isinstance(meaning, Point) else clock_of(meaning)
    if not point:
        return [Candidate(None, [], (), None, meaning)]
    found = [Candidate(None, [], *_settled(scene, expression, point))]
    if _base_of(point).numerals:
        found = [each for candidate in found for each in _orders(scene, candidate)]
    elif point.day and point.year and abs(point.year - USUAL_PRESENT) > _SAME_AGE:
        found += _as_clock(scene, found[0])
    elif point.shift:
        found += _other_counts(scene, expression, found[0])
    if lacks_half_of_day(expression, point):
        found = [each for candidate in found for each in _halves(scene, expression, candidate)]
    return found


def _as_date(scene: Scene, expression: Expression, duration: Duration) -> Iterator[Candidate]:
    """ "Will be back in ten minutes" names a time, and "was built in ten days" a length."""
    if (
        "delay" in expression.lead
        and duration.bare
        and not expression.event
        and all(n for _, n in duration.amounts)
    ):
        amounts = tuple((unit, int(count or 0)) for unit, count in whole_amounts(duration.amounts))
        # What is due "in two weeks" is due on a day.
        grain = "day" if duration.amounts[-1][0] in DAYS_IN else None
        point = Point(
            shift=amounts, origin=NOW, grain=grain, mod=_FURTHER.get(duration.mod or "", duration.mod)
        )
        yield Candidate(None, as_delay(scene, expression, amounts[-1][0]), (), None, point)


def _other_counts(scene: Scene, expression: Expression, own: Candidate) -> Iterator[Candidate]:
    point, text = own.meaning, scene.text
    assert isinstance(point, Point) and point.shift

    def other(meaning: Point | Fixed, name: str, reason: Reason) -> Candidate:
        features: list[Feature] = [
            (name,),
            (name, tense_signal(scene, expression).partition(",")[0]),
            (name, scene.genre),
        ]
        return Candidate(None, features, (*own.reasons, reason), None, meaning)

    if point.shift[0][1] is None and not expression.event:
        is_back = point.direction == "last"
        yield other(
            Fixed(DATE, "PAST_REF" if is_back else "FUTURE_REF"),
            f"only {'before' if is_back else 'after'}",
            ("vague way",),
        )
    elif (
        point.shift == _A_YEAR_BACK
        and not point.grain
        and scene.reported
        and not isinstance(point.origin, Point)
    ):
        # Beside a quarter's results, "a year earlier" is the same quarter of the year before.
        yield other(
            point._replace(grain="quarter", origin=REPORT, fiscal=None),
            "the quarter a year earlier",
            ("compared",),
        )
    elif point.mod == "END" and not point.origin and "looking-back" in expression.lead:
        back = tuple((unit, count or -1) for unit, count in point.shift)
        yield other(point._replace(shift=back), "since the end of the one before", ("which one",))
    elif point.grain == "day" and text.holds("either-day", expression.start, expression.end):
        # One Hindi word is both yesterday and tomorrow.
        mirrored = point._replace(shift=tuple((unit, -(count or 0)) for unit, count in point.shift))
        yield other(mirrored, "the day on the other side", ("which one",))
    elif point == _TODAY:
        nowadays = other(Fixed(DATE, "PRESENT_REF"), "nowadays", ("vague way",))
        yield nowadays._replace(features=nowadays.features + _essay_features(scene, expression))
    elif point.day_part and text.holds("either-night", expression.start, expression.end):
        yield other(point._replace(shift=(("day", -1),)), "the night that has ended", ("last night",))
    elif scene.trail and is_plain_delay(point) and not text.locale.cues["delay-is-from-now"]:
        # Some languages have one form for "in three years" and "three years later".
        yield other(point._replace(origin=MENTION), "later in the story", ("story's present",))


def _essay_features(scene: Scene, expression: Expression) -> list[Feature]:
    """A long text that names no other day near its own is likelier an essay, where "today" is "nowadays"."""
    head = "nowadays", "English" if scene.text.locale.code == ENGLISH else "other"
    features: list[Feature] = [(*head, "near days" if scene.names_near_days else "no near days")]
    if not scene.scheduling:
        features.append((*head, "in a text of", _LENGTHS(len(scene.text.spaced))))
    return features + [("nowadays", "after until")] * ("until" in expression.lead)


def _settled(scene: Scene, expression: Expression, point: Point) -> tuple[tuple[Reason, ...], None, Point]:
    """The point as the settings and the document's conventions have it, after the reasons for any change."""
    conventions, country = scene.linked.conventions, scene.calendar.country
    reasons: tuple[Reason, ...] = ()
    if isinstance(point.number, int) and 100 <= point.number < 1000 and scene.trail:
        # Three digits are a year in a story of that age.
        is_year = abs(abs(scene.trail[0].moment.year or 0) - point.number) < _SAME_AGE
        point = Point(year=point.number) if is_year else point
    if scene.scheduling and point.shift and point.origin == NOW and point.shift[-1][0] in DAYS_IN:
        # A search for "two weeks ago" is for that whole week.
        is_search = scene.linked.prefer and (point.shift[-1][1] or 0) < 0 and not point.mod
        point = point if is_search else point._replace(grain=point.grain or "day")
    if (point.holiday or point.day or point.origin) and (
        holiday := national_holiday(expression.words, point, country, scene.text.locale.code)
    ):
        point, reasons = holiday[0], (("holiday", country) if holiday[1] else ("usual holiday",),)
    if point.season and is_southern(country):
        point = point._replace(season=OPPOSITE_SEASONS[point.season])
    if (
        conventions.is_fiscal
        and not point.fiscal
        and not scene.text.holds("calendar", expression.start - 1, expression.end)
    ):
        point, reasons = _in_fiscal_calendar(scene, point, reasons)
    if point.zone == UNKNOWN_ZONE:
        point, reasons = point._replace(zone=None), (*reasons, ("unknown zone",))
    elif point.zone and is_abbreviation(point.zone):
        offset, is_settled = abbreviation_offset(point.zone, conventions.country)
        reasons += (
            ("zone" if is_settled else "usual zone", point.zone.upper(), offset, conventions.country),
        )
        point = point._replace(zone=offset)
    return reasons, None, point


def _in_fiscal_calendar(
    scene: Scene, point: Point, reasons: tuple[Reason, ...]
) -> tuple[Point, tuple[Reason, ...]]:
    conventions = scene.linked.conventions
    year_end = conventions.fiscal_year_end
    if has_periods(point) and (year_end or not (point.grain == "quarter" and scene.reported_is_dated)):
        return point._replace(fiscal=1), reasons + (("own quarters",),) * bool(point.shift and not year_end)
    # In an earnings call, "the full year" and "next year" are the firm's own.
    is_year = point.grain == "year" and cycle_of(point) == "day" and not isinstance(point.origin, Point)
    if (
        is_year
        and year_end not in (None, 12)
        and (conventions.has_own_years or scene.text.holds_anywhere("report"))
    ):
        return point._replace(fiscal=1), (*reasons, ("firm's year",))
    return point, reasons


def _base_of(point: Point) -> Point:
    return _base_of(point.origin) if isinstance(point.origin, Point) else point


def _with_base(point: Point, base: Point) -> Point:
    return point._replace(origin=_with_base(point.origin, base)) if isinstance(point.origin, Point) else base


def _orders(scene: Scene, own: Candidate) -> Iterator[Candidate]:
    """Each order of day, month and year that gives a date, unless a convention settles it."""
    assert isinstance(own.meaning, Point)
    date, conventions = _base_of(own.meaning), scene.linked.conventions
    order, options = conventions.order, list(dict.fromkeys(usual_orderings(date).values()))
    reasons: tuple[Reason, ...] = ()
    if ordered := orderings(date).get(order or ""):
        is_guess = order == "YMD" and conventions.order_source != "order setting"
        if options != [ordered]:
            reasons = (("year first" if is_guess else conventions.order_source, order),)
        options = [ordered]
    elif len(options) > 1:
        reasons = (("open order",),)
    elif order in ("DMY", "MDY"):
        reasons = (("other order", order),)
    for option in options:
        yield own._replace(
            meaning=_with_base(own.meaning, option), features=[], reasons=own.reasons + reasons
        )


def _as_clock(scene: Scene, own: Candidate) -> Iterator[Candidate]:
    """The 1015 of "8 Nov 1015" is a time in a timetable, and a year in a history."""
    assert isinstance(own.meaning, Point)
    is_timetable = scene.scheduling or scene.genre == "message"
    if is_timetable and (clock := as_clock(Point(own.meaning.year))) and own.meaning.hour is None:
        features: list[Feature] = [("clock, not year",)]
        time = own.meaning._replace(year=None, hour=clock.hour, minute=clock.minute, meridiem="24")
        yield Candidate(None, features, own.reasons, None, time)


def _halves(scene: Scene, expression: Expression, own: Candidate) -> Iterator[Candidate]:
    point, guide = own.meaning, expression.guide
    assert isinstance(point, Point)
    other = guide and guide.link == RANGE and scene.candidate_of(guide.expression)
    if guide and other and isinstance(other.meaning, Point) and other.meaning.hour is not None:
        in_order = half_of_day_beside(point, other.meaning, guide.is_before).meridiem
        features: list[Feature] = [("pm", f"{in_order} keeps its range short")]
    else:
        features = afternoon_features(scene, expression, point)
    for half, weighed in ("am", []), ("pm", features):
        yield Candidate(
            None,
            own.features + weighed,
            (*own.reasons, ("half of day", half)),
            None,
            point._replace(meridiem=half),
        )
