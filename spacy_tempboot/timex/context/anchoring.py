"""From a point to a moment, given the document's date and the dates that its text has named."""

from copy import copy

from ..calendar.moments import FISCAL_GRAINS, YEARS_IN, Moment, bounds, containing, months_on, period_ending
from ..calendar.occurrences import FUTURE, NEAREST, STORY, DayCosts, occurrence, story_year
from ..calendar.placing import cycle_of, in_year, nth_within, with_time, within
from ..calendar.shifting import LENGTHS, shifted
from ..meanings import MENTION, NOW, REPORT, UNKNOWN, Impossible, Point

YEARS_AHEAD = 20
"""How far ahead a two-digit year may lie if nothing shows its tense."""
_A_FEW = 5
_ONE_STORY = 500
"""In years."""
_MODERN_TIMES, _DECADES_REMEMBERED = 1800, 30
_A_YEAR_BACK = (("year", -1),)
_THIS_QUARTER = (("quarter", 0),)


class Timeline:
    """What the reader of a document knows so far."""

    def __init__(
        self, now: Moment | None, narrative: bool, country: str | None, fiscal_year_end: int | None
    ) -> None:
        self.now = now
        self.narrative = narrative
        self.country = country
        self.zone: str | None = None
        self.fiscal_year_end = fiscal_year_end
        self.mention: Moment | None = None
        """The date that the text has reached."""
        self.day: Moment | None = None
        """The latest single day that it named, as long as no later date has left that day behind."""
        self.left_day: Moment | None = None
        """The day from which a story has looked back to an earlier month or year."""
        self.quarter: Moment | None = None
        """The quarter that it reports on."""
        self.quarter_is_dated = False
        self.adrift = False
        """Whether it has since moved to a time that has no known date, such as "a week after the fall"."""
        self.used: Moment | None = None
        """The date that `resolve` last counted from. Its caller resets this, and `chose`."""
        self.chose = False
        """Whether `resolve` had to choose among occurrences."""

    def note(self, moment: Moment, point: Point) -> None:
        if moment.year is None or moment.grain in YEARS_IN:
            self.adrift = self.adrift or (point.origin == UNKNOWN and point.event is None)
            return
        if self.narrative and point.origin == NOW and self.mention:
            return
        if moment.grain == "quarter" and self._is_reported(moment, point):
            self.report_on(moment, isinstance(point.origin, Point))
        # "Ten years earlier" looks back without moving there.
        if (
            point.shift
            and (point.shift[0][1] or 0) < 0
            and (point.origin == MENTION or point.shift == _A_YEAR_BACK and not self.narrative)
        ):
            return
        self.adrift = False
        if moment.grain == "day":
            self.day = self.mention = moment
            self.left_day = None
            return
        known, held = bounds(moment), self.mention and bounds(self.mention)
        if known and held and known[0] <= held[0] and held[1] <= known[1] and not self.narrative:
            return
        self.mention = moment
        if self.narrative and self.day and self.day.year != moment.year:
            self.left_day = self.day if moment.year < (self.day.year or 0) - 1 else None
            self.day = None

    def report_on(self, quarter: Moment, is_dated: bool) -> None:
        """A quarter known by its last day outranks one known by a number, which may be a fiscal one."""
        if quarter.year is None or quarter.month is None:
            return
        if is_dated > self.quarter_is_dated:
            self.quarter, self.quarter_is_dated = quarter, True
        elif is_dated == self.quarter_is_dated:
            self.quarter = max(quarter, self.quarter or quarter)

    def restart(self, now: Moment | None) -> None:
        """A message with a date of its own begins."""
        self.now, self.mention, self.day, self.adrift = now, None, None, False

    def _is_reported(self, quarter: Moment, point: Point) -> bool:
        """Whether a quarter has ended, and is not the one of an earlier year that it is compared with."""
        known, today = bounds(quarter), self.now and bounds(self.now)
        if point.shift or not (known and today):
            return point.shift == _THIS_QUARTER and point.origin != NOW
        # A firm's own fourth quarter may be over while the calendar's is not.
        running = self.quarter is None and not self.fiscal_year_end and known[0] <= today[0] <= known[1]
        return running or 0 < today[0] - known[1] < 366

    def reference(self, origin: str | None, fine: bool) -> Moment | None:
        """The moment that an origin stands for. `fine` asks for a day where there is one."""
        if origin == NOW or (origin is None and not (self.narrative and self.mention)):
            self.used = self.now
        elif origin == UNKNOWN:
            self.used = None
        elif origin == REPORT:
            self.used, self.chose = self.quarter or self.now, not self.quarter
            return self.quarter or shifted(self.now, (("quarter", -1),), "quarter")
        elif fine and self.day:
            self.used = self.day
        else:
            self.used = self.mention if self.mention and (self.narrative or not fine) else self.now
        return self.used

    def resolve(self, point: Point, costs: DayCosts, reference: Moment | None = None) -> Moment:
        """`reference` stands in for the document's date, as the other end of a range does."""
        if point.nth:
            whole = self.resolve(
                point._replace(nth=None, weekday=None, hour=None, day_part=None), costs, reference
            )
            moment = nth_within(*point.nth, whole, self.country)
            moment = within(Point(weekday=point.weekday), moment) if point.weekday else moment
        elif point.fiscal and self.fiscal_year_end and not isinstance(point.origin, Point):
            moment = self._fiscal_date(point, costs, reference, 12 - self.fiscal_year_end)
        else:
            moment = self._date(point, costs, reference)
        if point.hour is None and not point.day_part:
            return moment
        if moment.grain not in ("day", "weekend"):
            moment = Moment("day", moment.year, moment.month if moment.grain == "month" else None)
        return with_time(moment, point)

    def continue_story(self, point: Point, next_date: Point | None) -> Moment:
        if self.mention and cycle_of(point) == "year" and not point.origin and point.short_year is None:
            if point.day and (resumed := self._near_left_day(point)):
                self.used, self.chose = self.left_day, True
                return resumed
            year = story_year(point, self.mention, next_date)
            if year is not None:
                self.used, self.chose = self.mention, True
                point = point._replace(year=year if year > 0 else 1 - year, era="AD" if year > 0 else "BC")
        return self.resolve(point, STORY)

    def _near_left_day(self, point: Point) -> Moment | None:
        """After a patient's past history, "29 November" is in the stay that the note began with."""
        left = self.left_day and bounds(self.left_day)
        if not left:
            return None
        moment = self.resolve(point, NEAREST, self.left_day)
        known = bounds(moment)
        return moment if known and abs(known[0] - left[0]) <= LENGTHS["month"] else None

    def vaguely_on(self, point: Point) -> Moment | None:
        """ "A few days later" is in the same month, unless that is nearly over."""
        assert point.shift
        start, unit = self.mention, point.shift[0][0]
        if start and start.grain == "day" and start.month and not start.day:
            start = Moment("month", start.year, start.month)
        known = bounds(start) if start and point.origin == MENTION and not self.adrift else None
        if not (start and known) or LENGTHS[unit] > LENGTHS["month"]:
            return None
        days = _A_FEW * LENGTHS[unit]
        reach = (known[0] - days, known[1]) if point.direction == "last" else (known[0], known[1] + days)
        first, last = (containing("day", number) for number in reach)
        if first.year != last.year and (start.grain == "day" or unit == "month"):
            return None
        if unit == "month":
            return Moment("month", start.year)
        return Moment("day", start.year, first.month if first[:3] == last[:3] else None)

    def year_ending_in(self, point: Point, years_ahead: int) -> int | None:
        """The year that two digits name. A decade has always begun."""
        near = self.mention if self.narrative and self.mention else self.now
        if point.scale and near and self.now and not self._is_story_decade(point, near):
            near = self.now
        if near is None or near.year is None or near.year < 100:
            return None
        latest = near.year + (0 if point.scale else years_ahead)
        if near is not self.now and not point.scale:
            # A story may run on past its last date, though not past the day of writing.
            present = self.now.year if self.now and self.now.year else near.year + YEARS_AHEAD
            latest = max(latest, min(near.year + YEARS_AHEAD, present + years_ahead))
        return latest - (latest - (point.short_year or 0)) % 100

    @staticmethod
    def _is_story_decade(point: Point, reached: Moment) -> bool:
        """ "The 80s" are those of the story only if it is modern, and has just passed through them."""
        year = reached.year or 0
        return year >= _MODERN_TIMES and (year - (point.short_year or 0)) % 100 <= _DECADES_REMEMBERED

    def _fiscal_date(self, point: Point, costs: DayCosts, reference: Moment | None, lead: int) -> Moment:
        """A fiscal calendar is the common one, `lead` months ahead. A year is named after its end."""
        ahead = copy(self)
        origins = {}
        for name in ("now", "mention", "day", "quarter"):
            if moment := getattr(self, name):
                origins[months_on(moment, lead)] = moment
                setattr(ahead, name, months_on(moment, lead))
        named = ahead._date(point, costs, reference and months_on(reference, lead))
        self.used, self.chose = origins.get(ahead.used) if ahead.used else None, ahead.chose
        if named.grain in FISCAL_GRAINS:
            return months_on(named, -lead)
        return months_on(named, -12) if named.month and named.month + lead > 12 else named

    def _date(self, point: Point, costs: DayCosts, reference: Moment | None) -> Moment:
        origin = point.origin
        if point.shift:
            frame = self._shift(point, costs)
            return frame if cycle_of(point) == "day" else within(point, frame)
        if point.year is not None or point.short_year is not None:
            year = self._year(point)
            if origin == REPORT:
                self.used = self.quarter
                return Moment("quarter", year, self.quarter.month) if self.quarter else Moment("year", year)
            return in_year(point, year)
        cycle = cycle_of(point)
        if isinstance(origin, Point):
            reference = self.resolve(origin, costs)
        elif origin or not reference:
            if origin == MENTION and cycle == "day":
                self.used, self.chose = self.mention, True
                return self.mention or Moment("day")
            reference = self.reference(origin, cycle != "year")
            if origin == MENTION and reference is self.now and (cycle, point.direction) == ("week", "last"):
                # With no day named, "the previous Monday" is that of last week.
                return within(point, shifted(reference, (("week", -1),), "week"))
        else:
            self.used = reference
        self.chose = self.chose or not point.direction
        return occurrence(point, reference, costs)

    def _shift(self, point: Point, costs: DayCosts) -> Moment:
        origin, amounts = point.origin, point.shift
        assert amounts
        grain = point.grain or min((unit for unit, _ in amounts), key=LENGTHS.__getitem__)
        if point.hour is not None and not point.grain and LENGTHS[grain] > 1:
            grain = "day"
        if isinstance(origin, Point):
            start = self.resolve(origin, costs)
            if grain in FISCAL_GRAINS and amounts == ((grain, 0),) and start.grain in ("day", "month"):
                # "The quarter ended January 31" is November to January.
                return period_ending(grain, start)
            if not point.grain and LENGTHS[start.grain] < LENGTHS[grain]:
                grain = start.grain
            moment = shifted(start, amounts, grain, self.country, self.zone)
            keeps_time = not point.grain and not moment.time
            return moment._replace(time=start.time, zone=start.zone) if keeps_time else moment
        if amounts == _A_YEAR_BACK and not point.grain and not self.narrative:
            # Beside a quarter's results, "a year earlier" is the same quarter of the year before.
            self.used, self.chose = self.quarter, origin != NOW or bool(self.quarter)
            return shifted(
                self.quarter or self.reference(origin, False), amounts, "quarter" if self.quarter else grain
            )
        fine = LENGTHS[grain] <= 7
        self.chose = self.chose or origin is None
        if origin == MENTION and self.adrift and self.mention and LENGTHS[grain] < LENGTHS["year"]:
            self.used, self.chose = self.mention, True
            return shifted(Moment("year", self.mention.year), amounts, grain)
        if origin == MENTION and fine and self.narrative and self._has_left_day():
            # The story has moved on since its last day, so that day is only a guess.
            self.chose = True
        if origin == MENTION and (amounts[0][1] or 0) > 0 and not (self.narrative and self.mention):
            # "Two days later" follows some event. Counted from the document's date, it would lie ahead.
            self.used = self.mention or (self.now if costs == FUTURE else None)
            return shifted(self.used, amounts, grain, self.country, self.zone)
        return shifted(self.reference(origin, fine), amounts, grain, self.country, self.zone)

    def _has_left_day(self) -> bool:
        day, reached = self.day and bounds(self.day), self.mention and bounds(self.mention)
        return bool(day and reached and day[1] < reached[0])

    def _year(self, point: Point) -> int | None:
        year = point.year
        if year is None:
            self.chose = True
            return self.year_ending_in(point, YEARS_AHEAD)
        if year == 0:
            raise Impossible
        reached = self.mention and self.mention.year
        in_bc_story = reached is not None and reached < 1 and year < min(1000, _ONE_STORY - reached)
        return 1 - year if point.era == "BC" or (in_bc_story and not point.era) else year
