"""The samples are made up, in the layouts of the real corpora."""

import json

import pytest

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.corpora.readers import read_public
from spacy_tempboot.files.corpora.splits import split_corpus
from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.readers import ReadOptions, read_documents


@pytest.fixture
def convert(save, tmp_path):
    def convert(corpus, files):
        for name, content in files.items():
            save(name, content)
        return read_public(corpus, tmp_path, ReadOptions())

    return convert


def timex(start, end, **attributes):
    return {"start": start, "end": end, "label": "TIMEX", **attributes}


def test_timeml(convert):
    content = '<TimeML><DOCID>x</DOCID><TEXT>\n\nBy <TIMEX3 value="1999">1999</TIMEX3>.\n</TEXT></TimeML>'
    files = {"AQ/AP1.0198.tml": content, "AQ/._AP1.0198.tml": b"\xff", "README.txt": "Read me"}
    assert convert("timeml", files) == [Document("AP1.0198", "By 1999.", spans=[timex(3, 7, value="1999")])]


def test_seminars(convert):
    files = {"tagged/7.txt": "<paragraph>At <stime>3</stime></paragraph>\n", "untagged/7.txt": "At 3\n"}
    spans = [{"start": 3, "end": 4, "label": "stime"}]
    assert convert("seminars", files) == [Document("seminar-7", "At 3\n", spans=spans)]


def test_e3c(convert):
    content = """<xmi:XMI xmlns:xmi="urn:xmi" xmlns:cas="urn:cas" xmlns:custom="urn:custom">
<custom:TIMEX3 begin="3" end="9" timex3Class="DURATION" value="P2D"/>
<custom:TIMEX3 begin="10" end="17" timex3Class="PREPOSTEXP" value="no_value"/>
<custom:METADATA docTime="2014-03-18"/><cas:Sofa sofaString="😀 2 days post-op&#13;&#10;"/></xmi:XMI>"""
    spans, ignore = [timex(2, 8, type="DURATION", value="P2D")], [timex(9, 16, type="PREPOSTEXP")]
    expected = Document("EN1", "😀 2 days post-op\r\n", "2014-03-18", spans, ignore)
    assert convert("e3c", {"layer1/EN1.xml": content}) == [expected]


def test_snips(convert):
    weather = json.dumps(
        {"GetWeather": [{"data": [{"text": "Rain"}, {"text": " at six", "entity": "timeRange"}]}]}
    )
    files = dict.fromkeys(
        ["train_GetWeather.json", "train_GetWeather_full.json", "validate_GetWeather.json"], weather
    )
    files["validate_PlayMusic.json"] = json.dumps({"PlayMusic": [{"data": [{"text": "Hits of 1999"}]}]})
    files["Snips_metrics.json"] = "{}"
    assert convert("snips", files) == [
        Document(f"GetWeather-{part}-0", "Rain at six", spans=[timex(5, 11)]) for part in ("train", "test")
    ]


def test_recognizers(convert):
    def result(start, end, kind, *values):
        resolution = {"values": [{"timex": value} for value in values]}
        return {"Start": start, "End": end, "TypeName": f"datetimeV2.{kind}", "Resolution": resolution}

    case = {
        "Input": "today, Friday, 3-5pm",
        "Context": {"ReferenceDateTime": "2016-11-07T00:00:00"},
        "Results": [
            result(0, 4, "date", "2016-11-07"),
            result(7, 12, "date", "XXXX-WXX-5", "XXXX-WXX-5"),
            result(15, 19, "timerange", "(T15,T17,PT2H)"),
        ],
    }
    case["Results"][1]["Typename"] = case["Results"][1].pop("TypeName")
    spans = [timex(0, 5, type="DATE", value="2016-11-07"), timex(7, 13, type="DATE"), timex(15, 20)]
    files = {"DateTimeModel.json": "\ufeff" + json.dumps([case])}
    assert convert("recognizers", files) == [Document("rt-0", case["Input"], "2016-11-07", spans)]


MUC_TEXT = "REBELS (ERP) SHOT THE MAYOR, ANA\nRUIZ, AND TWO COOKS."
MUC_NIST = {
    "dev-muc3-0001-0100": "DEV-MUC3-0001 (NOSC)\n\n   LIMA, 3 JAN 90 (EFE) -- [REPORT]\n[TEXT] "
    "REBELS [ERP] SHOT THE MAYOR, ANA\nRUIZ, AND TWO COOKS.\n\n",
    "key-dev-0001-0100": """; a remark
0.  MESSAGE: ID                     DEV-MUC3-0001 (NOSC)
1.  MESSAGE: TEMPLATE               1
9.  PERP: INDIVIDUAL ID             "REBELS" / "ARMED REBELS"
10. PERP: ORGANIZATION ID           "ERP"
12. PHYS TGT: ID                    -
18. HUM TGT: NAME                   "ANA RUIZ"
19. HUM TGT: DESCRIPTION            "MAYOR": "ANA RUIZ"
                                    ? "COOKS"
20. HUM TGT: TYPE                   CIVILIAN: "COOKS"
""",
}
MUC_JSON = {
    "doc_train.jsons.txt": json.dumps({"docid": "DEV-MUC3-0001", "text": MUC_TEXT}),
    "keys_train.jsons.txt": "%%%\n"
    + json.dumps(
        [
            ["message_id", "DEV-MUC3-0001"],
            ["perp_individual_id", {"strings": ["REBELS", "ARMED REBELS"]}],
            ["phys_tgt_id", None],
            ["hum_tgt_name", {"strings": ["ANA RUIZ"]}],
            ["hum_tgt_description", {"strings_lhs": ["MAYOR"], "strings_rhs": ["ANA RUIZ"]}],
            ["hum_tgt_description", {"strings": ["COOKS"], "optional": True}],
        ]
    ),
}


@pytest.mark.parametrize("files", [MUC_NIST, MUC_JSON])
def test_muc(convert, files):
    roles = {
        "perpetrator": [["REBELS", "ARMED REBELS"]],
        "victim": [["ANA RUIZ", "MAYOR"], ["COOKS"]],
        "target": [],
    }
    assert convert("muc4", files) == [Document("DEV-MUC3-0001", MUC_TEXT, roles=roles)]


@pytest.mark.parametrize(
    "corpus, files, message",
    [
        ("e3c", {"a.xml": "<page/>"}, "a.xml: this is not a file of the e3c"),
        ("muc4", dict([next(iter(MUC_NIST.items()))]), "in no key file"),
        ("timeml", {"a.txt": "text"}, "holds no timeml documents"),
    ],
)
def test_other_files_are_refused(convert, corpus, files, message):
    with pytest.raises(TempbootError, match=message):
        convert(corpus, files)


@pytest.mark.parametrize("corpus", ["news", "wikiwars", "tweets", "seminars", "muc4"])
def test_the_split_is_that_of_the_benchmarks(shared, corpus):
    splits = {path.stem: list(read_documents(path)) for path in (shared / "data" / corpus).glob("*.jsonl")}
    everything = sorted((document for split in splits.values() for document in split), key=lambda d: d.id)
    made = split_corpus(everything, corpus)
    assert {name: [d.id for d in made[name]] for name in made} == {
        n: [d.id for d in splits[n]] for n in splits
    }
