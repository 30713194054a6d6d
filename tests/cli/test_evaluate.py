import json
import subprocess
import sys
from pathlib import Path


def test_the_json_is_that_of_the_reference_scorer(tempboot, shared):
    gold = shared / "data" / "tweets" / "dev.jsonl"
    tempboot("tag", gold, "-o", "tagged.jsonl")
    peer = shared / "data" / "peers" / "heideltime" / "tweets-dev.jsonl"
    for predictions, arguments in (("tagged.jsonl", []), (peer, ["--predictions", peer])):
        expected = subprocess.check_output(
            [sys.executable, shared / "bin" / "score", gold, predictions], text=True
        )
        assert tempboot("evaluate", gold, "--json", *arguments).out == expected
        assert json.loads(expected)["value"]["f"] > 30


def test_the_table(tempboot):
    Path("gold.txt").write_text("It came <TIMEX>on Friday</TIMEX> and left <TIMEX>yesterday</TIMEX>.")
    rows = [line.split() for line in tempboot("evaluate", "gold.txt").out.splitlines()]
    assert rows[1:] == [["strict", "50.0", "50.0", "50.0"], ["relaxed", "100.0", "100.0", "100.0"]]


def test_a_missing_prediction(tempboot):
    Path("gold.txt").write_text("<TIMEX>today</TIMEX>")
    Path("other.jsonl").write_text('{"id": "other", "spans": []}')
    run = tempboot("evaluate", "gold.txt", "--predictions", "other.jsonl")
    assert run.status == 1 and 'no prediction with the id "gold.txt"' in run.err


def test_an_export_with_other_labels(tempboot):
    Path("export.jsonl").write_text('{"text": "Ann left today", "label": [[0, 3, "PER"], [9, 14, "DATE"]]}')
    assert "DATE, PER" in tempboot("evaluate", "export.jsonl").err
    run = tempboot("evaluate", "export.jsonl", "--json", "--time-label", "DATE")
    assert (json.loads(run.out)["strict"]["f"], run.err) == (100, "")
