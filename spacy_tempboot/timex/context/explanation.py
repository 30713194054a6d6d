"""Plain sentences on how an expression got its value."""

from ..calendar.moments import Moment, moment_value
from .cued_text import CuedText
from .expression import Expression
from .tense import LAPSED
from .verbs import FUTURE_TENSE, INTENDED, PAST_TENSE, PLANNED, POSSIBLE, PRESENT_TENSE

SENTENCES = {
    "from document": "It counts from the document's date, {1}.",
    "near document": "It is placed near the document's date, {1}.",
    "from stamp": "It counts from its message's stamp, {0}.",
    "near stamp": "It is placed near its message's stamp, {0}.",
    "from mention": "It counts from {0}, which the text named before it.",
    "near mention": "It is placed near {0}, which the text named before it.",
    "from report": "It counts from the period that the text reports on, {0}.",
    "reported": "The text is a report, so it counts from the {0} that it reports on.",
    "running": "The text is a report, so this may also be the quarter that it reports on.",
    "firm's year": "The text is a report, so this year is a fiscal one.",
    "last night": "Its verb is past, so it is the night that has ended.",
    "beside": "It takes what it leaves out from {0}, which it is linked to.",
    "day": "It takes its day from {0}.",
    "passed": "That time has passed, so in the scheduling mode it is on the next day.",
    "unanchored": "There is no date to place it by. Give the document's date.",
    "incomplete": "What is unknown is written as X.",
    "generic": "It states a rule or a habit, so it is on no one date.",
    "quoted": "It is quoted in a history, so it counts from the unknown day on which it was said.",
    "length or date": "It may be either a length of time or a date.",
    "wrong weekday": "Its weekday does not fit its date, and the date was kept.",
    "rough": "Its count is a round one, so the date may lie to either side.",
    "week start": "On a Sunday, which week it is depends on the day that weeks start with.",
    "which one": "It may also be the one a year further off.",
    "story's present": "It stands in a history, so it may count from the time of the story.",
    "far mention": "Other sentences lie between it and the date that it counts from.",
    "compared": "The text reports on a quarter, so it may be only that quarter of the year.",
    "own quarters": "The text has fiscal periods, so its quarters may not be the calendar's.",
    "implied event": "It names no event, so it counts from the one before it, {0!r}.",
    "text zone": "Its instants are in the zone {0}, which the text gives for all its times.",
    "doubtful": "It may be no date, so nothing counts from it.",
    "vague": "It lies a vague way from {0}.",
    "vague way": "It says which way it lies, and not how far.",
    "nth weekday": "It may also be that weekday of each month.",
    "overnight": "It is in the small hours, so it is on the day after {0}.",
    "worded event": "The text names the event in other words, which were matched by their stems.",
    "overnight range": "Its range runs over midnight, and the day that it names was taken for the start.",
    "looked back": "That date looks back from an event, so the story may not have moved there.",
    "century": "Its year has two digits, so the century was chosen.",
    "damaged": "Its year cannot be read, and no other stands in for it.",
    "half of day": "It has no am or pm, and {0} is likelier.",
    "open order": "The order of its day and month is open. Set date_order or country.",
    "order setting": "Its numbers are read as {0}, by the date_order setting.",
    "language order": "Its numbers are read as {0}, as its language writes dates.",
    "text order": "Its numbers are read as {0}, like the other dates of the text.",
    "country order": "Its numbers are read as {0}, by the country setting.",
    "zone order": "Its numbers are read as {0}, as in the country of the timezone setting.",
    "anchor": "It counts from the anchor {0!r}, given as {2}.",
    "event": "It counts from the event {0!r}, which the text dates by {1}.",
    "undated event": "It counts from {0!r}, which has no date or more than one. Give it as an anchor.",
    "vague event": "It lies a vague way from the event {0!r}.",
    "spread": "It does not say when, so its rule spreads the times evenly.",
    "holidays": "Business days skip the weekends and holidays of {0}, by the country setting.",
    "weekends": "Business days skip only Saturdays and Sundays. Set country to skip its holidays too.",
    "estimated": "A holiday that it rests on is an estimate, or lies outside the years that are listed.",
    "summer time": "Its offset is open, as the clocks may change. Set timezone if only an offset was given.",
    "other order": "Its numbers make no date as {0}, so they were read in another order.",
    "holiday": "The holiday is that of {0}.",
    "usual holiday": "The holiday's date differs by country, and the commonest was taken. Set country.",
    "zone": "{0} is {1} in {2}.",
    "usual zone": "{0} names several zones, and {1} was taken. Set country.",
    "unknown zone": "The zone of its place is unknown, so it has none.",
    "default zone": "Its instants are in the zone {0}, by the timezone setting or its message's date.",
    "year end setting": "The fiscal year ends with month {0}, by the fiscal_year_end setting.",
    "year end in text": "The fiscal year ends with month {0}, as the text shows.",
    "no year end": "It is a fiscal period, whose instants are unknown. Set fiscal_year_end.",
}
_TENSES = {
    PAST_TENSE: "is in the past tense",
    FUTURE_TENSE: "is in the future tense",
    PRESENT_TENSE: "is in the present tense",
    PLANNED: "is a plan, a request or a question, and looks ahead",
    POSSIBLE: "is about what may happen",
    INTENDED: "tells of a decision, and looks ahead",
    LAPSED: "is about an old plan",
}


def explained(text: CuedText, expression: Expression, mode: str, chosen_mode: bool) -> tuple[str, ...]:
    """`mode` is the one that the text was read in, and `chosen_mode` whether the user set it."""

    def shown(part: object) -> object:
        if isinstance(part, Expression):
            value = part.attributes.get("when") or part.attributes.get("value")
            return f'"{text.pieces.surface(part.start, part.end)}" ({value})'
        return moment_value(part) if isinstance(part, Moment) else part

    sentences = [SENTENCES[key].format(*map(shown, parts)) for key, *parts in expression.reasons]
    if tense := expression.tense:
        verb = text.pieces[tense.verb].text
        sentences.append(
            f'Its clause {_TENSES[tense.kind]}, by "{verb}".'
            if tense.kind in _TENSES
            else "No word near it shows a tense."
        )
    if any(key.startswith("near") for key, *_ in expression.reasons):
        sentences.append(f"The mode is {mode}, {'as set' if chosen_mode else 'judging by the text'}.")
    if not sentences:
        has_value = "value" in expression.attributes
        sentences.append("Its words give the whole value." if has_value else "Its words give no value.")
    return tuple(dict.fromkeys(sentences))
