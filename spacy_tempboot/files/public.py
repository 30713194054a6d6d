"""The public corpora, in the forms that their authors ship."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from ..errors import TempbootError
from ..patterns.rules import DEFAULT_LABEL
from .dates import parse_dct
from .documents import Document
from .formats.inline import read_inline, trimmed
from .formats.timeml import read_timeml
from .muc import read_muc
from .readers import format_suffix, sources_in
from .sources import ReadOptions, Source

_TIMEX3_TYPES = ("DATE", "TIME", "DURATION", "SET")
_SNIPS_FILE = re.compile(r"(train)_(\w+?)(?:_full)?\.json|(validate)_(\w+)\.json")
_RECOGNIZERS_TYPES = {
    "date": "DATE",
    "time": "TIME",
    "datetime": "TIME",
    "duration": "DURATION",
    "set": "SET",
}
_PLAIN_VALUE = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d)?)?|P\w+")
_CALENDAR_VALUE = re.compile(r"\d{4}(-\d\d|-W\d\d(-WE)?|-(SP|SU|FA|WI))?")


def _stem(source: Source) -> str:
    return Path(source.name).stem


def _timeml(source: Source) -> Iterator[Document]:
    """TempEval-3, WikiWars and the tweets: a document is known by its file, and its text is trimmed."""
    documents = list(read_timeml(source))
    for document in documents:
        cut = len(document.text) - len(document.text.lstrip())
        spans = [{**span, "start": span["start"] - cut, "end": span["end"] - cut} for span in document.spans]
        name = _stem(source) if len(documents) == 1 else document.id
        yield replace(document, id=name, text=document.text.strip(), spans=spans)


def _seminars(source: Source) -> Iterator[Document]:
    # The announcements are also shipped without tags.
    if "untagged" not in source.name:
        for document in read_inline(source):
            yield replace(document, id=f"seminar-{_stem(source)}")


def _e3c(source: Source) -> Iterator[Document]:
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
        _stem(source),
        text,
        parse_dct(next((date for date in dates if re.match(r"\d{4}-\d\d-\d\d", date)), None)),
        [span for span in spans if span.get("type") in _TIMEX3_TYPES],
        # E3C's own classes, such as "postoperative", are not TIMEX3.
        [span for span in spans if span.get("type") not in _TIMEX3_TYPES],
        source=source.place(),
    )


def _snips(source: Source) -> Iterator[Document]:
    name = _SNIPS_FILE.fullmatch(source.path.name)
    # The short training file is a sample of the full one.
    if source.path.with_name(f"{source.path.stem}_full.json").exists():
        return
    part = "test" if name and name[3] else "train"
    # Some of these files spell an emoji as two surrogates in UTF-8, which `json` accepts in bytes.
    with source.binary() as file:
        intents = json.loads(file.read())
    for intent, requests in intents.items():
        documents = []
        for number, request in enumerate(requests):
            text, spans = "", []
            for stretch in request["data"]:
                start, text = len(text), text + _joined_surrogates(stretch["text"])
                if stretch.get("entity") == "timeRange":
                    spans.append({"start": start, "end": len(text), "label": DEFAULT_LABEL})
            identifier = f"{intent}-{part}-{number}"
            documents.append(Document(identifier, text, spans=trimmed(text, spans), source=source.place()))
        # Other intents have no such slot, so their dates are unlabelled.
        if any(document.spans for document in documents):
            yield from documents


def _joined_surrogates(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _recognizers(source: Source) -> Iterator[Document]:
    for number, case in enumerate(json.loads(source.text())):
        text, dct = case["Input"], case.get("Context", {}).get("ReferenceDateTime", "")[:10]
        spans = [
            {"start": found["Start"], "end": found["End"] + 1, "label": DEFAULT_LABEL, **_resolution(found)}
            for found in case.get("Results", [])
        ]
        yield Document(f"rt-{number}", text, parse_dct(dct), trimmed(text, spans), source=source.place())


def _resolution(result: dict[str, Any]) -> dict[str, str]:
    """The TIMEX3 type of a result that has one, and its value if it has just one that TIMEX3 shares."""
    kind = result["TypeName"].rpartition(".")[2]
    values = {value.get("timex", "") for value in (result.get("Resolution") or {}).get("values", [])}
    value = values.pop() if len(values) == 1 else ""
    if kind == "daterange" and _CALENDAR_VALUE.fullmatch(value):
        return {"type": "DATE", "value": value}
    if kind not in _RECOGNIZERS_TYPES:
        return {}
    value += ":00" if re.search(r"T\d\d$", value) else ""
    return {"type": _RECOGNIZERS_TYPES[kind], **({"value": value} if _PLAIN_VALUE.fullmatch(value) else {})}


_CORPORA: dict[str, tuple[Callable[[Source], Iterator[Document]], Callable[[Path], object]]] = {
    "timeml": (_timeml, lambda path: format_suffix(path) == ".tml"),
    "seminars": (_seminars, lambda path: format_suffix(path) in (".txt", "")),
    "e3c": (_e3c, lambda path: format_suffix(path) in (".xml", ".xmi")),
    "snips": (_snips, lambda path: _SNIPS_FILE.fullmatch(path.name)),
    "recognizers": (_recognizers, lambda path: path.name == "DateTimeModel.json"),
}
CORPORA = (*_CORPORA, "muc4")


def read_public(corpus: str, path: Path, options: ReadOptions) -> list[Document]:
    """The documents of one of `CORPORA`. In a folder, only the files of that corpus's kind are read."""
    if corpus not in CORPORA:
        raise TempbootError(f'"{corpus}" is not a known corpus. Choose from {", ".join(CORPORA)}.')
    sources = sources_in(path, options)
    documents = read_muc(sources) if corpus == "muc4" else []
    if corpus in _CORPORA:
        read, belongs = _CORPORA[corpus]
        for source in sources:
            if not path.is_dir() or belongs(source.path):
                with source.record(), source.expecting(corpus):
                    documents += read(source)
    if not documents:
        raise TempbootError(f"{path} holds no {corpus} documents.")
    return documents
