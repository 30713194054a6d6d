"""What a pipeline keeps when `bootstrap` replaces it or starts from it."""

import json
import os
import random
from pathlib import Path

import numpy
import pytest
import spacy

from spacy_tempboot.cli import bootstrap
from spacy_tempboot.learn import saving

RULES = "temporal_hard_rules/rules.txt"
CLASSES = "temporal_hard_rules/classes.txt"
CORRECTIONS = "temporal_hard_rules/corrections.txt"
OVER_IT_OR_IN_PLACE = pytest.mark.parametrize("options", [[], ["--start", "m"]], ids=["over it", "in place"])


@pytest.fixture
def learn(tempboot):
    def run(
        output, *options, seeds="next week\nright now\nfriday\nmonday\n", status=0, lang=("--lang", "xx")
    ):
        Path("seeds.txt").write_text(seeds, encoding="utf-8")
        result = tempboot("bootstrap", "--output", output, "--seeds", "seeds.txt", *lang, *options)
        assert result.status == status, result.err
        return result

    return run


def spans(folder, text):
    doc = spacy.load(folder)(text)
    return [span.text for span in doc.spans["timex"]]


def append(path, lines):
    with open(path, "a", encoding="utf-8") as file:
        file.write(lines)


def replace_in(path, old, new):
    assert old in Path(path).read_text(encoding="utf-8")
    Path(path).write_text(Path(path).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def delete_lines(path, word):
    lines = Path(path).read_text(encoding="utf-8").splitlines(keepends=True)
    Path(path).write_text("".join(line for line in lines if word not in line), encoding="utf-8")


def mentions(folder, word):
    return any(word.encode() in path.read_bytes() for path in Path(folder).rglob("*") if path.is_file())


def test_corrections_stay_as_they_were_written_and_idle_ones_are_named(learn):
    learn("m")
    written = "# agreed\ntag cockcrow  # why\n\n# tag sundown\noff tag right now # noisy\noff tag gone\n"
    Path(f"m/{CORRECTIONS}").write_text(written)
    learn("m")
    warned = learn("m", "--start", "m").err
    assert Path(f"m/{CORRECTIONS}").read_text() == written
    assert warned.count("Warning") == 1 and "corrections.txt, line 6" in warned


def test_an_edit_of_the_learned_rules_moves_with_its_comment(learn):
    learn("m")
    append(f"m/{RULES}", "tag cockcrow  # from the diaries\n")
    replace_in(f"m/{RULES}", "tag right now", "off tag right now")
    learn("m")
    moved = Path(f"m/{CORRECTIONS}").read_text()
    assert "# from the diaries" in moved and "off tag right now" in moved
    assert spans("m", "Right now, at cockcrow.") == ["cockcrow"]


def test_a_deleted_rule_stays_out_though_its_seed_is_given_again(learn):
    learn("m")
    delete_lines(f"m/{RULES}", "friday")
    for output, options in (("next", ["--start", "m"]), ("m", []), ("m", ["--start", "m"])):
        assert "Warning" not in learn(output, *options).err
        assert not mentions(output, "friday")
    assert spans("m", "Friday or Monday") == ["Monday"]


def test_the_start_has_the_last_word_on_its_own_lines(learn):
    learn("first")
    append(f"first/{CORRECTIONS}", "veto friday\nveto [monday] quixby\n")
    learn("second", "--start", "first")
    replace_in(f"first/{CORRECTIONS}", "veto friday\n", "")
    replace_in(f"second/{CORRECTIONS}", "veto [monday] quixby\n", "tag cockcrow\n")
    assert not mentions("second", "quixby")
    learn("second", "--start", "first")
    assert spans("second", "On Friday or Monday Quixby at cockcrow.") == ["Friday", "Monday", "cockcrow"]


@pytest.mark.parametrize("deleting", [False, True])
def test_edits_follow_a_class_that_gets_another_name(learn, deleting):
    chance = random.Random(0)
    frames = ["Volvió tras {} sin fiebre.", "Lo tomó durante {} y mejoró.", "Hace {} que tose."]
    units = ["días", "meses", "semanas", "horas", "años"]
    texts = (
        chance.choice(frames).format(f"{chance.randint(2, 30)} {chance.choice(units)}") for _ in range(300)
    )
    Path("notes.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    learn("m", "--corpus", "notes.jsonl", seeds="3 días\n2 meses\n")
    (name,) = spacy.load("m").get_pipe("temporal_hard_rules").rules.classes
    append(f"m/{CORRECTIONS}", f"<{name}> = lustros\n" + f"off <{name}> = años\n" * (not deleting))
    if deleting:
        replace_in(f"m/{CLASSES}", "años", "lustros")
    learn("m", "--corpus", "notes.jsonl", seeds="3 semanas\n2 horas\n")
    assert name not in spacy.load("m").get_pipe("temporal_hard_rules").rules.classes
    assert spans("m", "Tras 2 lustros, 5 años o 4 días.") == ["2 lustros", "4 días"]
    assert mentions("m", "años") != deleting


@pytest.mark.parametrize("output, options", [("m", []), ("m", ["--start", "m"]), ("next", ["--start", "m"])])
def test_settings_terms_components_and_meta_data_are_kept(learn, output, options):
    learn("m")
    nlp = spacy.blank("xx")
    nlp.meta.update(name="clinic", version="2.1.0", license="CC0", ward="B")
    nlp.add_pipe("sentencizer")
    hard = nlp.add_pipe("temporal_hard_rules", config={"spans_key": "t", "annotate_ents": True})
    hard.from_disk("m/temporal_hard_rules").add_phrase("q6h")
    normalizer = nlp.add_pipe("temporal_normalizer", name="values", config={"spans_key": "t"})
    normalizer.add_terms({"q6h": {"type": "SET", "value": "PT6H"}})
    nlp.add_pipe("entity_ruler", name="drugs").add_patterns([{"label": "DRUG", "pattern": "aspirin"}])
    nlp.disable_pipe("sentencizer")
    nlp.to_disk("m")
    learn(output, *options)
    nlp = spacy.load(output)
    doc = nlp("Take aspirin q6h.")
    assert [span._.timex_value for span in doc.spans["t"]] == ["PT6H"]
    assert [entity.text for entity in doc.ents] == ["aspirin", "q6h"]
    assert nlp.pipe_names == ["temporal_hard_rules", "temporal_soft_patterns", "values", "drugs"]
    assert nlp.disabled == ["sentencizer"]
    assert [nlp.meta[key] for key in ("name", "version", "license", "ward")] == [
        "clinic",
        "2.1.0",
        "CC0",
        "B",
    ]


@OVER_IT_OR_IN_PLACE
def test_work_that_is_saved_during_the_run_is_kept(learn, monkeypatch, options):
    learn("m")
    words = iter(["dusk", "dawn"])

    def correcting_before(function):
        def correct_then_call(*arguments):
            if word := next(words, None):
                append(f"m/{CORRECTIONS}", f"tag {word}\n")
                append("m/review.jsonl", f'{{"question": "{word}"}}\n')
            return function(*arguments)

        return correct_then_call

    # The second comes after the pipeline has been read for the last time.
    monkeypatch.setattr(bootstrap, "write_report", correcting_before(bootstrap.write_report))
    monkeypatch.setattr(saving, "assemble", correcting_before(saving.assemble))
    learn("m", *options)
    assert spans("m", "From dusk to dawn.") == ["dusk", "dawn"]
    assert Path("m/review.jsonl").read_text() == '{"question": "dusk"}\n{"question": "dawn"}\n'


def test_answers_that_came_from_the_start_outlive_the_next_retraining(learn):
    # The folder has the name of an installed package.
    learn("numpy")
    append("numpy/review.jsonl", '{"question": "a"}\n')
    learn("m", "--start", "numpy")
    learn("m")
    assert Path("m/review.jsonl").read_text() == '{"question": "a"}\n'


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_linked_corrections_stay_linked(learn, link):
    learn("m")
    Path("team.txt").write_text("tag dusk\n")
    Path(f"m/{CORRECTIONS}").unlink()
    link(Path("team.txt").resolve(), f"m/{CORRECTIONS}")
    append(f"m/{RULES}", "tag dawn\n")
    learn("m")
    assert Path("team.txt").samefile(f"m/{CORRECTIONS}")
    assert Path("team.txt").read_text().startswith("tag dusk\ntag dawn")


def test_the_words_that_the_start_has_read_are_left_behind(learn):
    learn("first")
    nlp = spacy.load("first")
    nlp.vocab.set_vector("fortnight", numpy.ones(3, dtype="f"))
    nlp("Mr Quixby came.")
    nlp.to_disk("first")
    assert mentions("first", "Quixby")
    for output, options in (("second", ["--start", "first"]), ("first", [])):
        learn(output, *options)
        assert not mentions(output, "Quixby") and mentions(output, "fortnight")


def test_a_forgotten_option_does_not_spoil_the_pipeline(learn):
    learn("m")
    assert "--lang xx" in learn("m", status=1, lang=()).err
    append(f"m/{CORRECTIONS}", "tag pos:NUM lemma:moon\n")
    assert "--base" in learn("m", status=1).err
