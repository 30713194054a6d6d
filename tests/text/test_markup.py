"""Marked-up text gives the values of its plain form, with offsets into the text as it was given."""

import random

import pytest

from spacy_tempboot import extract, load_pipeline
from spacy_tempboot.text.pieces import Pieces

DCT = "2024-03-13T09:00"
TEXTS = [
    "We meet [on Friday] at [3pm] for [two hours].",
    "Signed [March 3, 2019] and due [ten days] after delivery.",
    "Design sync: [Tuesdays at 17:30 UTC] (biweekly)",
    "It ran from [3] to [5 May 2021], and again in [1999].",
]
STYLES = [
    "**{}**",
    "*{}*",
    "_{}_",
    "__{}__",
    "`{}`",
    "[{}](https://example.org/a_(b)/2020-01-01)",
    "<b>{}</b>",
]


def fields(records):
    return [{k: v for k, v in record.items() if k not in ("start", "end", "text")} for record in records]


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("marked", TEXTS)
def test_emphasis_and_links_change_no_value(marked, style):
    opening, closing = style.split("{}")
    text = marked.translate({ord("["): opening, ord("]"): closing})
    found = extract(text, dct=DCT)
    assert fields(found) == fields(extract(marked.replace("[", "").replace("]", ""), dct=DCT))
    assert all(text[record["start"] : record["end"]] == record["text"] for record in found)
    assert all(record["text"][0].isalnum() and record["text"][-1].isalnum() for record in found)


def test_a_quotation_may_wrap_inside_a_date():
    (found,) = extract("Hi\n> > It is due on March\n> > 3, 2019, we think.\n")
    assert (found["text"], found["value"]) == ("March\n> > 3, 2019", "2019-03-03")


def test_marks_that_are_no_markup_stay():
    for text in (
        "2*3*4 and 2**10",
        "snake_case_name",
        "a <name> <ann@example.org>",
        "AT&T",
        "<a" + " ''" * 60,
        "> 5 days",
    ):
        assert "".join(Pieces(text).spaced).strip() == text


def test_a_page_is_read_as_a_browser_shows_it():
    page = (
        "<html><style>p { width: 1999px }</style><p data-day='2001-01-01'>Signed\n\nMarch&nbsp;3,&nbsp;2019"
        "</p><!-- 5 May 2020 --></html>"
    )
    (found,) = extract(page)
    assert (found["text"], found["value"]) == ("March&nbsp;3,&nbsp;2019", "2019-03-03")
    assert extract("<p>am 3. M&auml;rz 2019</p>", lang="de")[0]["text"] == "3. M&auml;rz 2019"
    doc = load_pipeline()(page)
    assert [span._.timex_value for span in doc.spans["timex"]] == ["2019-03-03"]


REPLY = (
    "<html><div>On Mon, Jan 8, 2024 at 9:00 AM Ann wrote:</div>"
    "<blockquote><p>Lunch tomorrow?</p></blockquote><p>I can do tomorrow.</p></html>"
)


def test_a_reply_below_a_blockquote_has_its_own_date(tempboot, tmp_path):
    assert [found["value"] for found in extract(REPLY, dct=DCT)[-2:]] == ["2024-01-09", "2024-03-14"]
    (tmp_path / "x.eml").write_text(f"Date: 13 Mar 2024 09:00 +0000\nContent-Type: text/html\n\n{REPLY}")
    out = tempboot("tag", "x.eml").out
    assert out.index('"2024-01-09"') < out.index('"2024-03-14"')


def test_pieces_keep_their_order_and_characters_in_any_markup():
    draw = random.Random(0)
    parts = [*"*_`[]()<>&; \n", "**", "](x)", "\n> ", "<p>", "</b>", "&amp;", "&nbsp;", "May", "3", "<html>"]
    for _ in range(3000):
        text = "".join(draw.choices(parts, k=draw.randrange(14)))
        pieces = Pieces(text)
        assert pieces.ends == sorted(pieces.ends) and pieces.ends[-1] == len(text), text
        for index, piece in enumerate(pieces.all()):
            if piece.text in ("May", "3"):
                start, end = pieces.characters(index, index + 1)
                assert text[start:end].endswith(piece.text[-1]) and pieces.covering(start, end) == (
                    index,
                    index + 1,
                )
