"""The intervals of expressions that reach to or from the present, such as "the last 30 days"."""

from contextlib import suppress
from datetime import date

from ...lang.locale import ENGLISH, locale_of
from ..calendar.durations import CLOCK_CODES, signed
from ..calendar.instants import Instants, instants
from ..calendar.moments import Moment, containing
from ..calendar.shifting import counted_from, shifted
from ..choose.scene import Scene
from ..link.expression import Expression
from ..meanings import NOW, Amounts, Duration, Impossible, Point
from .draft import Draft

_WHOLE_UNITS = ("quarter", "decade", "century")
"""The last two of these are whole ones of the calendar. The last two months end today."""
_NEARBY = 60
"""In pieces."""


def says(expression: Expression, kind: str) -> bool:
    """Whether the English of an expression holds a cue of this kind."""
    words = f" {' '.join(expression.words)} "
    return any(f" {cue} " in words for cue in locale_of(ENGLISH).cues[kind])


def today(now: Moment) -> Moment:
    return now._replace(time="", zone="")


def from_now(now: Moment, amounts: Amounts, sign: int, draft: Draft) -> Instants | None:
    """The window that reaches so far back or ahead. Unless it is counted in hours, all of today is in it."""
    unit, count = amounts[-1]
    if not all(count for _, count in amounts):
        return None
    try:
        if unit in _WHOLE_UNITS and isinstance(count, int) and len(amounts) == 1:
            near, far = (shifted(now, ((unit, sign * steps),), unit) for steps in (1, count))
        else:
            near = now if unit in CLOCK_CODES and now.time else today(now)
            start = near._replace(time=near.time or "00:00") if unit in CLOCK_CODES else near
            far = counted_from(start, signed(amounts, sign), *draft.calendar)
    except Impossible:
        return None
    first, last = (instants(moment, draft.zone) for moment in (near, far)[::sign])
    is_exact = unit in CLOCK_CODES and bool(now.time or sign > 0)
    return first and last and (first[0], last[0] if is_exact else last[1])


def add_window(scene: Scene, draft: Draft, earlier: list[Draft]) -> None:
    """Give `interval` to a length that ends or starts now, to "year to date" and to "the same period"."""
    expression, meaning, now = draft.expression, draft.choice.best.meaning, scene.now
    window = None
    if isinstance(meaning, Duration):
        if now and not meaning.bare and (sign := _way_from_now(scene, expression)):
            window = from_now(now, meaning.amounts, sign, draft)
    elif not (isinstance(meaning, Point) and meaning.shift):
        return
    elif says(expression, "like-period"):
        window = _a_year_before(draft, earlier)
    elif now and meaning.origin == NOW and "begins" in draft.fields and _is_to_date(scene, expression):
        window = (last := instants(today(now), draft.zone)) and (draft.fields["begins"], last[1])
    if window and window[0] < window[1]:
        draft.fields["interval"] = window


def _is_to_date(scene: Scene, expression: Expression) -> bool:
    around = scene.text.at(expression.end), expression.lead
    return says(expression, "so-far") or any("so-far" in kinds for kinds in around)


def _way_from_now(scene: Scene, expression: Expression) -> int:
    """-1 or 1, or 0 for a length that lies elsewhere, as "the last days of his life" does."""
    sign = says(expression, "window-ahead") - says(expression, "window-back")
    after = scene.text.at(expression.end)
    if not sign or expression.event or says(expression, "owner") or "owner" in after or "closing" in after:
        return 0
    if scene.linked.prefer:
        return sign
    is_story = (
        scene.genre == "history" or sign > 0 and scene.tenses.at(expression.start, expression.end).is_past
    )
    return 0 if is_story else sign


def _a_year_before(draft: Draft, earlier: list[Draft]) -> Instants | None:
    """The period that was named last, a year earlier."""
    for other in reversed(earlier):
        if draft.expression.start - other.expression.end > _NEARBY:
            break
        is_period = other.moment and other.moment.grain != "day" and "begins" in other.fields
        period = other.fields.get("interval") or is_period and (other.fields["begins"], other.fields["ends"])
        if period and not says(other.expression, "like-period"):
            with suppress(Impossible):
                first, last = (_day_a_year_before(edge, draft) for edge in period)
                return first and last and (first[0], last[0])
    return None


def _day_a_year_before(instant: str, draft: Draft) -> Instants | None:
    day = containing("day", date.fromisoformat(instant[:10]).toordinal())
    return instants(counted_from(day, (("year", -1),), None), draft.zone)
