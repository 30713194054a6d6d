"""`saved/` keeps a pipeline of each format version, without its tokenizer and vocabulary."""

import shutil
from pathlib import Path

import pytest
import spacy
import srsly

from spacy_tempboot.artifact import FORMAT_VERSION
from spacy_tempboot.errors import TempbootError
from spacy_tempboot.pipeline.tagging import tag_text

SAVED = Path(__file__).parent / "saved"
VERSIONED_FILES = [
    "temporal_hard_rules/learned.json",
    "temporal_soft_patterns/model.msgpack",
    "temporal_normalizer/terms.json",
]


def load(path):
    return spacy.load(path, exclude=["tokenizer", "vocab"])


@pytest.mark.parametrize("version", [1])
def test_each_format_still_loads(version):
    nlp = load(SAVED / f"format-{version}")
    spans = tag_text(nlp, "You may come on 3 May 2021, or by the witching bell.")
    assert [(span["text"], span["value"]) for span in spans] == [
        ("3 May 2021", "2021-05-03"),
        ("the witching bell", "XXXX-XX-XXT00:00"),
    ]


@pytest.fixture(params=VERSIONED_FILES)
def file(request, tmp_path):
    return shutil.copytree(SAVED / "format-1", tmp_path / "model") / request.param


def test_a_newer_format_is_refused(file):
    is_json = file.suffix == ".json"
    record = (srsly.read_json if is_json else srsly.read_msgpack)(file)
    (srsly.write_json if is_json else srsly.write_msgpack)(file, {**record, "format": FORMAT_VERSION + 1})
    with pytest.raises(TempbootError, match="Upgrade"):
        load(file.parents[1])


def test_a_truncated_file_is_refused(file):
    file.write_bytes(file.read_bytes()[:-10])
    with pytest.raises(TempbootError, match=f"{file.name} is truncated"):
        load(file.parents[1])
