"""`parse`: from what a person typed to a window of time."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, datetime, timezone
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..artifact import bundled_tagger
from ..core.detection import likeliest_languages
from ..core.records import Record
from ..core.typed import has_english_date_word, read_typed
from ..core.values import ValueReader
from ..errors import TempbootError
from ..lang.locale import ENGLISH
from ..lang.tags import AUTO, read_tag
from ..text.parts import encodable
from ..timex.calendar.reference import anchor_dates, reference_time
from ..timex.settings import PREFERENCES, Settings
from .extraction import model_for

if TYPE_CHECKING:
    from spacy.language import Language

MAX_CHARACTERS = 1_000
_LANGUAGES_TRIED = 3


def parse(
    text: str,
    dct: str | date | None = None,
    *,
    prefer: str = "future",
    lang: str | None = None,
    model: "str | Path | Language | None" = None,
    anchors: Mapping[str, Any] | None = None,
    **settings: Any,
) -> Record | None:
    """The one time that a phrase or query names, or None if it names none.

    `begins` and `ends` are the window to filter by, with None for an open end, and `rest` is the other words.
    `prefer` is "future" or "past", for words such as "Friday" that leave the direction open. `dct` is the
    present unless it is given. The other arguments are those of `extract`.
    """
    if not isinstance(text, str):
        raise TempbootError(f"parse takes one string, not {type(text).__name__}.")
    if len(text) > MAX_CHARACTERS:
        raise TempbootError(f"parse takes at most {MAX_CHARACTERS:,} characters. For documents, use extract.")
    if prefer not in PREFERENCES:
        raise TempbootError(f'prefer must be "future" or "past", not {prefer!r:.60}.')
    if lang and read_tag(lang).code == AUTO and model is None:
        # A few words say little of their language, so the one that reads most of them wins.
        found = []
        for code in dict.fromkeys([*likeliest_languages(encodable(text))[:_LANGUAGES_TRIED], ENGLISH]):
            if record := parse(text, dct, prefer=prefer, lang=code, anchors=anchors, **settings):
                found.append({**record, "lang": code})
        return min(found, key=lambda record: len(record["rest"]), default=None)
    own = model_for(model, lang, settings)
    reader = own.reader or ValueReader(own.lang, Settings())
    if dct is None or dct == "":
        # With a zone, the present is moved into it. Without one, it is that of this machine's clock.
        dct = datetime.now(timezone.utc if reader.settings.timezone else None).replace(microsecond=0)
    pieces = own.pieces_of(encodable(text))
    context = reference_time(dct), anchor_dates(anchors), prefer
    record = read_typed(pieces, own.tagger, reader, *context)
    if own.lang != ENGLISH and (not record or record["rest"]) and has_english_date_word(pieces):
        # People type English dates in every language. Such a reading must leave nothing over.
        order = reader.settings.date_order or reader.locale(own.tagger).date_order
        english = ValueReader(ENGLISH, replace(reader.settings, date_order=order))
        other = read_typed(pieces, bundled_tagger(ENGLISH), english, *context)
        record = other if other and not other["rest"] else record
    return record
