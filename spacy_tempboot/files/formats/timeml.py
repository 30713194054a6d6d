"""TimeML 1.2.1, as far as time expressions go.

TimeML requires a type and a value, so a span without one gets a placeholder such as `XXXX-XX-XX`, and a
processing instruction that says so. Values take the form of the 1.2.1 schema, as in `PT1H30M` and `P17D`.
Those that it cannot express stay as they are, and fail it: a zone's offset, a year BC, a fraction of a
month or second, a count of weekends, and a weekend with a time.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any, BinaryIO
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.parsers.expat import ErrorString
from xml.sax.saxutils import escape, quoteattr

from ...errors import TempbootError
from ...patterns.rules import DEFAULT_LABEL
from ...timex.calendar.durations import amounts_of, duration_value, whole_amounts
from ...timex.calendar.reference import without_zone_name
from ..dates import parse_dct
from ..documents import MAX_DOCUMENT_CHARS, Document, SpanRecord
from ..labels import TIMEX_ATTRIBUTES, trimmed
from ..sources import Source
from .sgml import is_sgml, sgml_documents

_PROLOGUE_LINES = 20
# TimeML requires a type and a value. A processing instruction, which a schema ignores, names those that only
# stand in for unknown ones. It is read as the comment that other files have for this.
_UNKNOWN_VALUES = {"DATE": "XXXX-XX-XX", "TIME": "XXXX-XX-XX", "DURATION": "PXD", "SET": "PXD"}
_UNKNOWN = "unknown: "
_LONG_CODES = {"DE": "E", "CE": "C", "ML": "L"}
_LONG_UNITS = re.compile(r"(?<=[\dX])(?:DE|CE|ML)$")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def read_timeml(source: Source) -> Iterator[Document]:
    """Each <TimeML> or <DOC> element of a file. The text is that of <TEXT>, without markup."""
    lines = source.lines()
    top = list(islice(lines, _PROLOGUE_LINES))
    if is_sgml("".join(top)):
        yield from sgml_documents(source, source.whole(chain(top, lines)))
        return
    count = 0
    for line, element in _timeml_elements(source, chain(top, lines)):
        count += 1
        with source.record(line):
            text, spans = _flatten(_first(element, "TEXT", default=element))
            name = "".join(_first(element, "DOCID", "DOCNO", default=Element("none")).itertext()).strip()
            yield Document(
                name or (source.name if count == 1 else f"{source.name}:{line}"),
                text,
                _creation_time(element, source) if source.options.dates else None,
                spans if source.options.labels else [],
                source=source.place(line),
            )
    if not count:
        raise source.error("there is no <TimeML> element. For text with other tags, give --format inline.")


def _timeml_elements(source: Source, lines: Iterable[str]) -> Iterator[tuple[int, Element]]:
    parser: Any = XMLPullParser(("start", "end", "pi"))
    opened = Element("none")
    blank = size = start = 0
    try:
        for number, line in enumerate(lines, 1):
            if number == blank + 1 and not (line := line.lstrip()):
                # XML allows nothing before its declaration.
                blank += 1
                continue
            if (size := size + len(line)) > MAX_DOCUMENT_CHARS:
                raise source.error(f"a document may have up to {MAX_DOCUMENT_CHARS:,} characters.", number)
            parser.feed(source.check_text(line, number))
            # Expat may hold input back, which would make line numbers late.
            getattr(parser, "flush", int)()
            for event, element in parser.read_events():
                if event == "pi":
                    opened.set("comment", element.text.removeprefix("tempboot "))
                elif event == "start":
                    opened, start = element, number if _name(element) == "TIMEML" else start
                elif _name(element) == "TIMEML":
                    yield start, element
                    element.clear()
                    size = 0
        parser.close()
    except ParseError as error:
        problem = f"this is not well-formed XML: {ErrorString(error.code)}."
        raise source.error(problem, error.position[0] + blank) from None


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2].upper()


def _first(root: Element, *names: str, default: Element) -> Element:
    return next((element for element in root.iter() if _name(element) in names), default)


def _creation_time(root: Element, source: Source) -> str | None:
    for function in ("CREATION_TIME", "PUBLICATION_TIME"):
        for element in root.iter():
            if element.get("functionInDocument") == function:
                return parse_dct(element.get("value"), source.options.date_order)
    stated = _first(root, "DCT", default=Element("none"))
    value = _first(stated, "TIMEX3", default=stated).get("value") or "".join(stated.itertext())
    return parse_dct(value, source.options.date_order)


def _flatten(root: Element) -> tuple[str, list[SpanRecord]]:
    stretches, spans, length = [], [], 0
    # An element is met twice: to open it, and with its start offset to close it.
    stack: list[tuple[Element, int | None]] = [(root, None)]
    while stack:
        element, start = stack.pop()
        if start is None:
            stack += [(element, length), *((child, None) for child in reversed(element))]
            stretch = element.text
        else:
            if _name(element) in ("TIMEX3", "TIMEX2"):
                spans.append({"start": start, "end": length, "label": DEFAULT_LABEL, **_attributes(element)})
            stretch = None if element is root else element.tail
        stretches.append(stretch or "")
        length += len(stretches[-1])
    text = "".join(stretches)
    return text, trimmed(text, spans)


def _attributes(element: Element) -> dict[str, str]:
    given = {name.lower(): value for name, value in element.items()}
    given.setdefault("value", given.get("val", ""))
    comment = given.get("comment", "")
    unknown = comment.split() if comment.startswith(_UNKNOWN) else []
    return {name: given[name] for name in TIMEX_ATTRIBUTES if given.get(name) and name not in unknown}


def write_timeml(documents: Iterable[Document], file: BinaryIO) -> None:
    """One <TimeML> element for each document. XML has one root, so several stand inside <Corpus>."""
    documents = iter(documents)
    first = list(islice(documents, 2))
    opening, closing = ("", "") if len(first) == 1 else ("<Corpus>\n", "</Corpus>\n")
    file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n{opening}'.encode())
    for document in chain(first, documents):
        file.write(_NOT_IN_XML.sub("\ufffd", "".join(_markup(document))).encode())
    file.write(closing.encode())


def _markup(document: Document) -> Iterator[str]:
    yield f"<TimeML>\n<DOCID>{_text(str(document.id))}</DOCID>\n"
    if document.dct:
        kind = "TIME" if "T" in document.dct else "DATE"
        yield (
            f'<DCT><TIMEX3 tid="t0" type="{kind}" value={quoteattr(without_zone_name(document.dct))} '
            f'functionInDocument="CREATION_TIME">{_text(document.dct)}</TIMEX3></DCT>\n'
        )
    yield "<TEXT>"
    position = 0
    for number, span in enumerate(sorted(document.spans, key=lambda span: span["start"]), 1):
        if span["label"] != DEFAULT_LABEL or span["start"] < position:
            raise TempbootError(
                f"{document.source}: TimeML holds only {DEFAULT_LABEL} spans that do not overlap, and the "
                f"{span['label']} span at {span['start']} is not one. Choose another output format."
            )
        attributes, unknown = _valid_attributes(span)
        given = "".join(f" {name}={quoteattr(value)}" for name, value in attributes.items())
        words = _text(document.text[span["start"] : span["end"]])
        words += f"<?tempboot {_UNKNOWN}{unknown}?>" if unknown else ""
        yield _text(document.text[position : span["start"]])
        yield f'<TIMEX3 tid="t{number}"{given}>{words}</TIMEX3>'
        position = span["end"]
    yield f"{_text(document.text[position:])}</TEXT>\n</TimeML>\n"


def _valid_attributes(span: SpanRecord) -> tuple[dict[str, str], str]:
    """The attributes, and the names of those that are placeholders."""
    given = {name: str(span[name]) for name in TIMEX_ATTRIBUTES if span.get(name)}
    value = given.get("value", "")
    kind = (
        "DURATION" if re.match(r"P[T\dX]", value) else "TIME" if re.search(r"(^|[\dX])T", value) else "DATE"
    )
    required = {"type": kind, "value": _UNKNOWN_VALUES.get(given.get("type", kind), _UNKNOWN_VALUES["DATE"])}
    unknown = " ".join(name for name in required if name not in given)
    return required | given | ({"value": _in_schema(value)} if value else {}), unknown


def _in_schema(value: str) -> str:
    """The value as the 1.2.1 schema has it: no fractions, weeks beside other units or unknown hours."""
    amounts = amounts_of(value)
    if amounts and not any(unit == "month" and (count or 0) % 1 for unit, count in amounts):
        amounts = whole_amounts(amounts)
        if len(amounts) > 1:
            amounts = tuple(("day", 7 * (n or 0)) if unit == "week" else (unit, n) for unit, n in amounts)
        value = duration_value(amounts) if "." in value or len(amounts) > 1 else value
    return _LONG_UNITS.sub(lambda unit: _LONG_CODES[unit[0]], value).removesuffix("TXX:XX")


def _text(text: str) -> str:
    # A parser would turn a raw CRLF into LF, and so shift the offsets.
    return escape(text, {"\r": "&#13;"})
