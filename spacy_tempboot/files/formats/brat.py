"""brat's standoff format: the text in NAME.txt, and its labels in NAME.ann."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from ...errors import TempbootError
from ..documents import Document, SpanRecord
from ..labels import TIMEX_ATTRIBUTES, browser_spans
from ..sources import Source

_CONFIGURATION = {"annotation.conf", "visual.conf", "tools.conf", "kb_shortcuts.conf"}
_SPAN = re.compile(r"(T\S*)\s+(\S+) (\d+ \d+(?:;\d+ \d+)*)(?:\s(.*))?")
_ATTRIBUTE = re.compile(r"[AM]\S*\s+(\S+) (\S+) (.+)")
# Relations, events, attributes, normalisations, equivalences and notes.
_OTHER = re.compile(r"[REAMN#]\d|\*\s")


def has_annotations(path: Path) -> bool:
    return path.suffix == ".txt" and path.with_suffix(".ann").is_file()


def is_companion(path: Path) -> bool:
    """Whether a file in a folder is read along with a text, or only configures brat."""
    return path.name in _CONFIGURATION or (path.suffix == ".ann" and path.with_suffix(".txt").is_file())


def read_brat(source: Source) -> Iterator[Document]:
    if not source.path.name.endswith((".txt", ".ann")):
        raise TempbootError("brat's files are NAME.txt and NAME.ann. Name one of them, or their folder.")
    texts, labels = (replace(source, path=source.path.with_suffix(suffix)) for suffix in (".txt", ".ann"))
    document = Document(f"{source.name[:-4]}.txt", texts.text(), source=texts.place())
    if source.options.labels:
        spans = _spans(labels)
        with texts.binary() as file:
            marked = file.read(3) == codecs.BOM_UTF8
        try:
            document.spans = _fitted(document.text, spans, marked)
        except TempbootError as error:
            raise labels.error(f"{error} Has {texts.path.name} changed?") from None
    yield document


def _fitted(text: str, spans: list[SpanRecord], marked: bool) -> list[SpanRecord]:
    try:
        return browser_spans(text, spans)
    except TempbootError:
        if not marked:
            raise
    # brat counts a byte order mark as a character, if the file had one when it was labelled.
    return browser_spans(text, [{**s, "start": s["start"] - 1, "end": s["end"] - 1} for s in spans])


def _spans(labels: Source) -> list[SpanRecord]:
    """Each fragment of a discontinuous span is a span, unless only a line break or a space parts them."""
    spans: list[tuple[str, SpanRecord]] = []
    attributes: dict[str, dict[str, str]] = {}
    for number, line in enumerate(labels.lines(), 1):
        line = labels.check_text(line, number).strip()
        if found := _SPAN.fullmatch(line):
            spans += ((found[1], {**place, "label": found[2]}) for place in _fragments(found[3], found[4]))
        elif (found := _ATTRIBUTE.fullmatch(line)) and found[1].lower() in TIMEX_ATTRIBUTES:
            attributes.setdefault(found[2], {})[found[1].lower()] = found[3]
        elif line and not _OTHER.match(line):
            raise labels.error(
                'this is not an annotation of brat, such as "T1<tab>TIMEX 0 5<tab>today".', number
            )
    return [span | attributes.get(name, {}) for name, span in spans]


def _fragments(offsets: str, quoted: str | None) -> list[SpanRecord]:
    places: list[SpanRecord] = []
    for start, end in sorted(tuple(map(int, pair.split())) for pair in offsets.split(";")):
        if places and start - places[-1]["end"] <= len("\r\n"):
            places[-1]["end"] = end
        else:
            places.append({"start": start, "end": end})
    return [{**places[0], "text": quoted}] if quoted and len(places) == 1 else places
