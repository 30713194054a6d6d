import json

import pytest

from spacy_tempboot.pipeline.loading import load_pipeline

TEXT = "Leave at cockcrow on Tuesday, stay within 5 days, and call tomorrow."


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    nlp = load_pipeline(None)
    nlp.get_pipe("temporal_hard_rules").add_rules("tag cockcrow\nveto tuesday\nextend [within] <numeral>")
    folder = tmp_path_factory.mktemp("changed")
    nlp.to_disk(folder)
    return folder


def test_added_removed_and_changed_spans(tempboot, changed):
    out = tempboot("diff", "--new", changed, "--text", TEXT).out
    marked = [line.split('"')[:2] for line in out.splitlines() if line.startswith("  ")]
    assert marked == [
        ["  + ", "cockcrow"],
        ["  - ", "Tuesday"],
        ["  - ", "5 days"],
        ["  + ", "within 5 days"],
    ]
    assert out.endswith("Spans: 1 added, 1 removed, 1 with other edges or label; 1 equal.\n")


def test_files_and_json(tempboot, changed, tmp_path):
    records = [{"id": "a", "text": "Call tomorrow."}, {"id": "b", "text": "Up at cockcrow."}]
    (tmp_path / "in.jsonl").write_text("\n".join(map(json.dumps, records)))
    (record,) = map(json.loads, tempboot("diff", "in.jsonl", "--old", changed, "--json").out.splitlines())
    assert (record["id"], record["kind"], record["old"][0]["start"], record["new"]) == ("b", "removed", 6, [])


def test_another_value_is_a_difference(tempboot, tmp_path):
    load_pipeline(None, {"date_order": "DMY"}).to_disk(tmp_path / "european")
    out = tempboot("diff", "--new", "european", "--text", "Due 03/04/2021.").out
    assert '+ "03/04/2021" DATE 2021-04-03' in out and "1 with another value" in out


def test_meanings_are_shown_against_the_bundled_model_of_the_same_language(tempboot, tmp_path):
    nlp = load_pipeline(lang="de")
    nlp.get_pipe("temporal_hard_rules").add_rules("tag morgen => yesterday")
    nlp.to_disk(tmp_path / "mine")
    command = ("diff", "--new", "mine", "--text", "Anna kommt morgen.", "--dct", "2024-03-15")
    out = tempboot(*command).out
    assert '- "morgen" DATE 2024-03-16 means "tomorrow"' in out
    assert '+ "morgen" DATE 2024-03-14 means "yesterday"' in out


def test_equal_models_and_bad_requests(tempboot, changed):
    assert (
        tempboot("diff", "--old", changed, "--new", changed, "--text", TEXT).out
        == "Spans: none different; 3 equal.\n"
    )
    assert "--old, --new" in tempboot("diff", "--text", TEXT).err
    assert "a file or --text" in tempboot("diff", "--new", changed).err


def test_models_are_compared_with_the_settings_that_they_run_with(tempboot, tmp_path):
    nlp = load_pipeline()
    nlp.get_pipe("temporal_hard_rules").block_phrase("03/04/2021")
    nlp.to_disk(tmp_path / "mine")
    run = tempboot("diff", "--new", "mine", "--text", "Due 03/04/2021.", "--country", "GB", "--mode", "news")
    assert "2021-04-03" in run.out
