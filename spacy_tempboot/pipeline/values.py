"""Where a doc keeps the values of its expressions.

Only strings and numbers are stored, under keys of the form that spaCy gives to extensions. They then survive
every way of saving a doc, and move with their spans in `Doc.from_docs` and `Span.as_doc`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy.tokens import Doc

from ..timex.write.draft import FIELDS

Place = tuple[int, int]
"""The start and the end of some characters."""
Stored = tuple[int, int, Mapping[str, Any]]
"""An expression's characters, counted from the start of its span, and its fields."""

_EXTENSIONS = {name: f"timex_{name}" for name in FIELDS}


def user_data(doc: Doc) -> dict[Any, Any]:
    """spaCy's type stubs allow only string keys, though its own are tuples."""
    return doc.user_data


def span_values(doc: Doc, start: int, end: int) -> Sequence[Stored]:
    """The expressions of the span with these characters. There are several when they share its tokens."""
    data = user_data(doc)
    if stored := data.get(("._.", "timex", start, end)):
        return stored
    # Another program's DocBin has only the values of the extensions.
    plain = ((name, data.get(("._.", extension, start, end))) for name, extension in _EXTENSIONS.items())
    fields = {name: field for name, field in plain if field is not None}
    return [(0, end - start, fields)] if fields else ()


def set_span_values(doc: Doc, start: int, end: int, stored: Sequence[Stored]) -> None:
    data = user_data(doc)
    if data.pop(("._.", "timex", start, end), None) or ("._.", "timex_type", start, end) in data:
        for extension in _EXTENSIONS.values():
            data.pop(("._.", extension, start, end), None)
    if stored:
        data["._.", "timex", start, end] = stored
        # `Doc.to_json` finds an extension only under its own name.
        for name, field in stored[0][2].items():
            if name in _EXTENSIONS:
                data["._.", _EXTENSIONS[name], start, end] = field
