"""What a seed for a full hour teaches about every time of day."""

from ...files.seed_files import Seed
from ...patterns.elements import Form, exact
from ...timex.meanings import Point
from .alignment import parts_of
from .classes import GrowingClasses
from .english import sense_of, spaced

_HOURS = {f"{hour}{ending}": str(hour) for hour in range(1, 25) for ending in ("st", "nd", "rd", "th")}
_SHORTEST_LEAD = 4


def learn_clock_words(seed: Seed, classes: GrowingClasses) -> None:
    """The word before the number of "klockan 15", and that "الساعة الثالثة" counts hours with ordinals."""
    point, pieces = (sense_of(seed.meaning) or (None,))[0], spaced(seed.phrase)
    if not isinstance(point, Point) or not point.hour or "clock-lead" not in classes.members:
        return
    if point._replace(meridiem=None) != Point(hour=point.hour, minute=0) or (
        point.meridiem and point.hour <= 12
    ):
        return
    for part in parts_of(classes.parse(seed.phrase), ("number", "ordinal-word"))[:1]:
        if _HOURS.get(part.english, part.english) != str(point.hour):
            return
        if part.name == "ordinal-word":
            for word, english in classes.single_words((part.name,)).items():
                if english in _HOURS:
                    classes.join("hour-number-word", (Form(word),), _HOURS[english])
        # A short word is a preposition, which stays outside other expressions.
        if part.end == len(pieces) and part.start and len(pieces[part.start - 1].strip()) >= _SHORTEST_LEAD:
            classes.join("clock-lead", exact("".join(pieces[: part.start])), "")
