import hashlib
import json

import pytest
import spacy

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.documents import Document
from spacy_tempboot.patterns.rule_file import parse_rule_file
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.pipeline.tagging import tag_text
from spacy_tempboot.review.opening import open_review

FILLER = [
    "Nothing much was said about anything else there.",
    "People often walk their dogs along this river.",
]
CLASSES = "<span> = days | weeks | hours\n"


@pytest.fixture
def saved(tmp_path):
    def save(rules):
        stated = parse_rule_file(CLASSES + rules, "test")
        nlp = spacy.blank("xx")
        nlp.add_pipe("temporal_hard_rules").rules = RuleSet(stated.rules, stated.added_members)
        nlp.to_disk(tmp_path)
        return tmp_path

    return save


def documents(marked):
    return [Document(n, text.replace("[", "").replace("]", "")) for n, text in enumerate(marked + FILLER * 5)]


def answer_truthfully(review, marked, most=25):
    """Answers as someone would who wants the bracketed spans, and returns the lines that were asked about."""
    asked = []
    while len(asked) < most and (question := review.next_question()):
        right = []
        for text, start, end in question.passages:
            first, last = review.tagged.texts[text].characters(start, end)
            wanted = marked[text] if text < len(marked) else ""
            low, high = wanted.find("["), wanted.find("]") - 1
            right.append(
                low < last and first < high if question.proposal.removes else (low, high) == (first, last)
            )
        review.answer(question, any(right) if question.proposal.removes else all(right))
        asked.append(question.proposal.line)
    return asked


def tagged(model, text):
    return [span["text"] for span in tag_text(spacy.load(model), text)]


PLAIN = [f"It took [{n} {unit}] to mend." for n in (2, 3, 40) for unit in ("days", "weeks")]
CASES = {
    "a word to take in": (
        "tag <numeral> <span>",
        [f"Call me [within {n} days] please." for n in (2, 3, 4)] + PLAIN,
        "Pay within 9 weeks.",
        ["within 9 weeks"],
    ),
    "a word to drop": (
        "tag about? <numeral> <span>",
        [f"It took about [{n} days] to mend." for n in (2, 3, 4)] + PLAIN,
        "Wait about 9 weeks.",
        ["9 weeks"],
    ),
    "two spans to join": (
        "tag <numeral> <span>",
        [f"It took [{n} days and 4 hours] to mend." for n in (2, 3, 4)] + PLAIN,
        "Wait 9 weeks and 2 days.",
        ["9 weeks and 2 days"],
    ),
    "a context": (
        "tag <numeral> <span>",
        [
            f"A {who} {n} {unit} old came."
            for who, n, unit in (("boy", 2, "days"), ("girl", 3, "weeks"), ("cat", 4, "days"))
        ]
        + PLAIN,
        "A lamb 9 weeks old ate for 2 hours.",
        ["2 hours"],
    ),
    "a wrong rule": (
        "tag <numeral> <span>\ntag current",
        ["My current place."] * 3 + PLAIN,
        "A current of 2 days.",
        ["2 days"],
    ),
    "a wrong member": (
        "<span> = mg\ntag <numeral> <span>",
        [
            f"{verb} {n} mg {how}."
            for verb, n, how in (("Take", 2, "orally"), ("Add", 3, "more"), ("Try", 4, "first"))
        ]
        + PLAIN,
        "Use 9 mg for 2 days.",
        ["2 days"],
    ),
    "a new member": (
        "tag <numeral> <span>",
        [f"It took [{n} sennights] to mend." for n in (2, 3, 4)] + PLAIN,
        "Wait 9 sennights.",
        ["9 sennights"],
    ),
    "a new word": (
        "tag <numeral> <span>",
        ["It took [forever] to mend."] * 3 + PLAIN,
        "Wait forever.",
        ["forever"],
    ),
    "a maybe rule": (
        "tag <numeral> <span>\nmaybe some <span>",
        ["It took [some days] to mend."] * 3 + PLAIN,
        "Wait some hours.",
        ["some hours"],
    ),
    "a wrong veto": (
        "tag <numeral> <span>\nveto took [<numeral> hours]",
        [f"It took [{n} hours] to mend." for n in (2, 3, 4)] + PLAIN,
        "He took 9 hours.",
        ["9 hours"],
    ),
    "a known phrase with another anchor": (
        "tag <numeral> <span>\ntag the first <span>\ntag <numeral> nights\ntag most nights",
        ["It took [the first days] to mend.", "It took [2 nights] to mend.", "It took [most nights] to mend."]
        + ["It took [the last nights] to mend.", "It took [the only nights] to mend."]
        + PLAIN,
        "On the coldest nights.",
        ["the coldest nights"],
    ),
}


