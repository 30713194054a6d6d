"""What a pipeline keeps when `bootstrap` replaces it or starts from it."""

import json
import random
from pathlib import Path

import numpy
import pytest
import spacy

CORRECTIONS = "temporal_hard_rules/corrections.txt"


@pytest.fixture
def learn(tempboot):
    def run(output, *options, seeds="next week\n", status=0):
        Path("seeds.txt").write_text(seeds, encoding="utf-8")
        result = tempboot("bootstrap", "--output", output, "--seeds", "seeds.txt", *options)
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
    Path(path).write_text(Path(path).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


def test_corrections_stay_as_they_were_written(learn):
    learn("m")
    append(f"m/{CORRECTIONS}", "# agreed\ntag cockcrow  # why\n\n# tag sundown\noff tag right? now # noisy\n")
    written = Path(f"m/{CORRECTIONS}").read_text()
    learn("m")
    learn("m", "--start", "m")
    assert Path(f"m/{CORRECTIONS}").read_text() == written


def test_an_edit_of_the_learned_rules_moves_with_its_comment(learn):
    learn("m")
    append("m/temporal_hard_rules/rules.txt", "tag cockcrow  # from the diaries\n")
    replace_in("m/temporal_hard_rules/rules.txt", "tag right? now", "off tag right? now")
    learn("m")
    moved = Path(f"m/{CORRECTIONS}").read_text()
    assert "# from the diaries" in moved and "off tag right? now" in moved
    assert spans("m", "Now, at cockcrow.") == ["cockcrow"]


def test_the_start_has_the_last_word_on_its_own_lines(learn):
    learn("first")
    append(f"first/{CORRECTIONS}", "veto friday\nveto monday\n")
    learn("second", "--start", "first")
    replace_in(f"first/{CORRECTIONS}", "veto friday\n", "")
    replace_in(f"second/{CORRECTIONS}", "veto monday\n", "tag cockcrow\n")
    learn("second", "--start", "first")
    assert spans("second", "On Friday or Monday at cockcrow.") == ["Friday", "Monday", "cockcrow"]


def test_edits_follow_a_class_that_gets_another_name(learn):
    chance = random.Random(0)
    frames = ["Volvió tras {} sin fiebre.", "Lo tomó durante {} y mejoró.", "Hace {} que tose."]
    units = ["días", "meses", "semanas", "horas"]
    texts = (
        chance.choice(frames).format(f"{chance.randint(2, 30)} {chance.choice(units)}") for _ in range(300)
    )
    Path("notes.jsonl").write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    options = ["--lang", "es", "--corpus", "notes.jsonl"]
    learn("m", *options, seeds="3 días\n2 meses\n")
    (name,) = spacy.load("m").get_pipe("temporal_hard_rules").rules.classes
    append(f"m/{CORRECTIONS}", f"<{name}> = lustros\noff <{name}> = meses\n<spare> = x\n")
    result = learn("m", *options, seeds="3 semanas\n2 horas\n")
    assert name not in spacy.load("m").get_pipe("temporal_hard_rules").rules.classes
    assert spans("m", "Tras 2 lustros, 5 meses o 4 días.") == ["2 lustros", "4 días"]
    assert "No rule uses <spare>" in result.err and f"uses <{name}>" not in result.err


@pytest.mark.parametrize("output, options", [("m", []), ("next", ["--start", "m"])])
def test_settings_and_terms_are_kept(learn, output, options):
    learn("m")
    nlp = spacy.blank("en")
    nlp.add_pipe("temporal_hard_rules", config={"spans_key": "t", "annotate_ents": True}).add_phrase("q6h")
    normalizer = nlp.add_pipe("temporal_normalizer", name="values", config={"spans_key": "t"})
    normalizer.add_terms({"q6h": {"type": "SET", "value": "PT6H"}})
    nlp.to_disk("m")
    learn(output, *options)
    doc = spacy.load(output)("Take it q6h.")
    assert [span._.timex_value for span in doc.spans["t"]] == ["PT6H"]
    assert [entity.text for entity in doc.ents] == ["q6h"]


def test_the_words_that_the_start_has_read_are_left_behind(learn):
    learn("first")
    nlp = spacy.load("first")
    nlp.vocab.set_vector("fortnight", numpy.ones(3, dtype="f"))
    nlp("Mr Quixby came.")
    nlp.to_disk("first")
    learn("second", "--start", "first")
    assert "Quixby" in spacy.load("first").vocab.strings
    saved = Path("second/vocab/strings.json").read_text()
    assert "Quixby" not in saved and "fortnight" in saved


def test_a_forgotten_option_does_not_spoil_the_pipeline(learn):
    learn("m", "--lang", "fr")
    assert "--lang fr" in learn("m", status=1).err
    learn("m", "--lang", "en")
    append(f"m/{CORRECTIONS}", "tag pos:NUM lemma:moon\n")
    assert "--base" in learn("m", status=1).err
