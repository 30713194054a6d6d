"""The JSON records of doccano, Label Studio and Prodigy, which are told from ours by their keys.

- A brat attribute, or a region's choice or text field in Label Studio's JSON, is kept if it is called
  `type`, `value`, `mod`, `quant` or `freq`.
- doccano and older versions of Label Studio count an emoji as two characters, and some settings count CRLF
  as one. Offsets are converted by whichever count puts a document's spans on their quoted text, or else on
  whole words.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from ...errors import TempbootError
from ..documents import Document, SpanRecord
from ..fields import to_document
from ..labels import TIMEX_ATTRIBUTES, add_labels, browser_spans
from ..sources import Source

Fields = Mapping[str, Any]

_SPAN_LISTS = ("label", "labels", "entities", "ents", "annotations")
_PRODIGY_ANSWERS = ("accept", "reject", "ignore")


def record_documents(fields: Fields, source: Source, number: int) -> Iterator[Document]:
    """The document of a record, with its labels. There is none if a tool's user passed over the record."""
    if isinstance(fields.get("task"), dict) and "result" in fields:
        # Label Studio's cloud storage holds one annotation, with its task inside.
        fields = {**fields["task"], "annotations": [fields]}
    document = to_document(_text_fields(fields, source.options.text_column), source, number)
    if source.options.labels:
        try:
            annotated = _add_any_labels(document, fields)
        except (KeyError, TypeError, AttributeError) as error:
            raise TempbootError(f"these labels are not as their tool writes them ({error!r}).") from None
        if not annotated:
            source.options.on_unannotated()
            return
    yield document


def _text_fields(fields: Fields, text_name: str) -> Fields:
    data = fields.get("data")
    if text_name not in fields and isinstance(data, str) and "label" in fields:
        # Some versions of doccano call the text "data".
        return {**fields, text_name: data}
    if text_name not in fields and isinstance(data, dict):
        # In Label Studio, the project's own template names the text.
        strings = [value for value in data.values() if isinstance(value, str)]
        return {"id": fields.get("id"), **({text_name: strings[0]} if len(strings) == 1 else {}), **data}
    if _is_prodigy(fields) and isinstance(fields.get("meta"), dict):
        return {**fields["meta"], **fields}
    return fields


def _is_prodigy(fields: Fields) -> bool:
    return "_input_hash" in fields or fields.get("answer") in _PRODIGY_ANSWERS


def _add_any_labels(document: Document, fields: Fields) -> bool:
    """False if nobody has finished the record, so that it would wrongly count as having no spans."""
    text = document.text
    if _is_prodigy(fields):
        if fields.get("answer", "accept") != "accept":
            return False
        document.spans = browser_spans(text, _prodigy_spans(fields))
    elif isinstance(fields.get("data"), dict) and ("annotations" in fields or "completions" in fields):
        finished = [
            annotation
            for annotation in fields.get("annotations") or fields.get("completions") or ()
            if not (annotation.get("was_cancelled") or annotation.get("skipped"))
        ]
        if not finished:
            return False
        chosen = max(
            reversed(finished), key=lambda a: (bool(a.get("ground_truth")), a.get("updated_at") or "")
        )
        document.spans = browser_spans(text, _label_studio_spans(chosen["result"]))
    elif "spans" in fields or "roles" in fields:
        add_labels(document, fields)
    elif regions := [
        item for value in fields.values() if isinstance(value, list) for item in _regions(value)
    ]:
        document.spans = browser_spans(text, regions)
    else:
        lists = [fields[name] for name in _SPAN_LISTS if isinstance(fields.get(name), list)]
        add_labels(document, fields)
        spans = [span for items in lists for span in map(_doccano_span, items) if span]
        document.spans = browser_spans(text, spans, utf16="ents" not in fields)
    return True


def _prodigy_spans(fields: Fields) -> list[SpanRecord]:
    if fields.get("_view_id") in ("ner", "spans") or fields.get("_is_binary"):
        raise TempbootError(
            "this is Prodigy's yes or no to one suggestion, which leaves the rest of the text unlabelled. "
            "Export a dataset made with a manual recipe, such as ner.manual or ner.correct."
        )
    return [
        {name: span[name] for name in ("start", "end", "label", "text", *TIMEX_ATTRIBUTES) if name in span}
        for span in fields.get("spans") or ()
        if span.get("answer", "accept") == "accept"
    ]


def _label_studio_spans(results: list[Fields]) -> list[SpanRecord]:
    """A choice or a text field that belongs to a region, and is named as in TIMEX3, is its attribute."""
    attributes: dict[str, dict[str, str]] = {}
    for result in results:
        if result.get("type") in ("choices", "textarea") and result.get("from_name") in TIMEX_ATTRIBUTES:
            answers = result["value"].get("choices" if result["type"] == "choices" else "text")
            if answers and result.get("id"):
                attributes.setdefault(result["id"], {})[result["from_name"]] = answers[0]
        elif result.get("type") == "hypertextlabels":
            raise TempbootError("these labels are on HTML. Export a project that labels plain text.")
    return [
        span | attributes.get(result.get("id", ""), {})
        for result in results
        for span in _regions([result.get("value")])
    ]


def _regions(items: list[Any]) -> Iterator[SpanRecord]:
    """Label Studio's stretches of text, each of which may have several labels."""
    for item in items:
        if isinstance(item, dict) and "start" in item and isinstance(item.get("labels"), list):
            place = {name: item[name] for name in ("start", "end", "text") if item.get(name) is not None}
            yield from (place | {"label": label} for label in item["labels"])


def _doccano_span(item: Any) -> SpanRecord | None:
    """A span as doccano or spaCy writes it. Anything else is a label of the whole document."""
    if isinstance(item, list) and len(item) == 3:
        return dict(zip(("start", "end", "label"), item))
    if not isinstance(item, dict) or not ({"start", "start_offset"} & set(item) and "label" in item):
        return None
    if isinstance(item["label"], int):
        raise TempbootError("the labels are numbers. Export from doccano again, with text labels.")
    start, end = (item.get(f"{edge}_offset", item.get(edge)) for edge in ("start", "end"))
    return {"start": start, "end": end, "label": item["label"]}
