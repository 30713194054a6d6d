"""Text with inline tags, as in `<stime>3 pm</stime>`."""

import re
from collections.abc import Iterator
from typing import Any

from ...patterns.rules import DEFAULT_LABEL
from ..documents import Document
from ..sources import Source

_TAG = re.compile(r"""<(/?)([^\W\d][\w-]*)((?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*)\s*>""")
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)
_STRUCTURE = {"sentence", "paragraph", "s", "p", "doc", "text"}
_TIME_TAGS = {"timex", "timex2", "timex3"}
TIMEX_ATTRIBUTES = ("type", "value", "mod", "quant", "freq")


def trimmed(text: str, spans: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The spans in text order, without white space at their edges. Blank ones are left out."""
    kept = []
    for span in spans:
        inner = text[span["start"] : span["end"]]
        start = span["end"] - len(inner.lstrip())
        if inner.strip():
            kept.append({**span, "start": start, "end": start + len(inner.strip())})
    return sorted(kept, key=lambda span: (span["start"], span["end"]))


def read_inline(source: Source) -> Iterator[Document]:
    yield inline_document(source, source.text())


def inline_document(source: Source, marked: str) -> Document:
    """The text without its tags. A name that the file never closes, such as <jo>, is no tag but text."""
    closed = {tag[2].lower() for tag in _TAG.finditer(marked) if tag[1]} | _STRUCTURE | _TIME_TAGS
    stretches: list[str] = []
    spans: list[dict[str, Any]] = []
    opened: dict[str, list[tuple[int, re.Match[str]]]] = {}
    position = length = 0

    def error(tag: re.Match[str], problem: str) -> Exception:
        return source.error(f"<{tag[1]}{tag[2]}> {problem}.", marked.count("\n", 0, tag.start()) + 1)

    for tag in _TAG.finditer(marked):
        name = tag[2].lower()
        if name not in closed:
            continue
        stretches.append(marked[position : tag.start()])
        position, length = tag.end(), length + len(stretches[-1])
        if name in _STRUCTURE or not source.options.labels:
            continue
        if not tag[1]:
            opened.setdefault(name, []).append((length, tag))
        elif opened.get(name):
            start, opening = opened[name].pop()
            spans.append({"start": start, "end": length, **_describe(opening)})
        else:
            raise error(tag, "closes no tag")
    for unclosed in filter(None, opened.values()):
        raise error(unclosed[0][1], "is not closed")
    text = "".join(stretches) + marked[position:]
    return Document(source.name, text, spans=trimmed(text, spans), source=source.place())


def _describe(tag: re.Match[str]) -> dict[str, str]:
    given = {name.lower(): value for name, _, value in _ATTRIBUTE.findall(tag[3])}
    if "val" in given:
        given.setdefault("value", given["val"])
    label = DEFAULT_LABEL if tag[2].lower() in _TIME_TAGS else tag[2]
    return {"label": label, **{name: given[name] for name in TIMEX_ATTRIBUTES if name in given}}
