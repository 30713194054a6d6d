import pytest

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.documents import Document
from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.pipeline.tagging import tag_text
from spacy_tempboot.review import proposals as kinds
from spacy_tempboot.review.opening import open_review

pytestmark = pytest.mark.filterwarnings("error")
DCT = "2024-03-15"


@pytest.fixture
def review_of(tmp_path):
    def start(lang, texts, lines=""):
        nlp = load_pipeline(lang=lang)
        if lines:
            nlp.get_pipe("temporal_hard_rules").add_rules(lines)
        nlp.to_disk(tmp_path)
        return open_review(tmp_path, [Document(n, text, dct=DCT) for n, text in enumerate(texts)], nlp=nlp)

    return start


def first(review, kind):
    while (question := review.next_question()).proposal.kind != kind:
        review.skip(question)
    return question


def values(model, text):
    return [span.get("value") for span in tag_text(load_pipeline(model), text, DCT)]


def test_word_forms_and_a_typed_meaning_give_values_to_other_phrases(review_of, tmp_path):
    dates = ["Ta tuli 3. jaanuarist koju.", "Ta läks 5. veebruarist ära.", "Pood avati 9. aprillist taas."]
    review = review_of("et", dates + ["Nii oli möödunud aasta.", "Hea oli möödunud nädal."] * 2)
    for _ in dates:
        question = first(review, kinds.WORD_FORMS)
        assert len(question.proposal.forms) == 1 and review.answer(question, True)

    question = first(review, kinds.UNKNOWN_PHRASE)
    with pytest.raises(TempbootError, match="cannot be read"):
        review.lines_for(question, "möödunud aasta", "the olden year")
    review.give_meaning(question, review.lines_for(question, "möödunud aasta", "last year"))
    assert values(tmp_path, "Möödunud kuu oli soe. Ta sündis 7. veebruarist 1999.") == [
        "2024-02",
        "1999-02-07",
    ]


def test_one_answer_settles_the_order_of_day_and_month(review_of, tmp_path):
    review = review_of("en", [f"Seen on 0{day}/04/2021." for day in (1, 2, 3)])
    question = review.next_question()
    assert question.lines == "<cue-date-order> = dmy" and review.answer(question, True)
    assert values(tmp_path, "Seen on 05/06/2020.") == ["2020-06-05"]


def test_no_question_offers_to_remove_the_ordinary_durations(review_of):
    texts = [f"He took it for {n} {unit} and slept." for n in range(2, 9) for unit in ("days", "weeks")]
    review = review_of("en", texts + [f"His pulse was {n} beats per minute." for n in (60, 70, 80)])
    removed = set()
    while question := review.next_question():
        if question.proposal.removes:
            removed.update(map(review.tagged.surface, question.passages))
        review.skip(question)
    assert removed <= {"per minute"}


def test_lines_in_an_unspaced_script_load_and_do_what_was_shown(review_of, tmp_path):
    texts = [f"{who}在猫时回家了。" for who in "他她我"] + [f"{who}明天去北京。" for who in "他她我"]
    review = review_of("zh", texts, "tag 猫时")
    question = first(review, kinds.NO_VALUE)
    assert question.lines == "veto 猫时"
    review.give_meaning(question, review.lines_for(question, "猫时", "noon"))
    assert values(tmp_path, "我们猫时见。") == ["2024-03-15T12:00"]
