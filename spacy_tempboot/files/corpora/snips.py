"""The requests of Snips' benchmark, with their `timeRange` slots."""

import json
import re
from collections.abc import Iterator

from ...patterns.rules import DEFAULT_LABEL
from ..documents import Document
from ..labels import trimmed
from ..sources import Source

SNIPS_FILE = re.compile(r"(train)_(\w+?)(?:_full)?\.json|(validate)_(\w+)\.json")


def read_snips(source: Source) -> Iterator[Document]:
    name = SNIPS_FILE.fullmatch(source.path.name)
    # The short training file is a sample of the full one.
    if source.path.with_name(f"{source.path.stem}_full.json").exists():
        return
    part = "test" if name and name[3] else "train"
    # Some of these files spell an emoji as two surrogates in UTF-8, which `json` accepts in bytes.
    with source.binary() as file:
        intents = json.loads(file.read())
    for intent, requests in intents.items():
        documents = []
        for number, request in enumerate(requests):
            text, spans = "", []
            for stretch in request["data"]:
                start, text = len(text), text + _joined_surrogates(stretch["text"])
                if stretch.get("entity") == "timeRange":
                    spans.append({"start": start, "end": len(text), "label": DEFAULT_LABEL})
            identifier = f"{intent}-{part}-{number}"
            documents.append(Document(identifier, text, spans=trimmed(text, spans), source=source.place()))
        # Other intents have no such slot, so their dates are unlabelled.
        if any(document.spans for document in documents):
            yield from documents


def _joined_surrogates(text: str) -> str:
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
