"""The test specs of Microsoft's Recognizers-Text."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ...patterns.rules import DEFAULT_LABEL
from ..dates import parse_dct
from ..documents import Document
from ..labels import trimmed
from ..sources import Source

_TYPES = {
    "date": "DATE",
    "time": "TIME",
    "datetime": "TIME",
    "duration": "DURATION",
    "set": "SET",
}
_PLAIN_VALUE = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d)?)?|P\w+")
_CALENDAR_VALUE = re.compile(r"\d{4}(-\d\d|-W\d\d(-WE)?|-(SP|SU|FA|WI))?")


def read_recognizers(source: Source) -> Iterator[Document]:
    # The specs are read by .NET, which ignores the letter case of keys, and they spell some in several ways.
    cases = json.loads(source.text(), object_pairs_hook=lambda pairs: {k.lower(): v for k, v in pairs})
    for number, case in enumerate(cases):
        text, dct = case["input"], case.get("context", {}).get("referencedatetime", "")[:10]
        spans = [
            {"start": found["start"], "end": found["end"] + 1, "label": DEFAULT_LABEL, **_resolution(found)}
            for found in case.get("results", [])
        ]
        yield Document(f"rt-{number}", text, parse_dct(dct), trimmed(text, spans), source=source.place())


def _resolution(result: dict[str, Any]) -> dict[str, str]:
    """The TIMEX3 type of a result that has one, and its value if it has just one that TIMEX3 shares."""
    kind = result["typename"].rpartition(".")[2]
    values = {value.get("timex", "") for value in (result.get("resolution") or {}).get("values", [])}
    value = values.pop() if len(values) == 1 else ""
    if kind == "daterange" and _CALENDAR_VALUE.fullmatch(value):
        return {"type": "DATE", "value": value}
    if kind not in _TYPES:
        return {}
    value += ":00" if re.search(r"T\d\d$", value) else ""
    return {"type": _TYPES[kind], **({"value": value} if _PLAIN_VALUE.fullmatch(value) else {})}
