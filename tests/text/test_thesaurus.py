import re
from math import log

import pytest
from scipy import sparse

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.text.annotation import Annotation
from spacy_tempboot.text.pieces import Pieces
from spacy_tempboot.text.thesaurus import build_thesaurus, count_contexts, read_lin, similarity_class

WORDS = ["week", "month", "dog"]
CONTEXTS = ["last", "ago", "the", "barks"]


def annotated(text):
    tokens = [(*m.span(), m[0], "NOUN" if m[0] in WORDS else "X") for m in re.finditer(r"\w+", text)]
    return Pieces(text, Annotation(("lemma", "pos"), tokens, [], []))


def test_similarity_is_lins_measure():
    counts = sparse.csr_array([[2, 2, 0], [2, 0, 0], [0, 0, 4]])
    week_first, week_second, month_first = log(2 * 10 / (4 * 4)), log(2 * 10 / (4 * 2)), log(2 * 10 / (2 * 4))
    expected = pytest.approx((week_first + month_first) / (week_first + week_second + month_first), abs=1e-4)
    assert build_thesaurus(counts, WORDS, 5) == {"week": {"month": expected}, "month": {"week": expected}}


def test_the_counts_of_parts_add_up_to_those_of_the_whole():
    texts = list(map(annotated, ["last week", "last month", "week ago", "month ago", "the dog barks", "no"]))
    whole = count_contexts(texts, WORDS, CONTEXTS)
    parts = sum(count_contexts([text], WORDS, CONTEXTS) for text in texts)
    assert whole.sum() == 6
    assert (whole != parts).nnz == 0
    assert build_thesaurus(whole, WORDS, 5) == {"week": {"month": 1.0}, "month": {"week": 1.0}}


def test_lins_files_are_merged_and_cut_to_the_corpus_words(tmp_path):
    (tmp_path / "simN.lsp").write_text(
        '(week (desc 812.5) (sims\n\tmonth\t0.4\n\t"fiscal year"\t0.2\n\tday\t0.3\n))\n'
        '("dog days" (desc 3.25e+06) (sims\n\theat\t0.1\n))\n'
    )
    (tmp_path / "simV.lsp").write_text("(Week (desc 1.0) (sims\n\tday\t0.5\n))\n")
    thesaurus = read_lin(tmp_path, {"week"}, 3)
    assert thesaurus == {"week": {"day": 0.5, "month": 0.4, "fiscal year": 0.2}}
    assert similarity_class("week", thesaurus, 3, 0.8) == ["week", "day", "month"]
    assert similarity_class("week", thesaurus, 1, 0.0) == ["week", "day"]
    assert similarity_class("dog", thesaurus, 3, 0.8) == ["dog"]


def test_a_wrong_folder_or_file_is_named(tmp_path):
    with pytest.raises(TempbootError, match="no thesaurus files"):
        read_lin(tmp_path, {"week"}, 3)
    (tmp_path / "simN.lsp").write_text("(week (desc 1.0) (sims\n\tmonth\n))\n")
    with pytest.raises(TempbootError, match=r"simN\.lsp, line 2"):
        read_lin(tmp_path, {"week"}, 3)
