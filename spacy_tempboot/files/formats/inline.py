"""Text with inline tags, as in `<stime>3 pm</stime>`."""

import re
from collections.abc import Callable

from ..documents import Document, SpanRecord
from ..labels import TIME_TAGS, TIMEX_ATTRIBUTES, label_of, trimmed
from ..sources import Source

_TAG = re.compile(r"""<(/?)([^\W\d][\w-]*)((?:\s+[\w:-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*)\s*>""")
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)
_STRUCTURE = {"sentence", "paragraph", "s", "p", "doc", "text"}


def inline_document(
    source: Source, marked: str, first_line: int = 1, unescape: Callable[[str], str] = str
) -> Document:
    """The text without its tags. A name that the file never closes, such as <jo>, is no tag but text."""
    closed = {tag[2].lower() for tag in _TAG.finditer(marked) if tag[1]} | _STRUCTURE | TIME_TAGS
    stretches: list[str] = []
    spans: list[SpanRecord] = []
    opened: dict[str, list[tuple[int, re.Match[str]]]] = {}
    position = length = 0

    def error(tag: re.Match[str], problem: str) -> Exception:
        return source.error(f"<{tag[1]}{tag[2]}> {problem}.", marked.count("\n", 0, tag.start()) + first_line)

    for tag in _TAG.finditer(marked):
        name = tag[2].lower()
        if name not in closed:
            continue
        stretches.append(unescape(marked[position : tag.start()]))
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
    text = "".join(stretches) + unescape(marked[position:])
    return Document(source.name, text, spans=trimmed(text, spans), source=source.place())


def _describe(tag: re.Match[str]) -> dict[str, str]:
    given = {name.lower(): value for name, _, value in _ATTRIBUTE.findall(tag[3])}
    if "val" in given:
        given.setdefault("value", given["val"])
    return {"label": label_of(tag[2]), **{name: given[name] for name in TIMEX_ATTRIBUTES if given.get(name)}}
