import re
from pathlib import Path

import pytest
import spacy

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


def test_bad_requests_write_nothing(tempboot, text):
    assert "--from-bundled" in tempboot("review", text, "--model", "mine").err
    assert "no such file" in tempboot("review", "missing.txt", "--model", "mine", "--from-bundled").err
    assert "Standard input" in tempboot("review", "-", "--model", "mine", "--from-bundled").err
    assert not Path("mine").exists()
