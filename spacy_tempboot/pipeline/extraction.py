"""`extract`: the one call for someone who wants no pipeline."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from functools import lru_cache
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..artifact import CLASSES_FILE, CORRECTIONS_FILE, RULES_FILE, SOFT_FILE, TERMS_FILE, WEIGHTS_FILE
from ..core.model import Model
from ..core.records import Record
from ..errors import TempbootError
from ..lang.tags import Tag, read_tag
from ..timex.calendar.reference import anchor_dates, reference_time
from .opening import SETTINGS, open_model

if TYPE_CHECKING:
    from spacy.language import Language

Anchors = Mapping[str, Any]
_EXHAUSTED = object()
_EDITABLE = (RULES_FILE, CLASSES_FILE, CORRECTIONS_FILE, SOFT_FILE, TERMS_FILE, WEIGHTS_FILE)
_WATCHED: dict[str | Path, tuple[tuple[str, ...], object]] = {}
"""For each model's folder, the files that may change while its config does not, and how they last were."""


def extract(
    text: str | Iterable[str | None] | Mapping[Any, str | None],
    dct: str | date | Iterable[str | date | None] | None = None,
    *,
    lang: str | None = None,
    model: "str | Path | Language | None" = None,
    anchors: Anchors | Iterable[Anchors | None] | None = None,
    values: bool = True,
    **settings: Any,
) -> list[Record]:
    """The time expressions of a text, as the span records of `tempboot tag`.

    Given many texts, it returns the records of all in one list. Each then has `doc`: its text's position, or
    its key in a dict or a pandas Series. `dct` and `anchors` are one for all the texts, or one for each.

    `model` is a pipeline's folder or name, or a loaded pipeline; without one, the model bundled for `lang`
    is used. The `settings` are the normaliser's: mode, date_order, fiscal_year_end, country, timezone and
    min_confidence. With `values=False` the records hold spans only, which is quicker.
    """
    tag = model_for(model, lang, settings)
    if not values:
        if settings.get("min_confidence"):
            raise TempbootError("min_confidence is that of a value, so it cannot go with values=False.")
        tag = tag.spans_only
    if isinstance(text, str):
        return tag(text, _date(dct), anchor_dates(anchors))  # type: ignore[arg-type]
    if not isinstance(text, Iterable) or isinstance(text, bytes):
        raise TempbootError(f"extract takes a string or many strings, not {type(text).__name__}.")
    texts = text.items() if hasattr(text, "items") else enumerate(text)
    many = {
        "dates": not isinstance(dct, str) and isinstance(dct, Iterable),
        "anchors": not isinstance(anchors, Mapping | str) and isinstance(anchors, Iterable),
    }
    dct, anchors = _aligned(dct, text, "dates"), _aligned(anchors, text, "anchors")
    dates, events = _for_each(dct, many["dates"]), _for_each(anchors, many["anchors"])
    records: list[Record] = []
    for key, each in texts:
        own_date, own_anchors = dates(key), events(key)
        if own_date is _EXHAUSTED or own_anchors is _EXHAUSTED:
            raise TempbootError(
                f"There are more texts than {'dates' if own_date is _EXHAUSTED else 'anchors'}."
            )
        if isinstance(each, str):
            found = tag(
                each, _date(own_date), anchor_dates(None if _is_missing(own_anchors) else own_anchors)
            )
            records += [{"doc": key, **record} for record in found]
        elif not _is_missing(each):
            raise TempbootError(f"Text {key!r} is {type(each).__name__}, not a string.")
    for name, given, rest in (("dates", dct, dates), ("anchors", anchors, events)):
        if many[name] and not isinstance(given, Mapping) and rest(None) is not _EXHAUSTED:
            raise TempbootError(f"There are more {name} than texts.")
    return records


def _aligned(given: Any, texts: Any, name: str) -> Any:
    """Put a pandas Series in the order of texts that have keys. A key that it lacks gets an empty cell."""
    if not (hasattr(given, "reindex") and hasattr(texts, "keys")):
        return given
    keys = list(texts.keys())
    if keys == list(given.index):
        return given
    if not given.index.is_unique:
        raise TempbootError(f"The index of the {name} repeats a label, and differs from that of the texts.")
    if keys and len(given) and not given.index.isin(keys).any():
        raise TempbootError(
            f"The {name} share no index label with the texts. To pair them by position, give a list."
        )
    return given.reindex(keys)


def _for_each(given: Any, many: bool) -> Callable[[Any], Any]:
    """A function from a text's key to its share of an argument: by key from a dict, else in turn."""
    if many and isinstance(given, Mapping):
        return given.get
    items: Iterator[Any] = iter(given) if many else repeat(given)
    return lambda key: next(items, _EXHAUSTED)


def _is_missing(given: object) -> bool:
    """None, or an empty cell of pandas: NaN, NaT or NA."""
    return given is None or (not isinstance(given, str | Mapping) and str(given) in ("nan", "NaT", "<NA>"))


def _date(given: object) -> str | None:
    return None if _is_missing(given) or given == "" else reference_time(given)


def model_for(model: "str | Path | Language | None", lang: str | None, settings: dict[str, Any]) -> Model:
    if unknown := sorted(settings.keys() - SETTINGS):
        raise TempbootError(f"There is no setting {unknown[0]}. There are {', '.join(SETTINGS)}.")
    given = tuple((name, value) for name, value in settings.items() if value is not None)
    if isinstance(model, str | os.PathLike | None):
        return _loaded(model, model and _last_change(model), lang, given)
    if given or (lang and read_tag(lang) != Tag(model.lang or "xx")):
        raise TempbootError(
            "A loaded pipeline has its own language and settings. Give them to load_pipeline."
        )
    from .tagging import model_of

    return model_of(model)


def _last_change(model: str | Path) -> object:
    """Tells a folder from what it was at an earlier call, as after an edit to its rules.

    The folder is listed only when one of the files that it had has changed.
    """
    files, before = _WATCHED.get(model, ((), None))
    if not files or _states(files) != before:
        if not (config := Path(model, "config.cfg")).is_file():
            return None
        editable = (str(file) for file in config.parent.glob("*/*") if file.name in _EDITABLE)
        # The normaliser's folder changes when it gets the weights that most models lack.
        folders = (str(file.parent) for file in config.parent.glob(f"*/{TERMS_FILE}"))
        files = (str(config), *sorted(editable), *folders)
        before = _states(files)
        _WATCHED[model] = files, before
    return before


def _states(files: tuple[str, ...]) -> object:
    try:
        return tuple([(each.st_ino, each.st_mtime_ns, each.st_size) for each in map(os.stat, files)])
    except OSError:
        return None


@lru_cache(maxsize=16)
def _loaded(
    model: str | Path | None, last_change: object, lang: str | None, settings: tuple[tuple[str, Any], ...]
) -> Model:
    return open_model(model, dict(settings), lang)
