"""The steps by which a value can come about: how sure each leaves it, and its sentence for `why`."""

from collections.abc import Iterable

from .candidates import Reason
from .scene import Scene

STATED, COUNTED, ASSUMED = BASES = ("stated", "counted", "assumed")
"""From the surest to the least sure."""

_CERTAIN = {
    "beside": "It takes what it leaves out from {0}, which it is linked to.",
    "day": "It takes its day from {0}.",
    "undated event": "It counts from {0!r}, which has no date or more than one. Give it as an anchor.",
    "vague event": "It lies a vague way from the event {0!r}.",
    "order setting": "Its numbers are read as {0}, by the date_order setting.",
    "language order": "Its numbers are read as {0}, as its language writes dates.",
    "country order": "Its numbers are read as {0}, by the country setting.",
    "holiday": "The holiday is that of {0}.",
    "zone": "{0} is {1} in {2}.",
    "text zone": "Its instants are in the zone {0}, which the text gives for all its times.",
    "default zone": "Its instants are in the zone {0}, by the timezone setting or its message's date.",
    "year end setting": "The fiscal year ends with month {0}, by the fiscal_year_end setting.",
    "year end in text": "The fiscal year ends with month {0}, as the text shows.",
    "no year end": "It is a fiscal period, whose instants are unknown. Set fiscal_year_end.",
}
_COUNTING = {
    "from document": "It counts from the document's date, {0}.",
    "from stamp": "It counts from its message's stamp, {0}.",
    "from mention": "It counts from {0}, which the text named before it.",
    "anchor": "It counts from the anchor {0!r}, given as {1}.",
    "event": "It counts from the event {0!r}, which the text dates by {1}.",
    "holidays": "Business days skip the weekends and holidays of {0}, by the country setting.",
}
_GUESSES = {
    "near document": "It is placed near the document's date, {0}.",
    "near stamp": "It is placed near its message's stamp, {0}.",
    "near mention": "It is placed near {0}, which the text also names.",
    "far mention": "It may also count from another date than {0}.",
    "unanchored": "There is no date to place it by. Give the document's date.",
    "incomplete": "What is unknown is written as X.",
    "generic": "It states a rule or a habit, so it is on no one date.",
    "quoted": "It is quoted in a history, so it counts from the unknown day on which it was said.",
    "story's present": "It stands in a story, so it may count from the time of the story.",
    "reported": "The text is a report, so it counts from the {0} that it reports on.",
    "compared": "The text reports on a quarter, so it may be only that quarter of the year.",
    "firm's year": "The text is a report, so this year is a fiscal one.",
    "own quarters": "The text has fiscal periods, so its quarters may not be the calendar's.",
    "day elsewhere": "It takes its day from {0}, in another sentence.",
    "last night": "It is the night that has ended.",
    "passed": "That time has passed, so in the scheduling mode it is on the next day.",
    "overnight": "It is in the small hours, so it is on the day after {0}.",
    "overnight range": "Its range runs over midnight, and the day that it names was taken for the start.",
    "half of day": "It has no am or pm, and {0} is likelier.",
    "length or date": "It may be either a length of time or a date.",
    "wrong weekday": "Its weekday does not fit its date, and the date was kept.",
    "rough": "Its count is a round one, so the date may lie to either side.",
    "week start": "On a Sunday, which week it is depends on the day that weeks start with.",
    "which one": "It may also be the one a year further off.",
    "doubtful": "It may be no date, so nothing counts from it.",
    "vague way": "It says which way it lies, and not how far.",
    "nth weekday": "It may also be that weekday of each month.",
    "implied event": "It names no event, so it counts from {0!r}.",
    "worded event": "The text names the event in other words.",
    "century": "Its year has two digits, so the century was chosen.",
    "era": "It names no era, and is taken to be BC, like {0}.",
    "damaged": "Its year cannot be read, and no other stands in for it.",
    "open order": "The order of its day and month is open. Set date_order or country.",
    "text order": "Its numbers are read as {0}, like the other dates of the text.",
    "zone order": "Its numbers are read as {0}, as in the country of the timezone setting.",
    "year first": "Its numbers are read as {0}, though dates are also typed in other orders there.",
    "other order": "Its numbers make no date as {0}, so they were read in another order.",
    "spread": "It does not say when, so its rule spreads the times evenly.",
    "weekends": "Business days skip only Saturdays and Sundays. Set country to skip its holidays too.",
    "estimated": "It rests on a day that is estimated, sighted, or outside the years that are listed.",
    "usual holiday": "The holiday's date differs by country, and the usual one was taken. Set country.",
    "usual zone": "{0} names several zones, and {1} was taken. Set country.",
    "unknown zone": "The zone of its place is unknown, so it has none.",
    "summer time": "Its offset is open, as the clocks may change. Set timezone if only an offset was given.",
}
SENTENCES = _CERTAIN | _COUNTING | _GUESSES


def basis_of(reasons: Iterable[Reason], inherited: str | None) -> str:
    """A value is as sure as its least sure step, and as the value that it counts from."""
    basis = inherited or STATED
    for reason in reasons:
        if reason[0] in _GUESSES:
            return ASSUMED
        if basis == STATED and reason[0] in _COUNTING:
            basis = COUNTED
    return basis


def near_now(scene: Scene, way: str) -> Reason:
    """`way` is "from" if it counts from the present, and "near" if it is only placed by it."""
    return (f"{way} stamp", scene.stamp) if scene.stamp else (f"{way} document", scene.now)
