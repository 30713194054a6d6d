import pytest

from spacy_tempboot.files import documents
from spacy_tempboot.files.documents import Document
from spacy_tempboot.pipeline import tagging
from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.pipeline.tagging import tag_text
from spacy_tempboot.runs.tagging import ModelSpec, Tagging

STORY = "".join(
    f"On March {day}, {1900 + day} the army {'marched and ' * (day % 5)}won and the next day it left "
    for day in range(1, 29)
)


@pytest.fixture(scope="module")
def nlp():
    return load_pipeline(None)


def values(spans):
    return [(span["start"], span["end"], span["text"], span.get("value")) for span in spans]


@pytest.mark.parametrize("limit", [2000, 2011, 2023, 2037])
def test_parts_give_the_spans_and_values_of_the_whole(nlp, monkeypatch, limit):
    text = STORY * 5
    whole = tag_text(nlp, text, "2024-03-15")
    assert len(whole) == 5 * 56 and whole[1]["value"] == "1901-03-02"
    monkeypatch.setattr(nlp, "max_length", limit)
    monkeypatch.setattr(ModelSpec, "load", lambda spec: tagging.model_of(nlp))
    monkeypatch.setattr(documents, "BATCH_WORDS", 500)
    assert values(tag_text(nlp, text, "2024-03-15")) == values(whole)
    given = [Document(1, "", None), Document(2, text, "2024-03-15"), Document(3, "today", "2024-03-15")]
    tagged = list(Tagging(ModelSpec.of(None))(given))
    assert [values(document.spans) for document in tagged] == [
        [],
        values(whole),
        [(0, 5, "today", "2024-03-15")],
    ]


@pytest.mark.parametrize("filler", ["!?(", " ", "7"])
def test_a_megabyte_run(nlp, filler):
    run = filler * (1_050_000 // len(filler))
    spans = tag_text(nlp, f"{run} Due on 3 May 2021.")
    assert values(spans) == [(len(run) + 8, len(run) + 18, "3 May 2021", "2021-05-03")]


def test_an_expression_wraps_over_a_line_but_not_a_blank_one(nlp):
    assert [span["text"] for span in tag_text(nlp, "by 3 MAY\r\n2021, or next\r\n\r\nweek")][
        0
    ] == "3 MAY\r\n2021"
    assert not [span for span in tag_text(nlp, "on 3 May\r\n \r\n2021") if "\n" in span["text"]]
