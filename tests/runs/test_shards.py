import os
import stat
import time

import pytest
import spacy

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.documents import Document
from spacy_tempboot.runs import cache
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.executor import open_executor
from spacy_tempboot.runs.shards import build_corpus
from spacy_tempboot.text.annotation import annotate

NLP = spacy.blank("en")
DOCUMENTS = [Document(number, f"word{number} " * 10_000) for number in range(12)]


def count(shard, word):
    return sum(pieces.text.split().count(word) for pieces in shard.texts())


def test_shards_are_reused_until_their_text_changes(tmp_path):
    corpus = build_corpus(DOCUMENTS, NLP, tmp_path)
    assert (corpus.words, corpus.documents, corpus.reused) == (120_000, 12, 0)
    assert list(corpus.map(count, "word5")) == [0, 10_000, 0]
    again = build_corpus(DOCUMENTS, NLP, tmp_path)
    assert (again.reused, again.fingerprint) == (3, corpus.fingerprint)
    changed = build_corpus([*DOCUMENTS[:-1], Document(11, "other")], NLP, tmp_path)
    assert changed.reused == 2 and changed.fingerprint != corpus.fingerprint
    assert stat.S_IMODE(corpus.shards[0].path.parent.stat().st_mode) == 0o700


def test_a_long_document_spreads_over_shards(tmp_path):
    text = "One more sentence\ud800.\n\n" * 60_000
    corpus = build_corpus([Document("long", text)], NLP, tmp_path)
    assert len(corpus.shards) > 2
    parts = [pieces.text for shard in corpus.shards for pieces in shard.texts()]
    assert "".join(parts) == text.replace("\ud800", "\ufffd")


def test_annotation_follows_the_pipeline_whatever_the_executor(tmp_path, core_nlp):
    documents = [Document("a", "Ann left last week.")]
    assert next(build_corpus(documents, NLP, tmp_path).shards[0].texts()).annotation is None
    with open_executor(2) as executor:
        corpus = build_corpus(documents, core_nlp, tmp_path, executor)
    assert corpus.reused == 0
    assert next(corpus.shards[0].texts()).annotation == annotate(core_nlp(documents[0].text))
    assert build_corpus(documents, core_nlp, tmp_path).reused == 1
    with core_nlp.select_pipes(disable=["ner"]):
        assert build_corpus(documents, core_nlp, tmp_path).reused == 0


def test_a_damaged_shard_is_rebuilt_by_the_next_run(tmp_path):
    corpus = build_corpus(DOCUMENTS[:1], NLP, tmp_path)
    os.truncate(corpus.shards[0].path, 100)
    with pytest.raises(TempbootError, match="damaged"):
        list(corpus.map(count, "word0"))
    assert list(build_corpus(DOCUMENTS[:1], NLP, tmp_path).map(count, "word0")) == [10_000]


def test_the_cache_drops_old_entries_and_only_its_own(tmp_path, monkeypatch):
    paths = [shard.path for shard in build_corpus(DOCUMENTS, NLP, tmp_path).shards]
    paths.append(paths[0].with_name("notes.txt"))
    paths[-1].touch()
    for path, days in zip(paths, (cache.KEEP_DAYS + 1, 2, 0, 99)):
        os.utime(path, (time.time() - days * 86_400,) * 2)
    cache.open_cache(tmp_path)
    assert [path.exists() for path in paths] == [False, True, True, True]
    monkeypatch.setattr(cache, "MAX_BYTES", 1)
    cache.open_cache(tmp_path)
    assert [path.exists() for path in paths] == [False, False, True, True]


def test_checkpoints_belong_to_their_inputs(tmp_path):
    first = Checkpoints.of_run(tmp_path, "inputs")
    assert first.resume("step", lambda: {"pair": (1, 2)}) == {"pair": [1, 2]}
    assert Checkpoints.of_run(tmp_path, "inputs").resume("step", lambda: "new") == {"pair": [1, 2]}
    assert Checkpoints.of_run(tmp_path, "others").resume("step", lambda: "new") == "new"
    first.clear()
    assert Checkpoints.of_run(tmp_path, "inputs").resume("step", lambda: "new") == "new"
