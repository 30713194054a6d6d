import random
import re
from dataclasses import replace

import pytest
import spacy

from spacy_tempboot import artifact
from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.readers import read_documents
from spacy_tempboot.learn.assembly import assemble
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.task import Model, Task
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.executor import open_executor
from spacy_tempboot.runs.shards import Corpus, build_corpus
from spacy_tempboot.text.annotation import annotate
from spacy_tempboot.text.pieces import Pieces

FIRST = ["Ann", "Bo", "Cyril", "Dana", "Emil", "Faye", "Gus", "Hana"]
LAST = ["Abbot", "Brook", "Crane", "Dunn", "Eaton", "Frost", "Grey", "Hart"]
NEW = "Who: Ivo Jansen\nTime: 4:15 - 5:45\nHost: Kim Lowe\n\nSent at 9:12."
WANTED = [("Ivo Jansen", "speaker"), ("4:15", "stime"), ("5:45", "etime")]


def document(marked, number=0):
    text, spans = "", []
    for plain, label, filler in re.findall(r"([^\[]*)(?:\[(\w+) ([^\]]*)\])?", marked):
        text += plain
        if label:
            spans.append({"start": len(text), "end": len(text) + len(filler), "label": label})
            text += filler
    return Document(number, text, spans=spans)


def announcements(count, seed, key="Who"):
    pick = random.Random(seed)
    for number in range(count):
        speaker, host = (f"{pick.choice(FIRST)} {pick.choice(LAST)}" for _ in range(2))
        hour = pick.randint(1, 8)
        times = f"[stime {hour}:30] - [etime {hour + 1}:00]"
        yield document(
            f"{key}: [speaker {speaker}]\nTime: {times}\nHost: {host}\n\nSent at {hour}:0{number % 9}."
        )


def learn(labelled, config="default", start=None, corpus=None, checkpoints=None, nlp=None):
    task = Task(
        nlp or spacy.blank("en"),
        corpus or Corpus(),
        checkpoints or Checkpoints(),
        labelled=tuple(labelled),
    )
    return load_recipe(config)(task, start or Model())


def spans(model, text, disable=(), nlp=None):
    doc = assemble(nlp or spacy.blank("en"), model)(text, disable=disable)
    return [(span.text, span.label_) for span in doc.spans["timex"]]


