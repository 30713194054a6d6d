"""The text that a browser would show for a piece of HTML."""

import re
from html.parser import HTMLParser

_HIDDEN = {"script", "style", "title", "template"}
_LINES = {"div", "li", "tr", "dt", "dd"}
_PARAGRAPHS = {"p", "blockquote", "table", "ul", "ol", "pre", "hr", "h1", "h2", "h3", "h4", "h5", "h6"}


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.stretches: list[str] = []
        self.hidden = self.preformatted = False
        self.at_line_start = True

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._edge(tag, True)

    def handle_endtag(self, tag: str) -> None:
        self._edge(tag, False)

    def _edge(self, tag: str, opens: bool) -> None:
        self.hidden = opens if tag in _HIDDEN else self.hidden
        self.preformatted = opens if tag == "pre" else self.preformatted
        if tag in _PARAGRAPHS or (tag == "br" and opens) or (tag in _LINES and not self.at_line_start):
            self.stretches.append("\n\n" if tag in _PARAGRAPHS else "\n")
            self.at_line_start = True
        elif tag in ("td", "th") and opens and not self.at_line_start:
            self.stretches.append("\t")

    def handle_data(self, data: str) -> None:
        if not self.hidden:
            self.stretches.append(data if self.preformatted else re.sub(r"\s+", " ", data))
            self.at_line_start = self.at_line_start and not data.strip()


def visible_text(html: str) -> str:
    parser = _Parser()
    parser.feed(html)
    parser.close()
    lines = (re.sub(" +", " ", line).strip() for line in "".join(parser.stretches).splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
