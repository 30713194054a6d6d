import gzip
import json

import pytest
import spacy
from spacy.tokens import DocBin, Span

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files import sources
from spacy_tempboot.files.dates import parse_dct
from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.readers import ReadOptions, read_corpus, read_documents, read_labelled

EXPECTED = [Document("a", 'Friday, at the "café"', "2024-03-15"), Document("b", "in May")]
RECORDS = [{"id": "a", "dct": "2024-03-15", "text": EXPECTED[0].text}, {"id": "b", "text": "in May"}]
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]
QUOTED = '"Friday, at the ""café"""'


@pytest.mark.parametrize(
    "name, content",
    [
        ("x.jsonl", "\n".join(LINES)),
        ("x.JSONL", f"\ufeff{LINES[0]} \r\n\r\n\ufeff{LINES[1]}\r\n"),
        ("x.jsonl.gz", gzip.compress("\n".join(LINES).encode())),
        ("x.json", json.dumps(RECORDS, indent=2)),
        ("x.json", json.dumps(RECORDS)),
        ("export", "\n".join(LINES)),
        ("x.csv", f"id,dct,text\na,2024-03-15,{QUOTED}\nb,,in May\n"),
        (
            "x.csv",
            f"\ufeffsep=;\r\nExport;\r\n\r\n ID;Date\xa0;Text\r\na ;15.03.2024;{QUOTED}\r\n;;\r\nb;;in May",
        ),
        ("x.csv", f"text, id, dct\r{QUOTED}, a, 15 March 2024\rtext, id, dct\rin May, b\r"),
        ("x.tsv", 'id\tdct\ttext\na\t2024/03/15\tFriday, at the "café"\nb\tN/A\tin May\n'),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith(("x.", "export")) else "",
)
def test_files_as_people_save_them(read, name, content):
    assert read(name, content) == EXPECTED


def test_named_columns(read):
    content = "ref,sent,body,text\n7,03/04/2021,Hello,x\n"
    options = {"text_column": "Body", "id_column": "ref", "date_column": "sent", "date_order": "DMY"}
    assert read("x.csv", content, **options) == [Document("7", "Hello", "2021-04-03")]


def test_a_short_year_needs_the_order(read):
    content = "date,text\n3/4/24 9:30,a\n1-Feb-99,b\n"
    with pytest.raises(TempbootError, match="line 2: .*--date-order.*--date-column none"):
        read("x.csv", content)
    assert [d.dct for d in read("x.csv", content, date_order="DMY")] == ["2024-04-03T09:30:00", "1999-02-01"]


def test_text_is_kept_as_given(read):
    assert read("x.txt", "\ufeffone\r\n two\r\n")[0].text == "one\r\n two\r\n"
    assert read("x.csv", 'id,text\r\n1," one\r\ntwo"\r\n')[0].text == " one\r\ntwo"
    assert read("x.csv", "text\nFriday, at noon\n")[0].text == "Friday, at noon"
    assert read("x.jsonl", r'{"id": 7, "text": "a\ud83d b"}') == [Document(7, "a\ud83d b")]
    assert [d.text for d in read("x.tsv", 'id\ttext\n1\t"So\n2\t"No" he said\n')] == ['"So', '"No" he said']
    assert read("x.txt", "a\r\n\r\nb\n", format="lines") == [
        Document("x.txt:1", "a"),
        Document("x.txt:3", "b"),
    ]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("name, content", [("x.txt", "one\ncafé"), ("x.csv", "id,text\n1,café")])
def test_other_encodings_need_the_option(read, name, content, encoding):
    with pytest.raises(TempbootError, match=rf"{name}, line \d: .*--encoding"):
        read(name, content.encode(encoding))
    assert read(name, content.encode(encoding), encoding=encoding)[0].text.endswith("café")


@pytest.mark.parametrize(
    "name, top, bad, good, message",
    [
        ("x.jsonl", b'{"text": "a"}', bad, b'{"text": "z"}', message)
        for bad, message in [
            (b'{"text": "b', "not JSON"),
            (b'{"text": null}', "not a string"),
            (b'{"body": "b"}', "--text-column"),
            (b'"b"', "JSON object"),
            (b'{"text": "\xe9"}', "--encoding"),
            (b'{"text": "b", "dct": "03/04/2021"}', "--date-order"),
            (b'{"text": "b", "spans": [{"start": 0, "end": 5}]}', "outside"),
            (b'{"text": "ab", "spans": [{"start": 0, "end": 1, "text": "b"}]}', "covers 'a'"),
            (b'{"text": "b", "roles": {"victim": [3]}}', "filler"),
            (b'{"text": ' + b"[" * 100_000, "nested"),
        ]
    ]
    + [
        ("x.csv", b"id,text", bad, b"1,a\n2,z", message)
        for bad, message in [(b'0,"open', "quote"), (b"0,b,c", "3 cells"), (b"0", "ends before")]
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_record_stops_the_run_or_is_reported(read, name, top, bad, good, message):
    content = b"\n".join([top, bad, good])
    with pytest.raises(TempbootError, match=f"{name}, line 2: .*{message}"):
        read(name, content)
    errors = []
    assert [document.text for document in read(name, content, on_bad_record=errors.append)] == ["a", "z"]
    assert len(errors) == 1


@pytest.mark.parametrize(
    "name, content, message",
    [
        ("x.txt", " \n", "holds no documents"),
        ("x.csv", "id,text\n", "holds no documents"),
        ("x.csv", "Title\nid,body\n1,a\n", 'line 2: there is no "text" among "id", "body"'),
        ("x.csv", "text,Text\na,b\n", "2 columns"),
        ("x.txt.gz", gzip.compress(b"some text " * 99)[:-9], "truncated"),
        ("x.json", '[{"text": "a"},', "truncated"),
        ("x.spacy", "text", "not a DocBin"),
        ("x.tml", "\n<TimeML>\n<TEXT>a & b</TEXT></TimeML>", "line 3: this is not well-formed"),
        ("x.xml", "<page/>", "no <TimeML>"),
        ("x.sgml", "a\n<stime>3</stime> <stime>4", "line 2: <stime> is not closed"),
        ("x.doc", "PK", "Save it as text"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file(read, name, content, message):
    with pytest.raises(TempbootError, match=f"{name}.*{message}"):
        read(name, content)


@pytest.mark.parametrize("name", ["x.txt", "x.jsonl"])
def test_the_size_limit(read, monkeypatch, name):
    monkeypatch.setattr(sources, "MAX_DOCUMENT_CHARS", 1000)
    with pytest.raises(TempbootError, match="up to 1,000 characters"):
        read(name, json.dumps({"text": "a" * 1000}))


def test_a_folder_is_read_in_order_and_past_a_bad_file(save, tmp_path):
    for name, content in {
        "b.txt": "2",
        "a/z.txt": "1",
        "c.png": b"\x89P",
        ".x": b"\xff",
        "d.csv": "text\n3",
    }.items():
        save(name, content)
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    errors = []
    documents = read_documents(tmp_path, ReadOptions(on_bad_record=errors.append))
    assert [(d.id, d.text) for d in documents] == [("a/z.txt", "1"), ("b.txt", "2"), ("d.csv:2", "3")]
    assert ["c.png" in str(error) for error in errors] == [True]


def test_carrying_on_says_when_the_rest_of_a_file_is_lost(read):
    errors = []
    content = '[{"text": "a"},\n{"text": oops},\n{"text": "z"}]'
    assert [document.text for document in read("x.json", content, on_bad_record=errors.append)] == ["a"]
    (error,) = errors
    assert "x.json, line 2" in str(error) and "rest of the file" in str(error)


def test_a_corpus_has_no_labels_and_no_dates(save):
    path = save("x.jsonl", '{"id": 1, "text": "May", "dct": "soon", "spans": [{"start": 0, "end": 3}]}')
    assert list(read_corpus([path])) == [Document(1, "May")]
    with pytest.raises(TempbootError, match="no such file"):
        read_corpus([path, path.with_name("missing")])


def test_inline_tags(save):
    marked = "<0.1.jo@x.edu> <jo>\r\n<p>At <stime> 3 pm</stime>, <TIMEX3 value='P1D'>a day</TIMEX3></p>"
    (document,) = read_labelled(save("x.txt", marked))
    assert document.text == "<0.1.jo@x.edu> <jo>\r\nAt  3 pm, a day"
    assert document.spans == [
        {"start": 25, "end": 29, "label": "stime"},
        {"start": 31, "end": 36, "label": "TIMEX", "value": "P1D"},
    ]
    with pytest.raises(TempbootError, match="holds no labels"):
        read_labelled(save("y.txt", "Nothing here."))


def test_timeml(read):
    content = """<?xml version="1.0" ?>
<TimeML><DOCID>d1</DOCID>
<DCT><TIMEX3 tid="t0" value="1999-02-16T12:55" functionInDocument="CREATION_TIME">16 Feb</TIMEX3></DCT>
<TITLE>Not text</TITLE>
<TEXT>A &amp; B <EVENT>met</EVENT> <TIMEX3 type="DATE" value="1999">this year</TIMEX3>.</TEXT>
<TLINK lid="l1"/></TimeML>"""
    span = {"start": 10, "end": 19, "label": "TIMEX", "type": "DATE", "value": "1999"}
    assert read("x.tml", content) == [Document("d1", "A & B met this year.", "1999-02-16T12:55", [span])]


def test_docbin_with_entities_or_from_our_pipeline(read):
    nlp = spacy.blank("en")
    labelled = nlp("See Ann")
    labelled.ents = [Span(labelled, 1, 2, "speaker")]
    nlp.add_pipe("temporal_hard_rules")
    nlp.add_pipe("temporal_normalizer")
    first, second = read(
        "x.spacy", DocBin(docs=[labelled, nlp("expiry:2026-04-19")], store_user_data=True).to_bytes()
    )
    assert first == Document("x.spacy:1", "See Ann", spans=[{"start": 4, "end": 7, "label": "speaker"}])
    (span,) = second.spans
    assert (span["start"], span["end"], span["label"], span["value"]) == (7, 17, "TIMEX", "2026-04-19")


def test_docbin_with_scores_beside_its_spans(read):
    doc = spacy.blank("en")("See Ann")
    doc.spans["sc"] = [Span(doc, 1, 2, "speaker")]
    doc.spans["sc"].attrs["scores"] = [0.75]
    assert read("x.spacy", DocBin(docs=[doc]).to_bytes())[0].spans[0]["score"] == 0.75


@pytest.mark.parametrize(
    "given, expected",
    [
        ("2024-03-04", "2024-03-04"),
        (20240304, "2024-03-04"),
        ("2024/3/4", "2024-03-04"),
        ("3/15/2024 2:30 PM", "2024-03-15T14:30:00"),
        ("04/04/2024", "2024-04-04"),
        ("Mon, 4 Mar 2024 09:05:00 +0100", "2024-03-04T09:05:00+01:00"),
        ("2024-03-04T09:05:00Z", "2024-03-04T09:05:00Z"),
        (" ", None),
    ],
)
def test_document_dates(given, expected):
    assert parse_dct(given) == expected


@pytest.mark.parametrize("given", ["March 2024", "2024", "45366", "171050", "2023-02-29", "Friday", {}])
def test_a_document_date_is_never_guessed(given):
    with pytest.raises(TempbootError, match="not a full date"):
        parse_dct(given)


@pytest.mark.parametrize(
    "given, lang, expected",
    [
        ("Freitag, 15. März 2024 09:30", "de", "2024-03-15T09:30:00"),
        ("03.04.2021", "de", "2021-04-03"),
        ("15 March 2024", "de", "2024-03-15"),
        ("mar, 12 de mar. de 2024", "es", "2024-03-12"),
        ("mar 02/04/2024", "es", "2024-04-02"),
        ("5 марта 2024 г.", "ru", "2024-03-05"),
        ("２０２４年３月５日(火)", "ja", "2024-03-05"),
        ("Fri Mar 15 2024 09:30:00 GMT+0100 (CET)", "en", "2024-03-15T09:30:00+01:00"),
    ],
)
def test_document_dates_follow_the_language(given, lang, expected):
    assert parse_dct(given, lang=lang) == expected


def test_a_date_in_another_style_than_the_languages_needs_the_order():
    with pytest.raises(TempbootError, match="--date-order"):
        parse_dct("03/04/2021", lang="de")


@pytest.mark.parametrize(
    "content, texts",
    [
        (
            'id\ttext\n1\t"So it began\n2\tand so on\n\n3\tthe end"\n',
            ['"So it began', "and so on", 'the end"'],
        ),
        ('text\tid\n"So\t1\nthe end"\t2\n', ['"So', 'the end"']),
        ('id\ttext\tnote\n1\t"So\t5"\n2\t"On\n3\tend"\n', ['"So', '"On', 'end"']),
        ('id\ttext\n1\t"Two\nlines"\n2\t"An\n\tindent"\n', ["Two\nlines", "An\n\tindent"]),
        ('id\ttext\tnote\n1\t"Two\nlines"\tx\n2\t"A\ttab"\tx\n', ["Two\nlines", "A\ttab"]),
    ],
)
def test_a_quote_in_tsv_swallows_no_rows(read, content, texts):
    assert [document.text for document in read("x.tsv", content)] == texts


def test_tsv_of_one_column_cannot_show_whether_it_is_quoted(read):
    content = 'text\n"So\nthe end"\n'
    with pytest.raises(TempbootError, match="line 2: .*--format csv"):
        read("x.tsv", content)
    assert [document.text for document in read("x.tsv", content, format="csv")] == ["So\nthe end"]


def test_anchors_from_records_and_columns(read):
    (record,) = read("x.jsonl", '{"text": "a", "anchors": {"Surgery": "5 March 2021", "birth": null}}')
    assert record.anchors == {"Surgery": "2021-03-05"}
    content = "text,anchors.surgery,Out\na,2021-03-05,15.03.2021\nb,,\n"
    first, second = read("x.csv", content, anchor_columns=(("discharge", "out"),))
    assert (first.anchors, second.anchors) == ({"surgery": "2021-03-05", "discharge": "2021-03-15"}, {})
    with pytest.raises(TempbootError, match='line 1: .*"left".*--anchor-column'):
        read("x.csv", content, anchor_columns=(("discharge", "left"),))
    with pytest.raises(TempbootError, match='line 1: the anchor "surgery": "soon" is not a full date'):
        read("x.jsonl", '{"text": "a", "anchors": {"surgery": "soon"}}')


@pytest.mark.parametrize("encoding, text", [("ISO-8859-1", "año"), ("Shift_JIS", "昨日"), ("UTF-16", "año")])
def test_xml_is_read_in_its_declared_encoding(read, encoding, text):
    content = f'<?xml version="1.0" encoding="{encoding}"?>\n<TimeML><TEXT>{text}</TEXT></TimeML>'
    assert read("x.tml", content.encode(encoding))[0].text == text


@pytest.mark.parametrize(
    "name, prologue, options",
    [
        ("x.key.xml", '<?xml version="1.0"?>\n<!DOCTYPE DOC SYSTEM "timex2.dtd">\n', {}),
        ("x.xml", "", {"format": "inline"}),
        ("x.sgm", "", {}),
    ],
)
def test_timex2_files_as_wikiwars_has_them(read, name, prologue, options):
    content = """<DOC>
<DOCID> 30_Siege </DOCID>
<DOCTYPE SOURCE="wikipedia"> HISTORICAL ARTICLE </DOCTYPE>
<DATETIME> <TIMEX2 val="2009-12-19T17:00:00">19 Dec</TIMEX2> </DATETIME>
<TEXT>A &amp; B&nbsp;& C met <TIMEX2 val="1870" mod="END" anchor_val="">late in 1870</TIMEX2>.</TEXT>
</DOC>
"""
    span = {"start": 14, "end": 26, "label": "TIMEX", "value": "1870", "mod": "END"}
    expected = Document("30_Siege", "A & B\xa0& C met late in 1870.", "2009-12-19T17:00:00", [span])
    assert read(name, prologue + content * 2, **options) == [expected] * 2
    with pytest.raises(TempbootError, match="truncated"):
        read(name, prologue + content[:-30], **options)
