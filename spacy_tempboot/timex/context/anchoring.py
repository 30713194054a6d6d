"""From a point to a moment, given the document's date and the dates that its text has named."""

from ..calendar.moments import YEARS_IN, Moment, bounds
from ..calendar.occurrences import FUTURE, STORY, DayCosts, occurrence, story_year
from ..calendar.placing import cycle_of, in_year, nth_within, with_time, within
from ..calendar.shifting import LENGTHS, shifted
from ..meanings import MENTION, NOW, REPORT, UNKNOWN, Impossible, Point

_A_YEAR_BACK = (("year", -1),)
_THIS_QUARTER = (("quarter", 0),)


class Timeline:
    """What the reader of a document knows so far."""

    __slots__ = ("now", "narrative", "mention", "day", "quarter")

    def __init__(self, now: Moment | None, narrative: bool) -> None:
        self.now = now
        self.narrative = narrative
        self.mention: Moment | None = None
        """The date that the text has reached."""
        self.day: Moment | None = None
        """The latest single day that it named, as long as no later date has left that day behind."""
        self.quarter: Moment | None = None

    def note(self, moment: Moment, point: Point) -> None:
        if moment.year is None or moment.grain in YEARS_IN:
            return
        if self.narrative and point.origin == NOW and self.mention:
            return
        if moment.grain == "quarter" and self._is_reported(moment, point):
            self.quarter = max(moment, self.quarter or moment)
        if point.shift == _A_YEAR_BACK and not self.narrative:
            return
        if moment.grain == "day":
            self.day = self.mention = moment
            return
        known, held = bounds(moment), self.mention and bounds(self.mention)
        if known and held and known[0] <= held[0] and held[1] <= known[1] and not self.narrative:
            return
        self.mention = moment
        if self.narrative and self.day and self.day.year != moment.year:
            self.day = None

    def _is_reported(self, quarter: Moment, point: Point) -> bool:
        """Whether a quarter has ended, and is not the one of an earlier year that it is compared with."""
        known, today = bounds(quarter), self.now and bounds(self.now)
        if point.shift or not (known and today):
            return point.shift == _THIS_QUARTER
        # A firm's own fourth quarter may be over while the calendar's is not.
        fiscal = self.quarter is None and known[0] <= today[0] <= known[1]
        return fiscal or 0 < today[0] - known[1] < 366

    def reference(self, origin: str | None, fine: bool) -> Moment | None:
        """The moment that an origin stands for. `fine` asks for a day where there is one."""
        if origin == NOW or (origin is None and not (self.narrative and self.mention)):
            return self.now
        if origin == UNKNOWN:
            return None
        if origin == REPORT:
            return self.quarter or shifted(self.now, (("quarter", -1),), "quarter")
        if fine and self.day:
            return self.day
        return self.mention if self.mention and (self.narrative or not fine) else self.now

    def resolve(self, point: Point, costs: DayCosts, reference: Moment | None = None) -> Moment:
        """`reference` stands in for the document's date, as the other end of a range does."""
        if point.nth:
            whole = self.resolve(
                point._replace(nth=None, weekday=None, hour=None, day_part=None), costs, reference
            )
            moment = nth_within(*point.nth, whole)
            moment = within(Point(weekday=point.weekday), moment) if point.weekday else moment
        else:
            moment = self._date(point, costs, reference)
        if point.hour is None and not point.day_part:
            return moment
        if moment.grain not in ("day", "weekend"):
            moment = Moment("day", moment.year, moment.month if moment.grain == "month" else None)
        return with_time(moment, point)

    def continue_story(self, point: Point, next_date: Point | None) -> Moment:
        if self.mention and cycle_of(point) == "year" and not point.origin and point.short_year is None:
            year = story_year(point, self.mention, next_date)
            if year is not None:
                point = point._replace(year=year if year > 0 else 1 - year, era="AD" if year > 0 else "BC")
        return self.resolve(point, STORY)

    def _date(self, point: Point, costs: DayCosts, reference: Moment | None) -> Moment:
        origin = point.origin
        if point.shift:
            frame = self._shift(point, costs)
            return frame if cycle_of(point) == "day" else within(point, frame)
        if point.year is not None or point.short_year is not None:
            year = self._year(point)
            if origin == REPORT:
                return Moment("quarter", year, self.quarter.month) if self.quarter else Moment("year", year)
            return in_year(point, year)
        cycle = cycle_of(point)
        if isinstance(origin, Point):
            reference = self.resolve(origin, costs)
        elif origin or not reference:
            if origin == MENTION and cycle == "day":
                return self.mention or Moment("day")
            reference = self.reference(origin, cycle != "year")
        return occurrence(point, reference, costs)

    def _shift(self, point: Point, costs: DayCosts) -> Moment:
        origin, amounts = point.origin, point.shift
        assert amounts
        grain = point.grain or min((unit for unit, _ in amounts), key=LENGTHS.__getitem__)
        if point.hour is not None and not point.grain and LENGTHS[grain] > 1:
            grain = "day"
        if isinstance(origin, Point):
            start = self.resolve(origin, costs)
            if not point.grain and LENGTHS[start.grain] < LENGTHS[grain]:
                grain = start.grain
            moment = shifted(start, amounts, grain)
            keeps_time = not point.grain and not moment.time
            return moment._replace(time=start.time, zone=start.zone) if keeps_time else moment
        if amounts == _A_YEAR_BACK and not point.grain and not self.narrative:
            # Beside a quarter's results, "a year earlier" is the same quarter of the year before.
            return shifted(
                self.quarter or self.reference(origin, False), amounts, "quarter" if self.quarter else grain
            )
        fine = LENGTHS[grain] <= 7
        if origin == MENTION and (amounts[0][1] or 0) > 0 and not (self.narrative and self.mention):
            # "Two days later" follows some event. Counted from the document's date, it would lie ahead.
            return shifted(self.mention or (self.now if costs == FUTURE else None), amounts, grain)
        return shifted(self.reference(origin, fine), amounts, grain)

    def _year(self, point: Point) -> int | None:
        year = point.year
        if year is None:
            near = self.reference(None, False) or self.now
            if near is None or near.year is None or near.year < 100:
                return None
            # Two digits name a year at most twenty ahead, and a decade that has begun.
            latest = near.year + (0 if point.scale else 20)
            return latest - (latest - (point.short_year or 0)) % 100
        if year == 0:
            raise Impossible
        in_bc_story = year < 1000 and self.mention is not None and (self.mention.year or 0) < 1
        return 1 - year if point.era == "BC" or (in_bc_story and not point.era) else year
