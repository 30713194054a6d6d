from pathlib import Path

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
