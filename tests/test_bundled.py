import json
import re
from pathlib import Path

import pytest

from spacy_tempboot import artifact
from spacy_tempboot.lang.knowledge import written_knowledge
from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.pipeline.tagging import tag_text

CASES = Path(__file__).parent / "cases"


def cases():
    for case in map(json.loads, (CASES / "reported.jsonl").read_text(encoding="utf-8").splitlines()):
        yield pytest.param(case["text"], [(s["start"], s["end"]) for s in case["spans"]], id=case["id"])
    for line in (CASES / "variants.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            kind = line[2:]
            continue
        text, spans = "", []
        for number, part in enumerate(re.split(r"[\[\]]", line.replace("\\n", "\n"))):
            if number % 2:
                spans.append((len(text), len(text) + len(part)))
            text += part
        yield pytest.param(text, spans, id=kind)


@pytest.fixture(scope="module")
def nlp():
    return load_pipeline(None)


@pytest.mark.parametrize("text, expected", list(cases()))
def test_every_span_is_right_and_none_is_false(nlp, text, expected):
    assert [(span["start"], span["end"]) for span in tag_text(nlp, text)] == expected


def test_the_bundled_model_was_built_from_the_present_grammar():
    assert artifact.bundled_rules() == written_knowledge("en"), "run: python -m spacy project run bundle"
