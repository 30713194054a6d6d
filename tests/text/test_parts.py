import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_tempboot.pipeline.make_doc import MAX_TOKEN_CHARS, bounded_vocabulary, make_doc
from spacy_tempboot.text.parts import part_bounds

NLP = spacy.blank("en")
TEXTS = st.lists(
    st.sampled_from(["!" * 150, "?" * 13, "May", "9" * 120, " ", "  ", "\n", "\r\n", ". ", "\xa0", "_"])
).map("".join)


@given(TEXTS, st.integers(2, 300))
def test_parts_cover_the_text(text, limit):
    cut = [text[start:end] for start, end in part_bounds(text, limit)]
    assert "".join(cut) == text and max(map(len, cut)) <= limit


def test_a_cut_prefers_a_blank_line():
    assert list(part_bounds("one two three\n\nfour\nfive six", 22)) == [(0, 15), (15, 28)]


@given(TEXTS)
def test_long_runs_are_chopped_and_the_text_stays(text):
    doc = make_doc(NLP, text)
    assert doc.text == text
    assert all(len(token) <= MAX_TOKEN_CHARS for token in doc if not token.is_space)


def test_a_large_vocabulary_stops_growing(monkeypatch):
    nlp = spacy.blank("en")
    monkeypatch.setattr("spacy_tempboot.pipeline.make_doc._MAX_LEXEMES", len(nlp.vocab) - 1)
    with bounded_vocabulary(nlp):
        assert len(make_doc(nlp, "quite unheard words")) == 3
    assert "unheard" not in nlp.vocab and "unheard" not in nlp.vocab.strings
