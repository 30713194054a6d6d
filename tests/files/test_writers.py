import csv
import re
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.readers import read_documents
from spacy_tempboot.files.sentences import sentence
from spacy_tempboot.files.writers import write_documents


@st.composite
def documents(draw):
    around = st.text("ab1 \r\n\t<>&\"';,é😀\u2028", max_size=8)
    text, spans = draw(around), []
    for inner in draw(st.lists(st.sampled_from(["May", "3 <pm>", "a\r\nday"]), max_size=3)):
        value = draw(st.sampled_from(["P1D", '"<&']))
        spans.append({"start": len(text), "end": len(text + inner), "label": "TIMEX", "value": value})
        text += inner + draw(around)
    return Document(
        draw(st.sampled_from(["a", "<b>&"])), text, draw(st.sampled_from([None, "2024-03-15"])), spans
    )


@pytest.mark.parametrize(
    "name, examples", [("x.jsonl", 25), ("x.jsonl.gz", 3), ("x.tml", 30), ("x.spacy", 8)]
)
def test_round_trip(tmp_path, name, examples):
    @settings(max_examples=examples)
    @given(st.lists(documents(), min_size=1, max_size=4))
    def check(written):
        write_documents(written, tmp_path / name)
        assert list(read_documents(tmp_path / name)) == written

    check()


@pytest.mark.parametrize(
    "name, stand_in", [("x.jsonl", "\ud83d\0"), ("x.tml", "\ufffd\ufffd"), ("x.spacy", "\ufffd\0")]
)
def test_characters_that_a_format_cannot_hold_keep_their_place(tmp_path, name, stand_in):
    spans = [{"start": 3, "end": 6, "label": "TIMEX"}]
    write_documents([Document("a", "\ud83d\0 May", spans=spans)], tmp_path / name)
    assert list(read_documents(tmp_path / name)) == [Document("a", f"{stand_in} May", spans=spans)]


def test_csv_has_no_formulas(tmp_path):
    span = {"start": 0, "end": 7, "label": "@x", "text": "-3 days", "score": 0.5}
    write_documents([Document("=1+1", "-3 days", spans=[span]), Document(" +2;=3", "")], tmp_path / "x.csv")
    first, second = csv.DictReader((tmp_path / "x.csv").read_text().splitlines())
    assert (first["id"], first["text"], first["label"], first["end"]) == ("'=1+1", "'-3 days", "'@x", "7")
    assert (second["id"], second["text"]) == ("' +2;=3", "")


def test_html_keeps_markup_as_text(tmp_path):
    markup = '"><img src=x>'
    spans = [{"start": 0, "end": 6, "label": markup, "value": markup}]
    write_documents([Document(markup, f"{markup} &amp;", spans=spans)], tmp_path / "x.html")
    tags, texts = [], []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.handle_data = texts.append
    parser.feed((tmp_path / "x.html").read_text().partition("<body>")[2])
    assert tags == ["h2", "p", "mark"]
    assert "".join(texts).strip() == f"{markup}\n{markup} &amp;"


def test_timeml_refuses_other_labels(tmp_path):
    with pytest.raises(TempbootError, match="speaker"):
        write_documents(
            [Document("a", "Ann", spans=[{"start": 0, "end": 3, "label": "speaker"}])], tmp_path / "x.tml"
        )
    assert not list(tmp_path.iterdir())


def test_csv_shows_doubt_and_the_sentence(tmp_path):
    text = "Hello. Dr. Li came\non 3/4 for tea! Bye."
    doubts = {"readings": ["XXXX-03-04", "XXXX-04-03"], "range": ("XXXX-03-04", None), "offset": "-P5D"}
    span = {"start": 22, "end": 25, "label": "TIMEX", "basis": "assumed", **doubts}
    write_documents([Document("a", text, spans=[span])], tmp_path / "x.csv")
    (row,) = csv.DictReader((tmp_path / "x.csv").read_text().splitlines())
    assert [row[name] for name in ("text", "basis", *doubts, "sentence")] == [
        *("3/4", "assumed", "XXXX-03-04|XXXX-04-03", "XXXX-03-04/..", "-P5D"),
        "Dr. Li came on 3/4 for tea!",
    ]


@pytest.mark.parametrize(
    "marked",
    [
        "Es war kalt. [Am 3. Mai kam er.] Dann ging er.",
        "天气很好。[他在Mai到了。]然后走了。",
        "Place: Hall\n[Date: Mai 3]\nTime: noon",
        "A title\n\n[The U.S. office, which had been closed for repairs and paint, opens in\nMai.]\n\nnext",
    ],
)
def test_sentences(marked):
    text = marked.replace("[", "").replace("]", "")
    start = text.index("3. Mai" if "3. Mai" in text else "Mai")
    assert sentence(text, start, text.index("Mai") + 3).split() == re.split(r"[][]", marked)[1].split()


def test_timeml_has_the_required_attributes_and_invents_no_label(tmp_path):
    given = [{}, {"type": "DURATION"}, {"value": "2024-03-15T09:00"}]
    spans = [{"start": n, "end": n + 1, "label": "TIMEX", **fields} for n, fields in enumerate(given)]
    write_documents([Document("a", "abc", spans=spans)], tmp_path / "x.tml")
    written = [
        (tag.get("type"), tag.get("value")) for tag in ElementTree.parse(tmp_path / "x.tml").iter("TIMEX3")
    ]
    assert written == [("DATE", "XXXX-XX-XX"), ("DURATION", "PXD"), ("TIME", "2024-03-15T09:00")]
    assert next(read_documents(tmp_path / "x.tml")).spans == spans


def test_timeml_values_are_in_the_form_of_its_schema(tmp_path):
    values = {
        "PT1.5H": "PT1H30M",
        "P2W3D": "P17D",
        "P1.5Y": "P1Y6M",
        "P2W": "P2W",
        "PXDE": "PXE",
        "2024-03-15TXX:XX": "2024-03-15",
        "P1.5M": "P1.5M",
        "2024-03-15T09:00-05": "2024-03-15T09:00-05",
    }
    spans = [{"start": n, "end": n + 1, "label": "TIMEX", "value": value} for n, value in enumerate(values)]
    write_documents([Document("a", "abcdefgh", spans=spans)], tmp_path / "x.tml")
    tags = list(ElementTree.parse(tmp_path / "x.tml").iter("TIMEX3"))
    assert [tag.get("value") for tag in tags] == list(values.values())
    assert all(tag.keys() == ["tid", "type", "value"] for tag in tags)
