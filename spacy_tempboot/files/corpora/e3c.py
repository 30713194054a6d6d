"""E3C, the European Clinical Case Corpus, in UIMA's XMI."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from ...patterns.rules import DEFAULT_LABEL
from ..dates import parse_dct
from ..documents import Document
from ..labels import trimmed
from ..sources import Source

_TIMEX3_TYPES = ("DATE", "TIME", "DURATION", "SET")


def read_e3c(source: Source) -> Iterator[Document]:
    root = ElementTree.fromstring(source.text())
    text = root.findall("{*}Sofa")[0].attrib["sofaString"]
    units = text.encode("utf-16-le")

    def offset(given: str) -> int:
        # UIMA counts UTF-16 units.
        return len(units[: 2 * int(given)].decode("utf-16-le"))

    spans = []
    for tag in root.findall("{*}TIMEX3"):
        given = {"type": tag.get("timex3Class"), "value": tag.get("value")}
        place = {
            "start": offset(tag.attrib["begin"]),
            "end": offset(tag.attrib["end"]),
            "label": DEFAULT_LABEL,
        }
        spans.append(place | {name: value for name, value in given.items() if value and value != "no_value"})
    spans = trimmed(text, spans)
    dates = (tag.get("docTime", "") for tag in root.findall("{*}METADATA"))
    yield Document(
        Path(source.name).stem,
        text,
        parse_dct(next((date for date in dates if re.match(r"\d{4}-\d\d-\d\d", date)), None)),
        [span for span in spans if span.get("type") in _TIMEX3_TYPES],
        # E3C's own classes, such as "postoperative", are not TIMEX3.
        [span for span in spans if span.get("type") not in _TIMEX3_TYPES],
        source=source.place(),
    )
