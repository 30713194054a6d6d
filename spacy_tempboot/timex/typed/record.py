"""One record for all the expressions of a typed phrase."""

from collections.abc import Iterator
from typing import NamedTuple

from ..calendar.moments import Moment, moment_value
from ..choose.decoding import Decoder
from ..choose.weights import Weights
from ..link.document import Linked
from ..meanings import SET, Point
from ..phrase.ranges import completeness
from ..write.confidence import word_kinds
from ..write.draft import Attributes, Draft
from ..write.records import write
from ..write.windows import says
from .rest import extents, outside, rest_of
from .windows import Window, range_window, side_of, window_of

_MISREAD = 0.3
"""What the confidence is multiplied by if the text holds a further time, or a time word that was not read."""
_TIME_WORDS = ("unit", "calendar word")
_OF_A_DOCUMENT = ("begins", "ends", "interval", "part_of", "stamp", "confidence")


class Part(NamedTuple):
    """A date or time, a range, a length with its start, or a series."""

    drafts: list[Draft]
    """The first gives the value."""
    window: Window | None


def typed_record(linked: Linked, weights: Weights) -> Attributes | None:
    """The parts narrow one another, as a day and a time do. One that lies outside the others is left out."""
    decoder = Decoder(linked, weights)
    drafts = [draft for draft, _ in write(decoder.scene, decoder.decode())]
    assert linked.now
    parts = sorted(_parts(linked, drafts, linked.now), key=_rank, reverse=True)
    if not parts:
        return None
    main, window, used, is_misread = parts[0].drafts[0], parts[0].window, [*parts[0].drafts], False
    is_series = main.fields["type"] == SET or "rrule" in main.fields
    for part in parts[1:]:
        shared = window and part.window and not is_series and window.within(part.window)
        if shared:
            main = part.drafts[0] if _says_more(part.drafts[0], main) else main
            window, used = shared, used + part.drafts
        # A length such as that of "a 30 min call" may be a part of the rest.
        is_misread = is_misread or not shared and (part.window is not None or window is None)
    text = linked.text
    runs = extents(text, sorted((draft.expression for draft in used), key=lambda each: each.index))
    in_spans = {
        index for part in parts for d in part.drafts for index in range(d.expression.start, d.expression.end)
    }
    kinds = word_kinds(text.locale)
    is_misread = is_misread or any("value" not in draft.fields for draft in drafts)
    is_misread = is_misread or any(
        kinds[text.spaced[index]] in _TIME_WORDS for index in outside(text, runs) if index not in in_spans
    )
    is_misread = is_misread or (says(main.expression, "like-period") and "interval" not in main.fields)
    fields = {name: field for name, field in main.fields.items() if name not in _OF_A_DOCUMENT}
    if window and None in window and not is_series and (side := side_of(main, text)):
        fields.setdefault("mod", side)
    if readings := _readings(main):
        fields.setdefault("readings", readings)
    confidence = min(draft.fields["confidence"] for draft in used) * (_MISREAD if is_misread else 1)
    begins, ends = window or (None, None)
    return {
        **fields,
        "begins": begins,
        "ends": ends,
        "rest": rest_of(text, runs),
        "confidence": round(confidence, 3),
    }


def _rank(part: Part) -> tuple[bool, bool, bool]:
    """A series leads, and then a date with its month. Of equal parts the first stays first."""
    first = part.drafts[0]
    point = first.expression.meaning
    return (
        "rrule" in first.fields,
        part.window is not None,
        isinstance(point, Point) and completeness(point) > 2,
    )


def _parts(linked: Linked, drafts: list[Draft], now: Moment) -> Iterator[Part]:
    """Series come first, and then the others in text order."""
    left = {draft.expression: draft for draft in drafts if "value" in draft.fields}
    for series in linked.series:
        if own := [left.pop(part) for part in dict.fromkeys((*series.sets, *series.parts)) if part in left]:
            until = drafts[series.until.index].fields.get("ends") if series.until else None
            yield Part(own, Window(own[0].fields.get("first"), until) if "first" in own[0].fields else None)
    joined: dict[Draft, Part] = {}
    for stretch in linked.stretches:
        ends = [left[each] for each in (stretch.start, stretch.end) if each in left]
        own = [
            left[each]
            for each in dict.fromkeys((*stretch.holders, stretch.start, stretch.end))
            if each in left
        ]
        interval = own and own[0].fields.get("interval")
        window = range_window(ends[0], ends[1], now) if len(ends) == 2 else interval and Window(*interval)
        if window:
            joined[min(own, key=lambda draft: draft.expression.index)] = Part(own, window)
            left = {expression: draft for expression, draft in left.items() if draft not in own}
    for draft in drafts:
        if draft in joined:
            yield joined[draft]
        elif draft.expression in left:
            yield Part([draft], _day_of_a_time(draft) or window_of(draft, linked.text, now))


def _day_of_a_time(draft: Draft) -> Window | None:
    """Such a day does not bound a night that runs past it, nor the "until Friday" of "until Friday 5pm"."""
    return (
        Window(None, None)
        if draft.fields.get("part_of") == "time"
        and draft.expression.lead.keys() & {"limit", "until", "starting"}
        else None
    )


def _says_more(draft: Draft, other: Draft) -> bool:
    return len(draft.fields["value"]) > len(other.fields["value"]) or (
        draft.has_clock and not other.has_clock
    )


def _readings(draft: Draft) -> tuple[str, ...]:
    """The values on both sides of the present, where only the preference chose between them."""
    rivals = [
        each.moment
        for each in draft.choice.candidates
        if each.moment and each.meaning == draft.choice.best.meaning and each.moment.year
    ]
    is_open = any(
        feature[-1].startswith("prefer") for each in draft.choice.candidates for feature in each.features
    )
    return tuple(sorted(set(map(moment_value, rivals)))) if is_open and len(set(rivals)) > 1 else ()
