"""`saved/` keeps a pipeline of each format version, without its tokenizer and vocabulary."""

import re
import shutil
import zlib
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


def load(path, *left_out):
    return spacy.load(path, exclude=["tokenizer", "vocab", *left_out])


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_each_format_still_loads(version):
    nlp = load(SAVED / f"format-{version}")
    spans = tag_text(nlp, "You may come on 3 May 2021, or by the witching bell.")
    assert [(span["text"], span["value"]) for span in spans] == [
        ("3 May 2021", "2021-05-03"),
        ("the witching bell", "XXXX-XX-XXT00:00"),
    ]


def test_format_2_keeps_meanings():
    assert [span["value"] for span in tag_text(load(SAVED / "format-2"), "It lasts eleven sleeps.")] == [
        "P11D"
    ]


def test_a_soft_component_of_format_1_tags_alone(tmp_path):
    model = shutil.copytree(SAVED / "format-1", tmp_path / "model")
    shutil.rmtree(model / "temporal_hard_rules")
    spans = tag_text(load(model, "temporal_hard_rules"), "You may come on 3 May 2021.")
    assert [span["text"] for span in spans] == ["3 May 2021"]


def test_a_rule_deleted_from_format_1_is_not_saved_again(tmp_path):
    model = shutil.copytree(SAVED / "format-1", tmp_path / "model")
    rules = model / "temporal_hard_rules/rules.txt"
    rules.write_text(re.sub(".*nowadays.*\n", "", rules.read_text(encoding="utf-8")), encoding="utf-8")
    load(model).to_disk(model)
    assert not tag_text(load(model), "It is rare nowadays.")
    weights = zlib.decompress(srsly.read_msgpack(model / VERSIONED_FILES[1])["body"])
    assert b"nowadays" not in weights + b"".join(path.read_bytes() for path in rules.parent.iterdir())


@pytest.mark.filterwarnings("error")
def test_an_off_line_of_format_1_still_finds_a_rule_in_an_unspaced_script(tmp_path):
    files = {"rules.txt": "tag 三 天  # c5a401e5\ntag 昨天\n# end\n", "classes.txt": "# end\n"}
    srsly.write_json(tmp_path / "learned.json", {"format": 1, **files})
    for name, text in {**files, "corrections.txt": "off c5a401e5\n"}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    nlp = spacy.blank("xx")
    nlp.add_pipe("temporal_hard_rules").from_disk(tmp_path)
    assert [span["text"] for span in tag_text(nlp, "昨天 三 天")] == ["昨天"]


@pytest.fixture(params=VERSIONED_FILES)
def file(request, tmp_path):
    return shutil.copytree(SAVED / f"format-{FORMAT_VERSION}", tmp_path / "model") / request.param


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
