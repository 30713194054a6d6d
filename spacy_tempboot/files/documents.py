"""A document, as every reader gives it and every writer takes it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

MAX_DOCUMENT_CHARS = 100_000_000
BATCH_WORDS = 50_000
# These two keep a batch small when its texts have few spaces, or few words each.
_BATCH_CHARS = 600_000
_BATCH_TEXTS = 10_000

Item = TypeVar("Item")
SpanRecord = dict[str, Any]


@dataclass
class Document:
    id: str | int
    text: str
    dct: str | None = None
    """The document creation time, in ISO 8601."""
    spans: list[SpanRecord] = field(default_factory=list)
    """Each has `start` and `end` in characters, a `label`, and perhaps a TIMEX3 `type` and `value`."""
    ignore: list[SpanRecord] = field(default_factory=list)
    """Spans that count neither as right nor as wrong."""
    roles: dict[str, list[list[str]]] | None = None
    """Labels without offsets: for each role its fillers, and for each filler its alternative strings."""
    anchors: dict[str, str] = field(default_factory=dict)
    """The dates of events, by name, in ISO 8601."""
    source: str = field(default="", compare=False)
    """The file and line, for messages."""
    guessed_date_field: str = field(default="", compare=False)
    """The column or key that gave `dct`, if nothing but its name says that it holds the document's date."""

    def to_record(self) -> dict[str, Any]:
        """The document as a line of JSON Lines has it."""
        record = {
            "id": self.id,
            "dct": self.dct,
            "anchors": self.anchors or None,
            "text": self.text,
            "roles": self.roles,
            "spans": self.spans,
            "ignore": self.ignore or None,
        }
        return {name: value for name, value in record.items() if value is not None}


def batches(texts: Iterable[tuple[str, Item]]) -> Iterator[tuple[list[Item], int]]:
    """The items of pairs of text and item in runs of about `BATCH_WORDS` words, each with its word count."""
    batch: list[Item] = []
    words = characters = 0
    for text, item in texts:
        batch.append(item)
        # In slices, as a list of all the words of a huge text would dwarf the text.
        words += sum(len(text[at : at + _BATCH_CHARS].split()) for at in range(0, len(text), _BATCH_CHARS))
        characters += len(text)
        if words >= BATCH_WORDS or characters >= _BATCH_CHARS or len(batch) >= _BATCH_TEXTS:
            yield batch, words
            batch, words, characters = [], 0, 0
    if batch:
        yield batch, words
