"""The text that a browser would show for a piece of HTML."""

import re
from itertools import pairwise

from ...text.markup import shown_text


def visible_text(html: str) -> str:
    """The lines of a <blockquote> start with ">", as they would in plain mail."""
    shown = shown_text(html, is_page=True)
    assert shown
    changes = [(0, 0), *((shown.offset_of(at), depth) for at, depth in shown.quotes), (len(shown.text), 0)]
    blocks = []
    for (start, depth), (end, _) in pairwise(changes):
        lines = (re.sub(" +", " ", line).strip() for line in shown.text[start:end].splitlines())
        if block := re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip():
            blocks.append("\n".join(f"{'> ' * depth}{line}".rstrip() for line in block.split("\n")))
    return "\n\n".join(blocks)
