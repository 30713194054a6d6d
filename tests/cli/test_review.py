import re
from pathlib import Path

import pytest
import spacy

from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.pipeline.tagging import tag_text


@pytest.fixture
def text(tmp_path):
    lines = [
        f"{verb} within {n} days." for n, verb in enumerate(("Pay", "Reply", "Return it", "Call", "Write"), 2)
    ]
    (tmp_path / "notes.txt").write_text("\n".join([*lines, "The office is closed for some works."]))
    return "notes.txt"


def tagged(model):
    return [span["text"] for span in tag_text(spacy.load(model), "Leave within 2 weeks.")]


def asked(run):
    return re.findall("by the line: (.*)", run.out)


def test_an_answer_takes_effect_at_once_and_survives_retraining(tempboot, text):
    run = tempboot("review", text, "--model", "mine", "--from-bundled", stdin=b"what?\nY\n")
    assert run.status == 0 and "Pay [within 2 days]" in run.out and "Answers saved: 1," in run.out
    assert tagged("mine") == ["within 2 weeks"]

    Path("seeds.txt").write_text("cockcrow\n")
    for arguments in (["--output", "next", "--start", "mine"], ["--output", "mine", "--start", "scratch"]):
        assert tempboot("bootstrap", "--seeds", "seeds.txt", *arguments).status == 0
        assert "extend [within]" in Path(arguments[1], "temporal_hard_rules", "corrections.txt").read_text()
        assert "1 answers so far" in tempboot("review", text, "--model", arguments[1], stdin=b"q\n").out
    assert tagged("next") == ["within 2 weeks"]


def test_an_answered_question_is_not_asked_again_but_a_skipped_one_is(tempboot, text):
    command = ("review", text, "--model", "mine", "--from-bundled")
    skipped = asked(tempboot(*command, stdin=b"s\nq\n"))
    assert asked(tempboot(*command, "-n", 1, stdin=b"n\nn\n")) == skipped[:1]
    assert skipped[0] not in asked(tempboot(*command, stdin=b"s\n" * 50))
    assert tagged("mine") == ["2 weeks"]


def test_a_typed_meaning_is_saved(tempboot):
    Path("notes.txt").write_text("Zyxwell left at cockcrow.\n" * 3)
    nlp = load_pipeline()
    nlp.get_pipe("temporal_hard_rules").add_rules("tag cockcrow")
    nlp.to_disk("mine")
    run = tempboot("review", "notes.txt", "--model", "mine", "-n", 1, stdin=b"early-ish\n5am\n")
    assert '"cockcrow" has no value' in run.out and "cannot be read" in run.out
    assert tag_text(spacy.load("mine"), "Up at cockcrow.", "2024-03-15")[0]["value"] == "2024-03-15T05:00"


def test_bad_requests_write_nothing(tempboot, text):
    assert "--from-bundled" in tempboot("review", text, "--model", "mine").err
    assert "no such file" in tempboot("review", "missing.txt", "--model", "mine", "--from-bundled").err
    assert "Standard input" in tempboot("review", "-", "--model", "mine", "--from-bundled").err
    assert not Path("mine").exists()
