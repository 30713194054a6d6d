"""The <DOC> layout of WikiWars, ACE and TERN. Its files are often not well-formed XML."""

import html
import re
from collections.abc import Iterator

from ...errors import TempbootError
from ..dates import parse_dct
from ..documents import Document
from ..sources import Source
from .inline import inline_document

_START = re.compile(
    r"\s*(?:<[?!][^<>]*>\s*)*<DOC(?:\s[^<>]*)?>\s*<(?:DOCID|DOCNO|DOCTYPE|DATE_?TIME)\b", re.I
)
_OPENING = re.compile(r"<DOC(?:\s[^<>]*)?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,32};")


def is_sgml(start: str) -> bool:
    """Whether a file that starts so is a <DOC> with a header."""
    return bool(_START.match(start))


def sgml_documents(source: Source, marked: str) -> Iterator[Document]:
    """Each <DOC>. The text is that of <TEXT>, and the id and date come from the header."""
    starts = [found.start() for found in _OPENING.finditer(marked)]
    line, counted = 1, 0
    for start, end in zip(starts, [*starts[1:], len(marked)]):
        line, counted = line + marked.count("\n", counted, start), start
        with source.record(line):
            whole = marked[start:end]
            if not (body := _element("TEXT", whole)):
                raise TempbootError("this <DOC> has no <TEXT> and </TEXT>. Is the file truncated?")
            first_line = line + whole.count("\n", 0, body.start)
            document = inline_document(source, whole[body], first_line, _unescape)
            header = whole[: body.start]
            unnamed = source.name if len(starts) == 1 else f"{source.name}:{line}"
            document.id = _content("DOCID|DOCNO", header) or unnamed
            document.source = source.place(line)
            if source.options.dates:
                document.dct = parse_dct(_date(header), source.options.date_order, source.options.lang)
            yield document


def _element(names: str, marked: str) -> slice | None:
    """Where the content of the first element of one of these names is."""
    opening = re.search(rf"<({names})(?:\s[^<>]*)?>", marked, re.IGNORECASE)
    closing = opening and re.compile(rf"</{opening[1]}\s*>", re.IGNORECASE).search(marked, opening.end())
    return slice(opening.end(), closing.start()) if opening and closing else None


def _content(names: str, header: str) -> str:
    return _unescape(re.sub(r"<[^<>]*>", "", header[_element(names, header) or slice(0)])).strip()


def _date(header: str) -> str:
    stated = header[_element("DATE_?TIME", header) or slice(0)]
    value = re.search(r"""\bval(?:ue)?\s*=\s*["']([^"']+)""", stated, re.IGNORECASE)
    return value[1] if value else _content("DATE_?TIME", header)


def _unescape(text: str) -> str:
    # Without the semicolon, "R&copy" is plain text here, though not in HTML.
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
