import json
import sys
from datetime import date, datetime

import pytest

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.readers import read_documents


def tagged(run):
    assert run.status == 0, run.err
    records = map(json.loads, run.out.splitlines())
    return [
        (record["id"], [span.get("when", span["value"]) for span in record["spans"]]) for record in records
    ]


def test_every_sheet_with_the_text_column_is_read(tempboot, tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in (["Export"], [], ["ID", " Text", "Date"], [7.0, "Seen yesterday.", date(2024, 3, 15)], []):
        book.active.append(row)
    book.create_sheet("Notes").append(["nothing here"])
    later = book.create_sheet("April")
    for row in (["text", "date"], ["Back in an hour, I will be.", datetime(2024, 4, 2, 9, 30)], [None, "?"]):
        later.append(row)
    book.save(tmp_path / "x.xlsx")
    assert "x.xlsx, sheet April, line 3" in tempboot("tag", "x.xlsx").err
    run = tempboot("tag", "x.xlsx", "--skip-bad")._replace(status=0)
    assert tagged(run)[0] == (7, ["2024-03-14"]) and tagged(run)[1][0] == "x.xlsx:April:2"
    assert '"body" among "ID", "Text", "Date"' in tempboot("tag", "x.xlsx", "--text-column", "body").err


def test_parquet(tempboot, tmp_path):
    pandas = pytest.importorskip("pandas")
    rows = {
        "text": ["Seen yesterday.", None, "Out two days after surgery."],
        "date": pandas.to_datetime(["2024-03-15", None, None]),
        "anchors": [None, None, {"surgery": date(2021, 3, 5)}],
    }
    pandas.DataFrame(rows).to_parquet(tmp_path / "x.parquet")
    assert [values for _, values in tagged(tempboot("tag", "x.parquet"))] == [
        ["2024-03-14"],
        [],
        ["2021-03-07"],
    ]


def test_word_with_its_tables_headers_and_tracked_changes(tmp_path):
    docx = pytest.importorskip("docx")
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Lease"
    paragraph = document.add_paragraph("Due on ")
    space = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    for change in (
        f"<w:del {space}><w:r><w:delText>1 May</w:delText></w:r></w:del>",
        f"<w:ins {space}><w:r><w:t>2 June</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(docx.oxml.parse_xml(change))
    for cell, words in zip(document.add_table(1, 2).rows[0].cells, ("Start", "3 July")):
        cell.text = words
    document.save(tmp_path / "x.docx")
    assert next(read_documents(tmp_path / "x.docx")).text == "Lease\n\nDue on 2 June\n\nStart\t3 July"


def test_a_pdf_needs_text(tempboot, tmp_path):
    for name, words in ("x.pdf", "Signed on 3 March 2019."), ("scan.pdf", ""):
        pdf = pytest.importorskip("fpdf").FPDF()
        pdf.add_page()
        pdf.set_font("helvetica")
        pdf.cell(100, text=words)
        pdf.output(tmp_path / name)
    assert tagged(tempboot("tag", "x.pdf")) == [("x.pdf", ["2019-03-03"])]
    assert "scan.pdf: this PDF has no text" in tempboot("tag", "scan.pdf").err


@pytest.mark.parametrize("suffix", ["xlsx", "parquet", "docx", "pdf"])
def test_a_damaged_file_is_named(read, suffix):
    with pytest.raises(TempbootError, match=f"x.{suffix}: this is no .* file, or it is damaged"):
        read(f"x.{suffix}", b"PK not really")


def test_a_missing_library_names_the_extra(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdf", None)
    with pytest.raises(TempbootError, match=r"\[files\]"):
        read("x.pdf", b"%PDF")


@pytest.mark.parametrize("stamp", ['"1710495000.000200"', "1710495000", "1710495000000"])
def test_a_date_may_be_seconds_since_1970(read, stamp):
    (document,) = read("x.json", f'[{{"text": "Hi", "ts": {stamp}}}]', date_column="ts")
    assert document.dct == "2024-03-15T09:30:00+00:00"
