"""The examples that ship with the English cues, and the shared cases of context."""

import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.labelled import examples
from spacy_tempboot import extract
from spacy_tempboot.evaluation.labels import has_fields, overlap


@pytest.mark.parametrize("example", list(examples()), ids=lambda example: example.text[:60])
def test_example(example):
    records = extract(example.text, **example.arguments)
    for label in example.spans:
        over = [record for record in records if overlap(record, label)]
        assert any(has_fields(record, label) for record in over), over


def test_the_shared_cases(shared):
    program = Path(sys.executable).with_name("tempboot")
    command = [sys.executable, shared / "bin/check-cases", shared / "data/cases/context.jsonl", program]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "32 of 32 cases pass\n"