def bundled():
    return Model(artifact.bundled_rules(), artifact.bundled_soft())


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return build_corpus(announcements(30, 1), spacy.blank("en"), tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def outcome(corpus):
    return learn(announcements(6, 0), corpus=corpus)


@pytest.mark.parametrize("disable", [(), ("temporal_soft_patterns",), ("temporal_hard_rules",)])
def test_any_labels_with_either_component(outcome, disable):
    assert spans(outcome.model, NEW, disable) == WANTED
    assert outcome.history[1].figures["soft tags"] > 30


@pytest.mark.parametrize("count", [2, 3])
def test_very_few_documents(count):
    assert spans(learn(announcements(count, 0)).model, NEW) == WANTED


@pytest.mark.parametrize(
    ("config", "has_rules", "has_weights"),
    [("xiao", True, True), ("xiao-soft", False, True), ("xiao-grid", True, False)],
)
def test_the_papers_configs(config, has_rules, has_weights, corpus):
    model = learn(announcements(6, 0), config, corpus=corpus).model
    assert (bool(model.rules.rules), bool(model.soft.scorers)) == (has_rules, has_weights)
    assert not any(scorer.judged for scorer in model.soft.scorers)
    assert set(WANTED[:2]) <= set(spans(model, NEW)) <= set(WANTED)


def test_the_papers_cascade_is_precise_on_real_announcements(shared, tmp_path):
    documents = [d for d in read_documents(shared / "data/seminars/train.jsonl") if len(d.text) < 700]
    labelled, raw, held_out = documents[:12], documents[12:36], documents[36:]
    outcome = learn(labelled, "xiao", corpus=build_corpus(raw, spacy.blank("en"), tmp_path))
    docs = assemble(spacy.blank("en"), outcome.model).pipe(d.text for d in held_out)
    found = {
        (n, s.start_char, s.end_char, s.label_) for n, doc in enumerate(docs) for s in doc.spans["timex"]
    }
    wanted = {(n, s["start"], s["end"], s["label"]) for n, d in enumerate(held_out) for s in d.spans}
    assert len(found & wanted) / len(found) > 0.5
    assert len(found & wanted) / len(wanted) > 0.45


def test_resumed_and_parallel_runs_give_the_same_bytes(outcome, corpus, tmp_path):
    with open_executor(2) as executor:
        parallel = learn(
            announcements(6, 0), corpus=replace(corpus, executor=executor), checkpoints=Checkpoints(tmp_path)
        )
    for name in ("2", "3", "finish"):
        (tmp_path / f"labelled-documents-{name}.msgpack").unlink(missing_ok=True)
    checkpoints = Checkpoints(tmp_path)
    resumed = learn(announcements(6, 0), corpus=corpus, checkpoints=checkpoints)
    assert checkpoints.resumed == 2
    assert len({artifact.soft_to_bytes(each.model.soft) for each in (outcome, parallel, resumed)}) == 1


def test_the_user_outranks_soft_patterns_for_any_label(outcome):
    nlp = assemble(spacy.blank("en"), outcome.model)
    nlp.get_pipe("temporal_hard_rules").add_rules("veto:speaker ivo jansen\ntag:speaker kim lowe")
    doc = nlp(NEW)
    assert [span.text for span in doc.spans["timex"]] == ["4:15", "5:45", "Kim Lowe"]


def test_a_role_whose_fillers_are_not_in_the_text_is_refused():
    with pytest.raises(TempbootError, match="role victim"):
        learn([Document(0, "Nothing happened.", roles={"victim": [["the mayor"]]})])


def test_the_rest_of_a_report_tells_whether_it_has_a_victim(core_nlp):
    def report(person, attack):
        scene = "A bomb exploded and rebels fired rifles." if attack else "Rain fell and rivers flooded."
        text = f"{scene} {'It is so, as we all know. ' * 2}The {person} died."
        return Document(0, text, roles={"victim": [[person]] * attack})

    people = ["mayor", "priest", "farmer", "judge", "driver", "teacher"]
    model = learn([report(person, attack) for person in people for attack in (0, 1)], nlp=core_nlp).model
    texts = [report("banker", attack).text for attack in (0, 1)]
    soft = artifact.soft_from_bytes(artifact.soft_to_bytes(model.soft))
    found = [soft(Pieces(text, annotate(core_nlp(text)))) for text in texts]
    assert [[span.label for span in each] for each in found] == [[], ["victim"]]


def test_new_labels_are_learned_beside_the_bundled_ones():
    found = spans(learn(announcements(6, 0), start=bundled()).model, NEW + " See you next Tuesday.")
    assert set(found) >= {*WANTED, ("next Tuesday", "TIMEX")}


def test_labels_correct_the_bundled_model_and_keep_the_rest():
    days = ["Monday", "Tuesday", "Friday", "June 3", "Sunday", "May 9"]
    labelled = [
        document(f"Seen [TIMEX on {day}], and given [TIMEX 6 sleeps]. He is well now.") for day in days
    ]
    model = learn(labelled, start=bundled()).model
    text = "We met on Thursday, as we did two years ago. Wait 8 sleeps. He is well now."
    assert [text for text, _ in spans(bundled(), text)] == ["Thursday", "two years ago", "now"]
    assert [text for text, _ in spans(model, text)] == ["on Thursday", "two years ago", "8 sleeps"]
    assert {"count": 6, "precision": 1.0} in [rule.stats for rule in model.rules.rules[:3]]
    doc = assemble(spacy.blank("en"), model)("We met on June 3, 2024.")
    assert [(span.text, span._.timex_value) for span in doc.spans["timex"]] == [
        ("on June 3, 2024", "2024-06-03")
    ]


def test_a_few_labels_that_disagree_do_not_overturn_the_bundled_weights():
    days = ["[TIMEX yesterday]", "yesterday", "yesterday"] * 2
    labelled = [document(f"It came {day} {name.lower()}. " * 2) for day, name in zip(days, LAST)]
    model = learn(labelled, start=bundled()).model
    assert spans(model, "It came yesterday india.") == [("yesterday", "TIMEX")]


def test_features_that_need_a_parse_refuse_a_pipeline_without_one(core_nlp):
    model = learn(announcements(4, 0), nlp=core_nlp).model
    with pytest.raises(TempbootError, match="soft patterns need"):
        spans(model._replace(rules=model.rules.with_rules(())), NEW)
