"""The user's word on what an expression counts from: `<cue-counts-from> = WORDS => EVENT`.

The words end where the event's name does, or else where the span does.
"""

import re

from ...text.pieces import Pieces
from ..calendar.durations import signed
from ..cues.text import CuedText
from ..meanings import Duration
from .event_names import key_of
from .expression import EventReference, Expression

KIND = "counts-from"
NO_EVENT, NO_DATE = "no event", "no date"
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def redirect(text: CuedText, expressions: list[Expression]) -> dict[str, str]:
    """Change the events. It returns those that are plain dates, as anchors."""
    anchors = {}
    for expression in expressions:
        event, meaning = expression.event, expression.meaning
        if not (cue := text.before(expression.end).get(KIND) or (event and text.before(event.end).get(KIND))):
            continue
        if not event and isinstance(meaning, Duration):
            event = EventReference("", (), signed(meaning.amounts, 1), expression.end)
        if not event or cue.meaning == NO_EVENT:
            expression.event = None
        elif cue.meaning == NO_DATE:
            expression.event = event._replace(date=None, is_undated=True)
        else:
            name = CuedText(Pieces(cue.meaning), text.locale)
            key = key_of(name, 1, len(name.spaced) - 1)
            expression.event = event._replace(name=cue.meaning, key=key, date=None)
            if _DATE.fullmatch(cue.meaning):
                anchors[cue.meaning] = cue.meaning
    return anchors
