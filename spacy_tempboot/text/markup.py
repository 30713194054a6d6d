"""Reading past Markdown, HTML and the quotation marks of mail, while offsets stay those of the source."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from html import unescape
from typing import NamedTuple

_SIGNS = "*_`<>&]"
_PAGE = re.compile(r"\A\s*<(?:p|div|table|[uo]l|h[1-6])[\s>]|<(?:!doctype html|html|body)[\s>]", re.I)
_PARAGRAPHS = {"p", "blockquote", "table", "ul", "ol", "pre", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}
_LINES = {"div", "li", "tr", "dt", "dd", "section", "article", "header", "footer", "caption"}
_CELLS = {"td", "th"}
_INLINE = {"a", "b", "i", "u", "em", "strong", "span", "font", "sup", "sub", "small", "code", "mark", "nobr"}
_KNOWN_TAGS = _PARAGRAPHS | _LINES | _CELLS | _INLINE | {"br", "wbr", "img", "tbody", "thead", "time"}
_HTML = re.compile(
    r"<(?P<hidden>script|style|title|template)(?=[\s>]).*?(?:</(?P=hidden)\s*>|\Z)|<!--.*?(?:-->|\Z)"
    r"""|<(?P<closing>/?)(?P<tag>[a-z!?][\w:\[-]*)(?:[\s/](?:(?:[^<>"']|"[^"<]*"|'[^'<]*')*|[^<>]*))?>"""
    r"|(?P<entity>&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z]\w{1,30});|&nbsp)|(?P<space>\s{2,}|[\t\r\n])",
    re.I | re.S,
)
_TARGET = r"\((?:[^()\s]|\([^()\s]{0,200}\)){0,2000}(?: \"[^\"\n]{0,200}\")?\)"
_LINK = re.compile(rf"(!?\[)[^][]{{1,500}}(\](?:{_TARGET}|\[[^\W\d][\w -]{{0,60}}\]))")
# Doubled marks need no partner, as emphasis often runs over lines. The power "2**10" is none.
_STRONG = re.compile(r"(?<![*\d])\*{2,3}(?!\*)|(?<=\d)\*{2,3}(?![*\d])")
_EMPHASIS = re.compile(r"(?<![A-Za-z\d*_`\\])([*`]|__?)(?=\S)[^*_`]{1,300}(?<=\S)(\1)(?![A-Za-z\d_`])")
_QUOTED_LINES = re.compile(r"^(?:[ \t]{0,3}>[^\n]*(?:\n|\Z)){2,}", re.M)
_QUOTE_MARKS = re.compile(r"^[ \t]{0,3}((?:>[ \t]?)+)(?![=\d]*=)", re.M)


class _Edit(NamedTuple):
    start: int
    end: int
    shown: str
    """What a reader sees in place of these characters."""


class Shown:
    """The words of a marked-up text as its reader sees them."""

    def __init__(self, source: str, edits: Iterable[_Edit], quotes: list[tuple[int, int]]) -> None:
        self.quotes = quotes
        """Each offset in the source at which the depth of quotation changes, with the new depth."""
        # Stretches alternate: one that is copied from the source, then one that an edit replaces.
        stretches, self._starts, self._source_starts = [], [0], [0]
        for start, end, shown in sorted(edits):
            if start >= self._source_starts[-1]:
                for stretch, source_end in (source[self._source_starts[-1] : start], start), (shown, end):
                    stretches.append(stretch)
                    self._starts.append(self._starts[-1] + len(stretch))
                    self._source_starts.append(source_end)
        self.text = "".join(stretches) + source[self._source_starts[-1] :]

    def source_start(self, offset: int) -> int:
        """Where the character at this offset of `text` starts in the source."""
        stretch = bisect_right(self._starts, offset) - 1
        return self._source_starts[stretch] + (0 if stretch % 2 else offset - self._starts[stretch])

    def source_end(self, offset: int) -> int:
        """Where the character before this offset of `text` ends in the source."""
        if offset <= 0:
            return offset
        stretch = bisect_right(self._starts, offset - 1) - 1
        return self._source_starts[stretch + 1] if stretch % 2 else self.source_start(offset - 1) + 1

    def offset_of(self, source_offset: int) -> int:
        """The offset in `text` of a place in the source."""
        stretch = bisect_right(self._source_starts, source_offset) - 1
        return self._starts[stretch] + (0 if stretch % 2 else source_offset - self._source_starts[stretch])


def shown_text(source: str, is_page: bool = False) -> Shown | None:
    """Return the text without its markup, or None if it has none. `is_page` says that it is all HTML."""
    if not (is_page or any(map(source.__contains__, _SIGNS))):
        return None
    quotes: list[tuple[int, int]] = []
    edits: list[_Edit] = []
    has_tags = "<" in source
    is_page = is_page or (has_tags and bool(_PAGE.search(source)))
    if is_page or has_tags or "&" in source:
        edits += _html_edits(source, is_page, quotes)
    if not is_page:
        edits += _markdown_edits(source)
        edits += _quote_edits(source, quotes) if ">" in source else ()
    return Shown(source, edits, sorted(quotes)) if edits or quotes or is_page else None


def _html_edits(source: str, is_page: bool, quotes: list[tuple[int, int]]) -> Iterator[_Edit]:
    """Outside a whole page, white space counts as written, and `<ann@example.org>` or `<name>` is text."""
    depth, is_preformatted, starts_line, position = 0, False, True, 0
    for found in _HTML.finditer(source):
        starts_line = starts_line and found.start() == position
        tag, position = (found["tag"] or "").lower(), found.end()
        if found["entity"]:
            shown, starts_line = unescape(found[0]).replace("\xa0", " "), False
            if len(shown) > 2:
                continue
        elif found["space"]:
            if is_preformatted or not is_page:
                continue
            shown = "" if starts_line else " "
        elif not is_page and tag not in _KNOWN_TAGS:
            starts_line = False
            continue
        elif tag in _PARAGRAPHS or tag == "br" or (tag in _LINES and not starts_line):
            shown, starts_line = "\n\n" if tag in _PARAGRAPHS else "\n", True
            is_preformatted = not found["closing"] if tag == "pre" else is_preformatted
            if tag == "blockquote":
                depth = max(depth + (-1 if found["closing"] else 1), 0)
                quotes.append((found.start(), depth))
        else:
            shown = "\t" if tag in _CELLS and not (found["closing"] or starts_line) else ""
        yield _Edit(*found.span(), shown)


def _markdown_edits(source: str) -> Iterator[_Edit]:
    for pattern, signs in (_LINK, "]"), (_EMPHASIS, "*_`"):
        for found in pattern.finditer(source) if any(map(source.__contains__, signs)) else ():
            yield _Edit(*found.span(1), "")
            yield _Edit(*found.span(2), "")
    for found in _STRONG.finditer(source) if "**" in source else ():
        yield _Edit(*found.span(), "")


def _quote_edits(source: str, quotes: list[tuple[int, int]]) -> Iterator[_Edit]:
    """A change of depth parts paragraphs. The mark of a lone line stays, as it may mean "more than"."""
    blocks = [found.span() for found in _QUOTED_LINES.finditer(source)]
    depth = line_end = 0
    for marks in _QUOTE_MARKS.finditer(source):
        start = marks.start()
        if depth and start > line_end:
            quotes.append((line_end, depth := 0))
            yield _Edit(line_end, line_end, "\n")
        is_new = marks[1].count(">") != depth
        if is_new:
            quotes.append((start, depth := marks[1].count(">")))
        block = bisect_right(blocks, (start, len(source))) - 1
        if block >= 0 and start < blocks[block][1]:
            yield _Edit(start, marks.end(), "\n" if is_new and start else "")
        line_end = source.find("\n", start) + 1 or len(source)
    if depth and line_end < len(source):
        quotes.append((line_end, 0))
        yield _Edit(line_end, line_end, "\n")
