"""The samples are made up, in the layouts that each tool documents."""

import csv
import io
import json

import pytest

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.readers import ReadOptions, read_corpus, read_labelled

TEXT = "🎉🎉 Ann left\r\nlast May, alone"
SPAN = {"start": 13, "end": 21, "label": "DATE"}


def region(start, end, text="last May"):
    return {"start": start, "end": end, "text": text, "labels": ["DATE"]}


def annotation(*regions, **fields):
    return {"result": [{"id": "r1", "type": "labels", "value": value} for value in regions], **fields}


@pytest.mark.parametrize(
    "record",
    [
        {"text": TEXT, "label": [[15, 23, "DATE"]], "Comments": []},
        {"data": TEXT, "label": [[13, 21, "DATE"]]},
        {"text": TEXT, "labels": [[12, 20, "DATE"]]},
        {"text": TEXT, "entities": [{"id": 4, "label": "DATE", "start_offset": 15, "end_offset": 23}]},
        {"text": TEXT, "cats": ["news"], "entities": [[15, 23, "DATE"]]},
        {"text": TEXT, "ents": [SPAN]},
        {"text": TEXT, "spans": [SPAN | {"token_start": 5, "token_end": 6}], "answer": "accept"},
        {"data": {"text": TEXT}, "annotations": [annotation(region(13, 21))], "predictions": [annotation()]},
        {"data": {"body": TEXT}, "completions": [annotation(region(15, 23))]},
        {"data": {"text": TEXT}, "annotations": [annotation(region(11, 21, "\\nlast May"))]},
        {
            "data": {"text": TEXT},
            "annotations": [annotation(region(13, 21), ground_truth=True), annotation()],
        },
        {"data": {"text": TEXT}, "annotations": [annotation(region(13, 21)), annotation(was_cancelled=True)]},
        {"task": {"id": 7, "data": {"text": TEXT}}, **annotation(region(13, 21))},
        {"text": TEXT, "when": [region(13, 21)], "annotation_id": 1},
    ],
)
def test_each_tools_labels_land_on_the_same_words(save, record):
    path = save("export.json", json.dumps([{"id": 7, **record}]))
    assert read_labelled(path) == [Document(7, TEXT, spans=[SPAN])]
    assert list(read_corpus([path])) == [Document(7, TEXT)]


def test_label_studios_csv(save):
    table = io.StringIO()
    csv.writer(table).writerows([("annotation_id", "label", "text"), (1, json.dumps([region(13, 21)]), TEXT)])
    assert read_labelled(save("export.csv", table.getvalue()))[0].spans == [SPAN]


def test_label_studios_attributes_of_a_region(read):
    labelled = annotation(region(13, 21))
    value = {"start": 13, "end": 21, "text": ["2023-05"]}
    labelled["result"].append({"id": "r1", "type": "textarea", "from_name": "value", "value": value})
    (document,) = read("export.json", json.dumps([{"data": {"text": TEXT}, "annotations": [labelled]}]))
    assert document.spans == [SPAN | {"value": "2023-05"}]


def test_an_unfinished_record_is_not_taken_to_have_no_spans(read):
    records = [
        {"text": "a", "spans": [{"start": 0, "end": 1}], "answer": "reject"},
        {"text": "b", "answer": "ignore"},
        {"data": {"text": "c"}, "annotations": []},
        {"text": "d", "answer": "accept"},
    ]
    left_out = []
    documents = read("x.json", json.dumps(records), on_unannotated=lambda: left_out.append(1))
    assert ([document.text for document in documents], len(left_out)) == (["d"], 3)
    assert len(read("x.json", json.dumps(records), labels=False)) == 4


@pytest.mark.parametrize(
    "record, message",
    [
        ({"text": "May", "label": [[0, 9, "DATE"]]}, "outside"),
        ({"text": "May", "annotations": [{"label": 2, "start_offset": 0, "end_offset": 3}]}, "numbers"),
        (
            {"text": "May", "spans": [{"start": 0, "end": 3}], "answer": "accept", "_view_id": "ner"},
            "yes or no",
        ),
        ({"data": {"text": "May I"}, "annotations": [annotation(region(0, 3, "June"))]}, "says 'June'"),
        ({"data": {"text": "May"}, "annotations": [{}]}, "not as their tool"),
    ],
)
def test_bad_exports(read, record, message):
    with pytest.raises(TempbootError, match=f"x.jsonl, line 1: .*{message}"):
        read("x.jsonl", json.dumps(record))


@pytest.mark.parametrize("given, mark, start", [("", "", 7), ("a.ann", "", 7), ("a.txt", "\ufeff", 8)])
def test_brat(save, tmp_path, given, mark, start):
    save("a.txt", f"{mark}Ann on 3\nMay\n")
    save("annotation.conf", "[entities]\nTIMEX3\n")
    lines = [
        f"T2\tTIMEX3 {start} {start + 1};{start + 2} {start + 5}\t3 May",
        f"T1\tPerson {start - 7} {start - 4}\tAnn",
        "A1\tvalue T2 XXXX-05-03",
        "R1\tAt Arg1:T1 Arg2:T2",
        "#1\tAnnotatorNotes T1\tsure?",
    ]
    save("a.ann", "\r\n".join(lines))
    spans = [
        {"start": 0, "end": 3, "label": "Person"},
        {"start": 7, "end": 12, "label": "TIMEX", "value": "XXXX-05-03"},
    ]
    assert read_labelled(tmp_path / given) == [Document("a.txt", "Ann on 3\nMay\n", spans=spans)]
    assert read_labelled(tmp_path / given, ReadOptions(time_labels=("TIMEX",)))[0].spans == spans[1:]


@pytest.mark.parametrize(
    "labels, message", [("T1\tDATE 0 3\tMay", "a.ann: .*Has a.txt changed"), ("\nMay 0 3", "a.ann, line 2")]
)
def test_bad_brat_files(save, labels, message):
    save("a.ann", labels)
    with pytest.raises(TempbootError, match=message):
        read_labelled(save("a.txt", "In May"))


def test_doccano_counts_utf16_where_words_give_no_sign(read):
    (document,) = read("x.jsonl", json.dumps({"text": "🎉我明天去。", "label": [[3, 5, "DATE"]]}))
    assert document.spans == [{"start": 2, "end": 4, "label": "DATE"}]
