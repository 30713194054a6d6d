"""Most of these learn for the language xx, whose tokenizer is quick to build and which has no grammar."""

import json
import os
import stat
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest
import spacy

from spacy_tempboot import extract
from spacy_tempboot.learn.recipe import Recipe
from spacy_tempboot.learn.task import Suggestion
from spacy_tempboot.runs import cache

XX = ("--lang", "xx")


@pytest.fixture
def run(tempboot):
    Path("seeds.txt").write_text("the 30th ultimo\nlast week\nnever seen\n")
    notes = [f"Mr Quixby{'abc'[n % 3] * n} wrote on the {n + 4}th ultimo, not last week." for n in range(12)]
    Path("notes.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in notes))
    return lambda *more: tempboot("bootstrap", "--output", "out", "--seeds", "seeds.txt", *more)


def spans(text, folder="out"):
    doc = spacy.load(folder)(text)
    return [span.text for span in doc.spans["timex"]]


def files(folder="out"):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def quote_the_corpus(folder):
    return any(b"uixby" in data for data in files(folder).values())


def test_it_writes_a_pipeline_and_a_private_report_and_leaves_the_text_nowhere_else(run):
    result = run("--corpus", "notes.jsonl")
    assert result.status == 0
    assert spans("On the 2nd ultimo and on Friday.") == ["the 2nd ultimo", "Friday"]
    assert "never seen" in result.out and "tempboot tag" in result.out
    assert "Quixby" in Path("out-report.html").read_text()
    assert stat.S_IMODE(Path("out-report.html").stat().st_mode) == 0o600
    assert not quote_the_corpus("out") and not quote_the_corpus("cache")
    assert "Quixby" not in result.out + result.err


def test_a_terminal_gets_quotes_and_a_named_cache_keeps_the_corpus(run, monkeypatch):
    Path("out-report.html").touch(0o644)
    monkeypatch.setattr(type(sys.stdout), "isatty", lambda self: True, raising=False)
    assert "[the 4th ultimo]" in run(*XX, "--corpus", "notes.jsonl", "--cache", "kept").out
    assert quote_the_corpus("kept")
    assert stat.S_IMODE(Path("out-report.html").stat().st_mode) == 0o600


def test_what_a_stopped_run_leaves_expires_at_any_command(run, tempboot, monkeypatch):
    def stop(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("spacy_tempboot.cli.bootstrap.write_report", stop)
    assert run(*XX, "--corpus", "notes.jsonl").status != 0
    tempboot("convert", "seeds.txt")
    assert quote_the_corpus("cache")
    for path in Path("cache").rglob("*"):
        os.utime(path, (time.time() - (cache.KEEP_DAYS + 1) * 86_400,) * 2)
    tempboot("convert", "seeds.txt")
    assert not files("cache")


def test_a_base_pipeline_keeps_no_word_of_the_corpus(run, core_nlp):
    assert run("--corpus", "notes.jsonl", "--config", "poveda", "--start", "scratch").status == 0
    assert "ner" in json.loads(Path("out/meta.json").read_text())["pipeline"]
    assert not quote_the_corpus("out")


@pytest.mark.parametrize(
    "options, values",
    [([], ["2024-03-14", "P2D"]), (["--start", "scratch"], ["P2D"])],
    ids=["cldr", "scratch"],
)
def test_a_language_that_needs_no_segmenter_and_is_not_bundled(tempboot, options, values):
    Path("seeds.txt").write_text("สองตื่น => 2 days\n", encoding="utf-8")
    assert tempboot("bootstrap", "-o", "out", "--seeds", "seeds.txt", "--lang", "th", *options).status == 0
    found = extract("เมื่อวาน และ สองตื่น", dct="2024-03-15", model="out")
    assert [span["value"] for span in found] == values


def test_written_rules_and_cue_words_go_into_the_model(run):
    Path("first.txt").write_text(
        "<meal> = brunch => noon\ntag at <meal> => <meal>\ntag dusk\n<cue-past> = woz\n"
    )
    Path("second.txt").write_text("tag after <meal>\noff tag dusk\n")
    assert run(*XX, "--rules", "first.txt", "--rules", "second.txt").status == 0
    found = extract("At brunch, at dusk, after brunch, last week.", dct="2024-03-15", model="out")
    assert [span["text"] for span in found] == ["At brunch", "after brunch", "last week"]
    assert found[0]["value"].startswith("2024-03-15T12")
    assert "<cue-past> = woz" in Path("out/temporal_hard_rules/classes.txt").read_text()


BAD_OPTIONS = [
    (["--corpus", "missing.txt"], "missing.txt"),
    (["--corpus", "broken.jsonl"], "broken.jsonl, line 2"),
    (["--negatives", "seeds.txt"], "is in both"),
    (["--rules", "slip.txt"], "slip.txt, line 1"),
    (["--lang", "zz"], "no language 'zz'"),
    (["--start", "cldr"], "CLDR does not describe it"),
    (["--base", "no_such_pipeline"], "not installed"),
    (["--base", "numpy"], "cannot load the pipeline numpy"),
    (["--start", "nowhere"], "nowhere does not exist"),
    (["--config", "nothing"], "no such config"),
    (["--config", "xiao"], "no [seeds] section"),
    (["--label", "TWO WORDS"], "has a space"),
    (["--report", "out/report.html"], "may not lie in the pipeline"),
    (["--report", "out"], "may not lie in the pipeline"),
    (["--report", "."], "is a folder"),
    (["--report", "slip.txt"], "not an earlier report"),
    (["--output", "other", "--report", "out/temporal_hard_rules/corrections.txt"], "is a part of"),
    (["--output", "out/temporal_hard_rules"], "not an earlier output"),
    (["--output", "splits"], "holds the splits"),
]


def test_bad_input_gets_one_error_and_leaves_earlier_outputs_whole(run, tempboot):
    Path("broken.jsonl").write_text('{"text": "fine"}\n{"text": \n')
    Path("slip.txt").write_text("off deadbeef\n")
    assert run(*XX).status == tempboot("convert", "notes.jsonl", "--split", "-o", "splits").status == 0
    before = files("out"), files("splits")
    for options, message in BAD_OPTIONS:
        result = run(*XX, *options)
        assert result.status == 1 and message in result.err, options
    assert "holds the pipeline" in tempboot("convert", "notes.jsonl", "--split", "-o", "out").err
    assert (files("out"), files("splits")) == before


def test_labelled_english_time_expressions_get_the_grammar_from_scratch(tempboot):
    Path("gold.txt").write_text("It came <TIMEX>yesterday</TIMEX> and it leaves on <TIMEX>Friday</TIMEX>.")
    assert tempboot("bootstrap", "-o", "out", "--labelled", "gold.txt", "--start", "scratch").status == 0
    assert spans("It lasted two weeks.") == ["two weeks"]


def test_an_export_can_be_the_corpus_beside_ordinary_seeds_and_labels(tempboot):
    Path("seeds.txt").write_text("l'été dernier\n", encoding="utf-8")
    Path("export.txt").write_bytes("ref;body\n1;Il est venu l'été dernier.\n".encode("cp1252"))
    gold = {"text": "Hier il pleuvait.", "spans": [{"start": 0, "end": 4, "label": "TIMEX"}]}
    Path("gold.jsonl").write_text(json.dumps(gold))
    inputs = ["--seeds", "seeds.txt", "--labelled", "gold.jsonl", "--corpus", "export.txt", *XX]
    reading = ["--format", "csv", "--text-column", "body", "--id-column", "ref", "--encoding", "cp1252"]
    result = tempboot("bootstrap", "-o", "out", *inputs, *reading, "--seeds-encoding", "utf-8")
    assert result.status == 0 and "Il est venu" in Path("out-report.html").read_text(encoding="utf-8")


def test_a_label_whose_spans_are_too_long_is_refused(tempboot):
    Path("gold.txt").write_text(f"<CLAUSE>{'the party shall pay ' * 5}it</CLAUSE>.")
    result = tempboot("bootstrap", "--output", "out", "--labelled", "gold.txt", *XX)
    assert result.status == 1 and "over the limit of 16" in result.err


def test_labelled_documents_drop_an_edge_rule_that_they_contradict(tempboot):
    Path("seeds.txt").write_text("on Monday\nin March\nat 5 pm\n")
    assert tempboot("bootstrap", "--output", "first", "--seeds", "seeds.txt").status == 0
    assert spans("It is due by Friday.", "first") == ["by Friday"]
    Path("gold.txt").write_text("Pay by <TIMEX>Monday</TIMEX>, or else by <TIMEX>next week</TIMEX>.")
    assert tempboot("bootstrap", "--output", "out", "--labelled", "gold.txt", "--start", "first").status == 0
    assert spans("It is due by Friday.") == ["Friday"]


def test_meanings_are_checked_and_seeds_without_a_value_are_listed(run):
    Path("more.txt").write_text("q8h => every 8 hours\ngloaming => gloamtime\n")
    assert "more.txt, line 2" in run(*XX, "--seeds", "more.txt").err
    Path("more.txt").write_text("q8h => every 8 hours\n")
    listed = next(line for line in run(*XX, "--seeds", "more.txt").out.splitlines() if "no value" in line)
    assert "never seen" in listed and "q8h" not in listed
    assert [span["value"] for span in extract("q12h", model="out")] == ["PT12H"]


def test_suggestions_are_private_and_never_replace_those_that_were_filled_in(run, monkeypatch):
    learn = Recipe.__call__
    finds = (Suggestion("sennight", "", 3, "in a sennight"),)
    monkeypatch.setattr(Recipe, "__call__", lambda *given: replace(learn(*given), suggestions=finds))
    first = Path("out-suggestions.txt")
    for _ in range(2):
        assert "sennight" not in run(*XX).out
    assert stat.S_IMODE(first.stat().st_mode) == 0o600 and not Path("out-suggestions-2.txt").exists()
    first.write_text(filled := first.read_text().replace("sennight => ?", "sennight => 7 days"))
    assert "holds lines of yours" in run(*XX, "--suggestions", first).err
    assert "out-suggestions-2.txt" in run(*XX, "--seeds", first).out
    assert first.read_text() == filled


def test_a_language_that_cldr_lacks_can_add_to_the_shared_classes(tempboot):
    Path("seeds.txt").write_text("lendi => Monday")
    Path("own.txt").write_text("<holiday> = nwel => 25 December")
    done = tempboot("bootstrap", "--lang", "ht", "--seeds", "seeds.txt", "--rules", "own.txt", "-o", "ht")
    assert done.status == 0 and "Warning" not in done.err
    assert extract("Se nwel.", "2024-12-20", model="ht")[0]["value"] == "2024-12-25"
