import json
import random
import subprocess
import sys

import pytest
import spacy
from spacy.strings import hash_string

from spacy_tempboot import TempbootError, expressions, extract, load_pipeline
from spacy_tempboot.soft.hashing import feature_hash

TEXT = "It was signed on 3 May 2021, and the rest came on 03/04/2021."


def test_extract_keeps_only_the_records_that_reach_min_confidence():
    sure, doubtful = extract(TEXT)
    assert doubtful["confidence"] < 0.9 <= sure["confidence"]
    assert extract(TEXT, min_confidence=0.9) == [sure]
    assert extract(TEXT, min_confidence=doubtful["confidence"]) == [sure, doubtful]


@pytest.mark.parametrize("given", [90, -0.1, "high", float("nan")])
def test_min_confidence_is_a_probability(given):
    with pytest.raises(TempbootError, match="from 0 to 1"):
        extract(TEXT, min_confidence=given)


def test_the_normaliser_takes_doubtful_spans_out_of_the_group_and_the_entities(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("temporal_hard_rules", config={"annotate_ents": True})
    nlp.add_pipe("temporal_normalizer").min_confidence = 0.9
    nlp.to_disk(tmp_path)
    doc = spacy.load(tmp_path)(TEXT)
    assert [span.text for span in doc.spans["timex"]] == [span.text for span in doc.ents] == ["3 May 2021"]
    assert doc.spans["timex"][0]._.timex_confidence >= 0.9
    assert expressions(doc) == extract(TEXT, model=tmp_path)


def test_a_span_with_another_label_needs_no_value_to_be_kept():
    nlp = load_pipeline(normalizer={"min_confidence": 0.9})
    nlp.get_pipe("temporal_hard_rules").add_phrase("Ann Abbot", "speaker")
    assert [found["text"] for found in extract("Ann Abbot speaks.", model=nlp)] == ["Ann Abbot"]


def test_the_command_filters_and_a_calendar_marks_what_is_not_sure(tempboot):
    run = tempboot("tag", "-", "--min-confidence", "0.9", stdin=TEXT.encode())
    assert [span["text"] for span in json.loads(run.out)["spans"]] == ["3 May 2021"]
    spans = [
        {"start": 0, "end": 5, "label": "TIMEX", **extract("3 May 2021")[0], "confidence": c}
        for c in (0.9, 0.8)
    ]
    for span, is_tentative in zip(spans, (False, True)):
        record = json.dumps({"text": "3 May 2021", "spans": [span]}).encode()
        assert (
            "STATUS:TENTATIVE" in tempboot("convert", "-", "--to", "ics", stdin=record).out
        ) == is_tentative


@pytest.mark.parametrize(
    "code",
    [
        "from spacy_tempboot import extract; assert extract('today') and extract('eile', lang='et')",
        "from spacy_tempboot import extract; assert extract('today', model='model')",
        "from spacy_tempboot.cli.app import main\nsys.argv[1:] = 'tag in.txt -m model -o o.csv'.split()\n"
        "try: main()\nexcept SystemExit as end: assert not end.code",
    ],
)
def test_tagging_imports_no_spacy(tmp_path, code):
    load_pipeline().to_disk(tmp_path / "model")
    (tmp_path / "in.txt").write_text("Due today.")
    program = f"import sys\n{code}\nassert not {{'spacy', 'thinc', 'numpy'}} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)


def test_features_are_hashed_as_spacy_hashes_them():
    draw = random.Random(0)
    for size in range(1, 60):
        name = "".join(draw.choices("ab é\0三😀", k=size))
        assert feature_hash(name) == hash_string(name)
