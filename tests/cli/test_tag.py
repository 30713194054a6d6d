import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin
from spacy.vocab import Vocab


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def test_exact_offsets_and_values(tempboot):
    text = "\ud83d one\r\ntwo expiry:2026-04-19, or tomorrow"
    given = [
        {"id": 1, "text": text, "dct": "2020-01-01", "spans": "junk"},
        {"text": ""},
        {"text": "tomorrow"},
    ]
    Path("in.jsonl").write_text("\n".join(map(json.dumps, given)))
    assert tempboot("tag", "in.jsonl", "--output", "out.jsonl", "--dct", "2024-03-15").status == 0
    first, empty, last = records(Path("out.jsonl").read_text())
    assert (first["id"], first["text"], empty["id"], empty["spans"]) == (1, text, "in.jsonl:2", [])
    assert [(text[s["start"] : s["end"]], s["text"], s["value"]) for s in first["spans"]] == [
        ("2026-04-19", "2026-04-19", "2026-04-19"),
        ("tomorrow", "tomorrow", "2020-01-02"),
    ]
    assert last["spans"][0]["value"] == "2024-03-16"
    assert last["spans"][0]["rule"] and 0 < last["spans"][0]["score"] <= 1
    assert not Path("cache").exists()


@pytest.mark.parametrize("saved", [False, True])
def test_settings_for_values(tempboot, saved):
    model = ["--model", "model"] * saved
    if saved:
        nlp = spacy.blank("en")
        nlp.add_pipe("temporal_hard_rules", config={"spans_key": "dates"})
        nlp.add_pipe("temporal_normalizer", config={"spans_key": "dates"})
        nlp.to_disk("model")
    settings = ["--date-order", "dmy", "--mode", "scheduling", "--dct", "2024-03-15"]
    run = tempboot("tag", "-", *model, *settings, stdin=b"Lunch on March 1. It says 03/04/2021.")
    assert [span["value"] for span in records(run.out)[0]["spans"]] == ["2025-03-01", "2021-04-03"]


def test_a_docbin_has_spans_and_values(tempboot):
    tempboot("tag", "-", "-o", "out.spacy", stdin=b'{"text": "expiry:2026-04-19", "dct": "2024-03-15"}')
    (doc,) = DocBin().from_disk("out.spacy").get_docs(spacy.blank("en").vocab)
    assert [(span.text, span._.timex_value) for span in doc.spans["timex"]] == [("2026-04-19", "2026-04-19")]
    assert doc._.dct == "2024-03-15"


def test_values_and_scores_survive_a_docbin(tempboot):
    record = b'{"text": "On 3/4, or 1914-1918", "dct": "2024-03-15", "anchors": {"birth": "2001-01-01"}}'
    tempboot("tag", "-", "-o", "out.spacy", stdin=record)
    (tagged,) = records(tempboot("tag", "-", stdin=record).out)
    assert records(tempboot("convert", "out.spacy").out) == [tagged]
    (doc,) = DocBin().from_disk("out.spacy").get_docs(Vocab())
    assert [span._.timex_score for span in doc.spans["timex"]] == [span["score"] for span in tagged["spans"]]


def test_a_guessed_date_column_does_not_outrank_the_option(tempboot):
    Path("in.csv").write_text("date,text\n1980-05-01,tomorrow\n")
    command = ("tag", "in.csv", "--dct", "2024-03-15", "--skip-bad")
    asked = tempboot(*command)
    assert asked.status == 1 and "line 2" in asked.err and "--date-column none" in asked.err
    for column, value in (("date", "1980-05-02"), ("none", "2024-03-16")):
        assert records(tempboot(*command, "--date-column", column).out)[0]["spans"][0]["value"] == value


def test_a_bad_record(tempboot):
    Path("in.jsonl").write_text('{"text": "today"}\n{"text": \n{"text": "now"}\n')
    Path("out.jsonl").write_text("earlier")
    stopped = tempboot("tag", "in.jsonl", "-o", "out.jsonl")
    assert stopped.status == 1 and "in.jsonl, line 2" in stopped.err
    assert Path("out.jsonl").read_text() == "earlier"
    carried_on = tempboot("tag", "in.jsonl", "-o", "out.jsonl", "--skip-bad")
    assert carried_on.status == 3 and "in.jsonl, line 2" in carried_on.err
    assert [record["text"] for record in records(Path("out.jsonl").read_text())] == ["today", "now"]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("missing.txt", "no such file"),
        ("in.txt -o in.txt", "also an input"),
        ("in.txt -o folder", "is a folder"),
        ("in.txt -o out.xlsx", "not an output format"),
        ("in.txt --model folder", "not a pipeline"),
        ("in.txt --dct yesterday", "--dct"),
        ("in.txt --anchor surgery", "--anchor surgery=2021-03-05"),
        ("in.txt --anchor surgery=soon", "--anchor: "),
        ("in.txt --encoding klingon", "--encoding"),
        ("in.txt --format rtf", "not an input format"),
    ],
)
def test_bad_requests(tempboot, arguments, message):
    Path("in.txt").write_text("today")
    Path("folder").mkdir()
    run = tempboot("tag", *arguments.split())
    assert (run.status, run.out) == (1, "") and message in run.err
    assert Path("in.txt").read_text() == "today"


@pytest.mark.parametrize(
    "others, name",
    [([], "meta.json"), ([], "temporal_hard_rules/rules.txt"), (["sentencizer"], "vocab/strings.json")],
)
def test_a_truncated_model(tempboot, others, name):
    nlp = spacy.blank("en")
    for other in others:
        nlp.add_pipe(other)
    nlp.add_pipe("temporal_hard_rules")
    nlp.to_disk("model")
    file = Path("model", name)
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    run = tempboot("tag", "-", "--model", "model", stdin=b"today")
    assert run.status == 1 and "truncated" in run.err


def test_a_lone_surrogate_in_an_anchor_reaches_a_docbin(tempboot):
    record = b'{"text": "Today", "anchors": {"op\\ud800": "2024-03-15"}}'
    assert tempboot("tag", "-", "--output", "x.spacy", stdin=record).status == 0


@pytest.mark.skipif(os.name != "posix", reason="needs signals and modes")
def test_a_terminated_run_leaves_no_draft_and_nobody_could_read_it(tmp_path):
    command = [sys.executable, "-m", "spacy_tempboot", "tag", "-", "--output", "out.jsonl"]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE) as run:
        while not (drafts := list(tmp_path.iterdir())) and run.poll() is None:
            time.sleep(0.05)
        time.sleep(0.1)
        mode = drafts[0].stat().st_mode & 0o777
        run.terminate()
        run.wait()
    assert (mode, list(tmp_path.iterdir())) == (0o600, [])
