"""An HTML page with each document's timeline and highlighted text. It has no scripts and loads nothing."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import BinaryIO

from ...patterns.rules import DEFAULT_LABEL
from ...text.parts import encodable
from ..documents import Document
from .timeline import STYLE, timeline

_HEAD = """<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tagged documents</title>
<style>
body { max-width: 58rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.7 system-ui, sans-serif; }
h2 { font-size: 1rem; border-top: 1px solid #ccc; padding-top: 1rem; overflow-wrap: anywhere; }
time { font-weight: normal; color: #555; }
p { white-space: pre-wrap; overflow-wrap: anywhere; }
mark { background: #ffe9a8; border-radius: 4px; padding: 1px 3px; }
mark[data-note]::after { content: attr(data-note); margin-left: 5px; font: 11px monospace; color: #6b4e00; }
mark.assumed { background: #fff4e8; outline: 1px dashed #c2550f; }
mark:target { outline: 2px solid #2563a8; }"""


def write_html(documents: Iterable[Document], file: BinaryIO) -> None:
    file.write(f"{_HEAD}{STYLE}</style>\n</head>\n<body>\n".encode())
    for number, document in enumerate(documents, 1):
        file.write(encodable("".join(_markup(document, f"d{number}-"))).encode())
    file.write(b"</body>\n</html>\n")


def _markup(document: Document, prefix: str) -> Iterator[str]:
    date = f" <time>{escape(document.dct)}</time>" if document.dct else ""
    yield f"<h2>{escape(str(document.id))}{date}</h2>\n"
    yield from timeline(document, prefix)
    yield '<p dir="auto">'
    position = 0
    for span in sorted(document.spans, key=lambda span: (span["start"], span["end"])):
        # Where spans overlap, the later one is marked from where the earlier ends.
        start, end = max(span["start"], position), max(span["end"], position)
        facts = (f"{name}: {value}" for name, value in span.items() if name not in ("start", "end", "text"))
        note = span.get("when") or span.get("value") if span["label"] == DEFAULT_LABEL else span["label"]
        assumed = span.get("basis") == "assumed"
        shown = f' id="{prefix}{span["start"]}"' + ' class="assumed"' * assumed
        shown += f' data-note="{escape(str(note))}{"?" * assumed}"' if note else ""
        yield escape(document.text[position:start])
        yield f'<mark title="{escape(", ".join(facts))}"{shown}>{escape(document.text[start:end])}</mark>'
        position = end
    yield f"{escape(document.text[position:])}</p>\n"
