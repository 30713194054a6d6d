import runpy

from hypothesis import given
from hypothesis import strategies as st

from spacy_tempboot.evaluation.scoring import score
from spacy_tempboot.files.documents import Document


def span(start, end, label="TIMEX", **attributes):
    return {"start": start, "end": end, "label": label, **attributes}


def test_spans_worked_by_hand():
    gold = Document(
        "a", "", spans=[span(0, 4, value="1999"), span(10, 14, value="P1D")], ignore=[span(30, 34)]
    )
    scores = score(
        [gold], [[span(0, 4, value="2000"), span(11, 14, value="P1D"), span(20, 24), span(31, 33)]]
    )
    assert scores["strict"] == scores["value"] == {"p": 33.3, "r": 50.0, "f": 40.0}
    assert scores["relaxed"] == {"p": 66.7, "r": 100.0, "f": 80.0}
    assert scores["type"]["f"] == 0


def test_roles_worked_by_hand():
    gold = Document(
        "a", "men of the army, men, a cook", roles={"victim": [["ARMED MEN"], ["ANA", "MAYOR"], ["X"]]}
    )
    predicted = [span(0, 15, "victim"), span(17, 20, "victim"), span(22, 28, "victim")]
    assert score([gold], [predicted]) == {"labels": {"victim": {"p": 50.0, "r": 33.3, "f": 40.0}}}


TEXT = "men of war, a cook (old)\nin\tLima who ran"
SPANS = st.lists(
    st.builds(
        lambda start, size, label, value: span(start, start + size, label, value=value, type=value),
        st.integers(0, 12),
        st.integers(1, 25),
        st.sampled_from("AB"),
        st.sampled_from([None, "x", "y"]),
    ),
    max_size=6,
)
FILLERS = st.lists(st.lists(st.sampled_from(["MEN", "a cook", "war, old", "Lima"]), min_size=1), max_size=3)


def test_agreement_with_the_reference_scorer(shared):
    reference = runpy.run_path(str(shared / "bin" / "score"))

    @given(SPANS, SPANS, SPANS, st.fixed_dictionaries({"A": FILLERS, "B": FILLERS}))
    def check(gold, ignore, predicted, roles):
        for name, document in {
            "score_spans": Document("a", TEXT, spans=gold, ignore=ignore[:1]),
            "score_roles": Document("a", TEXT, roles=roles),
        }.items():
            expected = reference[name]([document.to_record()], {"a": {"spans": predicted}})
            assert score([document], [predicted]) == expected

    check()
