import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_tempboot.text.pieces import Pieces, split_phrase


@pytest.mark.parametrize(
    "text, expected",
    [
        ("expiry:2026-04-19", ["expiry", ":", "2026-04-19"]),
        ("10:30pm–11pm", ["10:30", "pm", "–", "11", "pm"]),
        ("$1,200.50 on May 5,1990", ["$", "1,200.50", "on", "May", "5", ",", "1990"]),
        ("2,5 días", ["2,5", "días"]),
        ("see http://x.org/2014/05", ["see", "http", "://x.org/2014/05"]),
        ("पिछले हफ़्ते", ["पिछले", "हफ़्ते"]),
        ("3/14/2021,250.00,paid", ["3/14/2021", ",", "250.00", ",", "paid"]),
        ("2021,250 10:30,100 12,345,678", ["2021", ",", "250", "10:30", ",", "100", "12,345,678"]),
        ("1.234,567 00:00:00,000", ["1.234,567", "00:00:00,000"]),
        ("在１０：３０，iPhone去年", ["在", "１０：３０", "，", "iPhone", "去", "年"]),
        ("วันนี้3月の", ["วั", "น", "นี้", "3", "月", "の"]),
        ("\ufefflast\u00a0week", ["last", "week"]),
    ],
)
def test_pieces_of_a_phrase(text, expected):
    assert [piece.text for piece in split_phrase(text)] == expected


def test_forms_ignore_case_digits_typography_and_composition():
    assert Pieces("DI\u0301A’s 12–2014").forms()[1:-1] == ["día", "'", "s", "00", "-", "0000"]


@pytest.mark.parametrize(
    "one, other",
    [
        ("İki", "iki"),
        ("MAYIS", "Mayıs"),
        ("DREISSIG", "dreißig"),
        ("ﬁfteen", "fifteen"),
        ("Sep\xadtem\xadber", "September"),
        ("\u200eMay\u200f 3", "May 3"),
    ],
)
def test_forms_ignore_ligatures_invisible_marks_and_irregular_capitals(one, other):
    assert Pieces(one).forms() == Pieces(other).forms()


def test_other_scripts_digits_and_full_width_forms_are_plain():
    assert [piece.lower for piece in split_phrase("２０２４／３／５（Ａ）。١٥ ๒๕")] == [
        "2024/3/5",
        "(",
        "a",
        ")",
        ".",
        "15",
        "25",
    ]
    assert "numeric-date" in split_phrase("２０２４／３／５")[0].shapes


def test_a_span_may_end_at_a_character_of_a_script_without_spaces():
    assert Pieces("在2024年").can_span(2, 3)
    assert not Pieces("B2024x").can_span(2, 3)


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\r\r", "\n \t\n"])
def test_a_blank_line_is_a_break_and_a_wrapped_line_is_not(gap):
    assert ["break" in piece.shapes for piece in Pieces(f"a{gap}b").all()] == [1, 0, 1, 0, 1]
    assert ["break" in piece.shapes for piece in Pieces("a\r\nb").all()] == [1, 0, 0, 1]


@given(st.text() | st.text("a1 \n\r.-:,/é\xad\u200b\u200e\ufeff"))
def test_offsets_give_back_each_piece_and_only_space_is_left_out(text):
    pieces = Pieces(text)
    words = [(index, piece) for index, piece in enumerate(pieces.all()) if piece.text]
    for index, piece in words:
        assert pieces.surface(index, index + 1) == piece.text
        assert pieces.covering(*pieces.characters(index, index + 1)) == (index, index + 1)
        assert pieces.can_span(index, index + 1) or piece.text[0].isalnum() or piece.text[-1].isalnum()
    assert not any(pieces.can_span(i, i + 1) for i, piece in enumerate(pieces.all()) if not piece.text)
    visible = lambda text: [c for c in text if not c.isspace() and c not in "\u200b\u200e\u200f\ufeff"]  # noqa: E731
    assert visible("".join(piece.text for _, piece in words)) == visible(text)
