"""Spans that some tagger has already predicted."""

from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import TempbootError
from ..files.documents import Document, SpanRecord
from ..files.formats.jsonl import json_objects
from ..files.labels import add_labels
from ..files.sources import ReadOptions, Source


def read_predictions(path: Path, gold: Sequence[Document]) -> list[list[SpanRecord]]:
    """The spans of each gold document, from JSON Lines with `id` and `spans`. Equal ids pair in order."""
    source = Source(path, path.name, ReadOptions())
    by_id: dict[str, deque[tuple[dict[str, Any], int]]] = defaultdict(deque)
    for fields, line, _ in json_objects(source, source.lines()):
        by_id[str(fields.get("id"))].append((fields, line))
    predicted = []
    for document in gold:
        if not by_id[str(document.id)]:
            raise TempbootError(f'{path} has no prediction with the id "{document.id}" of {document.source}.')
        fields, line = by_id[str(document.id)].popleft()
        prediction = replace(document)
        with source.record(line):
            if fields.get("text", document.text) != document.text:
                raise TempbootError(f"the text is not that of {document.source}.")
            add_labels(prediction, fields)
        predicted.append(prediction.spans)
    return predicted
