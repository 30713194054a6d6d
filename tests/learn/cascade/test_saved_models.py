import json
import re
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
import spacy
import srsly

from spacy_tempboot import artifact
from spacy_tempboot.learn.assembly import assemble
from spacy_tempboot.learn.task import Model
from spacy_tempboot.patterns.elements import Form
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.soft.model import SoftModel

FORMAT_1 = Path(__file__).parent / "format-1"
NAMES = ["Ann Abbot", "Bo Brook", "Cyril Crane", "Dana Dunn", "Emil Eaton"]
NEW = "Who: Ivo Jansen\nTime: 4:15 - 5:45\nHost: Kim Lowe\n\nSent at 9:12."
WANTED = [("Ivo Jansen", "speaker"), ("4:15", "stime"), ("5:45", "etime")]
PEOPLE = ["mayor", "priest", "farmer", "judge", "driver", "teacher", "guard"]


def write_announcements(folder, key="Who"):
    Path(folder).mkdir()
    for hour, name in enumerate(NAMES, 1):
        times = f"<stime>{hour}:30</stime> - <etime>{hour + 1}:00</etime>"
        text = f"{key}: <speaker>{name}</speaker>\nTime: {times}\nHost: Faye Frost\n\nSent at {hour}:05."
        Path(folder, f"{hour}.txt").write_text(text)


def tagged(tempboot, *texts):
    Path("new.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    lines = tempboot("tag", "new.jsonl", "--model", "out").out.splitlines()
    return [[(span["text"], span["label"]) for span in json.loads(line)["spans"]] for line in lines]


def files_holding(word, folder):
    def content(path):
        return (
            zlib.decompress(srsly.read_msgpack(path)["body"])
            if path.suffix == ".msgpack"
            else path.read_bytes()
        )

    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return [path.name for path in paths if word.encode() in content(path).lower()]


def delete(word, folder):
    path = Path(folder, "temporal_hard_rules/classes.txt")
    path.write_text(re.sub(rf" \| {word}|^<.*> = {word}$", "", path.read_text(), flags=re.MULTILINE))


def released(name):
    return artifact.soft_from_bytes((FORMAT_1 / f"{name}.msgpack").read_bytes())


def test_spans_are_learned_corrected_and_learned_again(tempboot):
    write_announcements("first")
    write_announcements("second", key="Presenter")
    assert tempboot("bootstrap", "--labelled", "first", "--output", "out").status == 0
    assert tagged(tempboot, NEW) == [WANTED]
    Path("out/temporal_hard_rules/corrections.txt").write_text("veto:speaker jo kerr\n")
    assert tempboot("bootstrap", "--labelled", "second", "--start", "out", "--output", "out").status == 0
    texts = NEW, NEW.replace("Who", "Presenter"), NEW.replace("Ivo Jansen", "Jo Kerr")
    assert tagged(tempboot, *texts) == [WANTED, WANTED, WANTED[1:]]


def test_fillers_are_learned_and_learned_again(tempboot):
    def report(victim, other, verb):
        return f"A {other} said that gunmen {verb} the\n{victim} near a farm."

    for verbs, start in ((["killed"], "scratch"), (["killed", "seized"], "out")):
        rows = [
            {"text": report(victim, other, verbs[-1]), "roles": {"victim": [[victim.upper(), "absent"]]}}
            for victim, other in zip(PEOPLE, PEOPLE[1:])
        ]
        srsly.write_jsonl("roles.jsonl", rows)
        assert tempboot("bootstrap", "--labelled", "roles.jsonl", "--start", start, "-o", "out").status == 0
        for spans in tagged(tempboot, *(report("banker", "nurse", verb) for verb in verbs)):
            assert spans == [("banker", "victim")]


@pytest.mark.parametrize("name", ["default", "xiao-soft"])
def test_phrase_taggers_of_format_1_give_the_spans_that_they_gave(name):
    soft = released(name)
    for model in (soft, artifact.soft_from_bytes(artifact.soft_to_bytes(soft))):
        doc = assemble(spacy.blank("en"), Model(model.rules, model))(NEW)
        found = [[span.text, span.label_, round(span._.timex_score, 3)] for span in doc.spans["timex"]]
        assert found == srsly.read_json(FORMAT_1 / "spans.json")[name]


def test_a_word_of_the_start_stands_only_where_the_user_can_delete_it(tempboot):
    start = RuleSet(classes={"time": ((Form("cockcrow"),),), "weekday": ((Form("zorbday"),),)})
    assemble(spacy.blank("en"), Model(start, SoftModel(start))).to_disk("start")
    write_announcements("first")
    assert tempboot("bootstrap", "--labelled", "first", "--start", "start", "--output", "out").status == 0
    for word in ("cockcrow", "zorbday"):
        assert files_holding(word, "out") == ["classes.txt"]
        delete(word, "out")
        assert not files_holding(word, "out")
    assert tagged(tempboot, NEW) == [WANTED]


@pytest.mark.parametrize("deleted_first", [False, True])
def test_a_word_that_format_1_copied_can_be_deleted(deleted_first, tmp_path):
    [scorer] = released("default").scorers
    source = replace(scorer.source, classes=scorer.source.classes + "\n<time> = cockcrow")
    rules = RuleSet(classes={"time": ((Form("cockcrow"),),)})
    soft = SoftModel(rules, (replace(scorer, source=source),))
    assemble(spacy.blank("en"), Model(rules, soft)).to_disk(tmp_path)
    assert files_holding("cockcrow", tmp_path) == ["classes.txt"]
    if deleted_first:
        delete("cockcrow", tmp_path)
    loaded = spacy.load(tmp_path)
    component = loaded.get_pipe("temporal_soft_patterns")
    assert ("cockcrow" in component.soft_model.scorers[0].source.classes) != deleted_first
    component.soft_model = replace(component.soft_model, scorers=soft.scorers)
    loaded.to_disk(tmp_path)
    assert files_holding("cockcrow", tmp_path) == ["classes.txt"] * (not deleted_first)