@pytest.mark.parametrize(("rules", "marked", "text", "expected"), CASES.values(), ids=CASES)
def test_answers_settle_a_whole_kind_without_retraining(saved, rules, marked, text, expected):
    model = saved(rules)
    assert tagged(model, text) != expected
    answer_truthfully(open_review(model, documents(marked)), marked)
    assert tagged(model, text) == expected


def test_a_review_resumes_where_it_stopped(saved):
    rules, marked, _, _ = CASES["a word to take in"]
    model = saved(rules)
    whole = answer_truthfully(open_review(model, documents(marked)), marked, 6)
    (model / "review.jsonl").unlink()
    model = saved(rules)
    parts = [
        line for _ in range(3) for line in answer_truthfully(open_review(model, documents(marked)), marked, 2)
    ]
    assert parts == whole and len(set(whole)) == 6


def test_the_pipeline_gains_no_rare_word_even_if_every_answer_applies(saved):
    model = saved("tag <numeral> <span>")
    review = open_review(model, documents(["Zyxwell 3 days Quorrin", "Zyxwell 4 days Quorrin", *PLAIN]))
    while question := review.next_question():
        review.answer(question, not question.proposal.removes)
    held = "".join(path.read_bytes().decode("latin-1") for path in model.rglob("*") if path.is_file()).lower()
    assert any(answer.applied for answer in review.answers)
    assert "zyxwell" not in held and "quorrin" not in held


def test_a_name_that_recurs_in_one_of_many_documents_stays_out(saved):
    model = saved("tag <numeral> <span>")
    review = open_review(model, documents(["Zyxwell 3 days Quorrin. " * 6, *(PLAIN * 10)]))
    while question := review.next_question():
        assert "zyxwell" not in question.proposal.line and "quorrin" not in question.proposal.line
        review.answer(question, question.proposal.removes)
    assert review.answers


def test_an_answer_is_appended_to_a_file_as_an_editor_left_it(saved):
    model = saved("tag <numeral> <span>")
    corrections = model / "temporal_hard_rules" / "corrections.txt"
    corrections.write_bytes(b"\xef\xbb\xbf# mine\r\ntag yuletide")
    review = open_review(model, documents(PLAIN))
    question = review.next_question()
    review.answer(question, not question.proposal.removes)
    assert (
        corrections.read_bytes()
        == b"\xef\xbb\xbf# mine\r\ntag yuletide\n%s\n" % question.proposal.line.encode()
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [('{"format": 1, "ques', "line 2 is damaged"), (json.dumps({"format": 2}), "newer release")],
)
def test_a_bad_log_is_named(saved, line, message):
    model = saved("tag noon")
    (model / "review.jsonl").write_text(f"\n{line}")
    with pytest.raises(TempbootError, match=message):
        open_review(model, documents(PLAIN))


def test_an_answer_saved_by_the_first_release_is_not_asked_again(saved):
    rules, marked, _, _ = CASES["a word to take in"]
    model = saved(rules)
    line = open_review(model, documents(marked)).next_question().lines
    digest = hashlib.sha256(line.encode()).hexdigest()[:12]
    record = {
        "question": digest,
        "kind": "extend left",
        "topic": "a44410e32b64",
        "yes": False,
        "applied": False,
    }
    (model / "review.jsonl").write_text(json.dumps({"format": 1, **record}))
    review = open_review(model, documents(marked))
    assert len(review.answers) == 1 and line not in answer_truthfully(review, marked)


def test_only_the_start_of_the_text_is_read(saved):
    endless = (Document(n, "It took 3 days.") for n in range(10**9))
    assert len(open_review(saved("tag noon"), endless, words=40).tagged.texts) == 10
