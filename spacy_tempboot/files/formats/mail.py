"""Mail: one message in an .eml file, or many in an mbox. A document is the subject and the body."""

import codecs
import email.policy
import re
from collections.abc import Iterable, Iterator
from email.errors import MessageError
from email.header import decode_header
from email.message import EmailMessage
from email.utils import parsedate_to_datetime
from functools import partial
from itertools import chain, pairwise
from typing import Any

import webencodings

from ...errors import TempbootError
from ..documents import MAX_DOCUMENT_CHARS, Document
from ..fields import plain_name, to_document
from ..sources import Source
from .html_text import visible_text

_SEPARATOR = re.compile(rb"From (?:-?\s*$|\S*@|\S+ +\w{3},? .*\d\d:\d\d:\d\d)")
_HEADER = re.compile(rb"[\w-]+:")
_ESCAPED_FROM = re.compile(rb"^>(?=>*From )")


def read_eml(source: Source) -> Iterator[Document]:
    with source.binary() as file:
        document = _document(file.read(MAX_DOCUMENT_CHARS + 1), source, None)
    yield document


def read_mbox(source: Source) -> Iterator[Document]:
    with source.binary() as file:
        yield from mbox_documents(source, iter(partial(file.readline, MAX_DOCUMENT_CHARS + 1), b""))


def mbox_documents(source: Source, lines: Iterable[bytes]) -> Iterator[Document]:
    for line, message in _messages(source, lines):
        with source.record(line):
            yield _document(message, source, line)


def starts_message(line: bytes, following: bytes) -> bool:
    """Not every program escapes a body's "From ", so the line must name a sender and precede a header."""
    return bool(_SEPARATOR.match(line) and _HEADER.match(following))


def _messages(source: Source, lines: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each message with its first line. `mailbox` cannot read a stream, and gives no line numbers."""
    first, message = 0, bytearray()
    for number, (line, following) in enumerate(pairwise(chain(lines, [b""])), 1):
        line = line.removeprefix(codecs.BOM_UTF8) if number == 1 else line
        if line.startswith(b"From ") and (not first or starts_message(line, following)):
            if first:
                yield first, bytes(message)
            first, message = number, bytearray()
        elif not first and line.strip():
            raise source.error('an mbox starts with "From ". For one message, give --format eml.', number)
        elif len(message) <= MAX_DOCUMENT_CHARS:
            message += _ESCAPED_FROM.sub(b"", line) if line.startswith(b">") else line
    if first:
        yield first, bytes(message)


def _document(data: bytes, source: Source, line: int | None) -> Document:
    if len(data) > MAX_DOCUMENT_CHARS:
        raise TempbootError(f"a message may have up to {MAX_DOCUMENT_CHARS:,} bytes.")
    options = source.options
    named = {plain_name(name or "") for name in (options.id_column, options.date_column)}
    try:
        message: Any = email.message_from_bytes(
            data.removeprefix(codecs.BOM_UTF8).lstrip(), policy=email.policy.default
        )
        if not message.keys():
            raise TempbootError("this is not a mail message: it starts with no headers.")
        parts = [_subject(message, options.encoding), *_bodies(message, options.encoding)]
    except (MessageError, RecursionError, IndexError, AttributeError):
        # The standard library's parser trips over some malformed headers.
        raise TempbootError("this message's headers or parts are malformed.") from None
    fields = {name: value for name, value in message.raw_items() if plain_name(name) in named}
    fields[options.text_column] = "\n\n".join(filter(None, map(str.strip, parts))).replace("\r\n", "\n")
    fields["dct"] = _sent(next((value for name, value in message.raw_items() if name.lower() == "date"), ""))
    document = to_document(fields, source, line)
    document.source = source.place(line)
    return document


def _sent(header: str) -> str:
    """The time in the sender's own zone. Any other spelling is left to be read as a date column would be."""
    try:
        return parsedate_to_datetime(header).isoformat()
    except (ValueError, OverflowError):
        return header


def _bodies(part: Any, encoding: str) -> list[str]:
    """The texts that a reader sees, without attachments. Of alternatives, plain text is preferred."""
    if part.is_attachment() or part.get_content_maintype() == "message":
        return []
    if part.get_content_type() == "multipart/alternative":
        choices = sorted(part.iter_parts(), key=lambda choice: choice.get_content_type() != "text/plain")
        return next((texts for choice in choices if "".join(texts := _bodies(choice, encoding)).strip()), [])
    if part.is_multipart():
        return [text for inner in part.iter_parts() for text in _bodies(inner, encoding)]
    if part.get_content_maintype() == "multipart":
        raise TempbootError("the message is truncated, or lacks the boundary that its header names.")
    if part.get_content_type() == "text/html":
        return [visible_text(_decoded(part, encoding))]
    if part.get_content_type() != "text/plain":
        return []
    text = _decoded(part, encoding)
    if str(part.get_param("format")).lower() == "flowed":
        return [_unflowed(text, str(part.get_param("delsp")).lower() == "yes")]
    return [text]


def _unflowed(text: str, deletes_space: bool) -> str:
    """RFC 3676: a space at the end of a line says that the mail program broke the line there."""
    lines: list[list[str]] = []
    open_depth = None
    for line in text.replace("\r\n", "\n").split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        is_broken = words.endswith(" ") and words != "-- "
        if depth != open_depth:
            lines.append([">" * depth + " " * bool(depth and words)])
        lines[-1].append(words[:-1] if is_broken and deletes_space else words)
        open_depth = depth if is_broken else None
    return "\n".join(map("".join, lines))


def _subject(message: Any, encoding: str) -> str:
    """Bytes outside RFC 2047's encoded words are in the body's character set."""
    raw = next((value for name, value in message.raw_items() if name.lower() == "subject"), "")
    raw = " ".join(raw.split())
    content = raw.encode("ascii", "surrogateescape")
    # RFC 6532 allows UTF-8 in any header, and other text is all but never valid as that.
    is_utf8 = content == content.decode("utf-8", "ignore").encode()
    own = "utf-8" if is_utf8 else next(filter(None, message.get_charsets()), None)
    # Read as Latin-1, raw bytes pass through the library unchanged.
    parts = decode_header(content.decode("latin-1"))
    return "".join(
        _text(part.encode("latin-1") if isinstance(part, str) else part, charset or own, encoding, "subject")
        for part, charset in parts
    )


def _decoded(part: EmailMessage, encoding: str) -> str:
    """`get_content` would put U+FFFD in place of what it cannot read, and say nothing."""
    content: Any = part.get_payload(decode=True)
    return _text(content, part.get_content_charset(), encoding, "body")


def _text(content: bytes, charset: str | None, encoding: str, place: str) -> str:
    """The labels that mail programs write are those of the web, where "latin1" is the larger cp1252."""
    charset = (
        charset.partition("*")[0] if charset and charset not in ("us-ascii", "unknown-8bit") else encoding
    )
    known = webencodings.lookup(charset)
    codec = known.codec_info.name if known and known.name not in ("replacement", "utf-16le") else charset
    try:
        # The web's GBK is read as the larger GB 18030.
        return content.decode("gb18030" if codec == "gbk" else codec)
    except LookupError:
        raise TempbootError(f'the character set "{charset:.40}" is not known.') from None
    except UnicodeError:
        raise TempbootError(
            f"the {place} is not {charset} text. If it names no character set, give one with --encoding."
        ) from None
