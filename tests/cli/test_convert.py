from pathlib import Path

from spacy_tempboot.files.outputs import atomic_folder
from spacy_tempboot.files.readers import read_documents


def test_a_corpus_becomes_splits(tempboot):
    Path("shipped").mkdir()
    for number in range(20):
        Path(f"shipped/{number}.tml").write_text(
            f"<TimeML><TEXT> In <TIMEX3>{1900 + number}</TIMEX3></TEXT></TimeML>"
        )
    assert tempboot("convert", "shipped", "--from", "timeml", "--split", "--output", "news").status == 0
    splits = {name: list(read_documents(f"news/{name}.jsonl")) for name in ("train", "dev", "test")}
    assert [len(split) for split in splits.values()] == [12, 4, 4]
    assert splits["dev"][0].spans == [{"start": 3, "end": 7, "label": "TIMEX"}]


def test_labels_survive_a_change_of_format(tempboot):
    run = tempboot(
        "convert", "-", "--format", "inline", "--to", "timeml", stdin=b"a < b <TIMEX>today</TIMEX>"
    )
    assert '<TEXT>a &lt; b <TIMEX3 tid="t1" type="DATE" value="XXXX-XX-XX"' in run.out


def test_no_output_replaces_a_model_or_an_input(tempboot):
    Path("many.txt").write_text("<TIMEX>today</TIMEX>\n" * 9)
    with atomic_folder(Path("model")) as draft:
        (draft / "corrections.txt").write_text("mine")
    for command in (
        "convert many.txt --format lines --split -o model",
        "convert many.txt -o model/corrections.txt",
        "tag many.txt -o model/corrections.txt",
        "seeds many.txt -o model/corrections.txt",
    ):
        assert "Choose another output" in tempboot(*command.split()).err
    assert Path("model/corrections.txt").read_text() == "mine"
    Path("many.ann").touch()
    assert "also an input" in tempboot("convert", "many.ann", "-o", "many.txt").err
