import json
from pathlib import Path

import pytest
import spacy

RULES = Path("out/temporal_hard_rules")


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


def test_it_writes_a_pipeline_a_report_and_the_next_step(run):
    result = run("--corpus", "notes.jsonl")
    assert result.status == 0
    assert spacy.load("out").pipe_names == [
        "temporal_hard_rules",
        "temporal_soft_patterns",
        "temporal_normalizer",
    ]
    assert spans("On the 2nd ultimo and on Friday.") == ["the 2nd ultimo", "Friday"]
    assert "[the 4th ultimo]" in result.out and "never seen" in result.out and "tempboot tag" in result.out
    assert "Quixby" in Path("out-report.html").read_text()
    assert not any(b"uixby" in data for data in files().values())


def test_a_base_pipeline_keeps_no_word_of_the_corpus(run, core_nlp):
    assert run("--corpus", "notes.jsonl", "--config", "poveda", "--start", "scratch").status == 0
    assert "ner" in spacy.load("out").pipe_names
    assert not any(b"uixby" in data for data in files().values())


def test_another_language_starts_from_scratch_and_has_no_normaliser(run):
    assert run("--lang", "es").status == 0
    assert spacy.load("out").pipe_names == ["temporal_hard_rules", "temporal_soft_patterns"]
    assert spans("last week or Friday") == ["last week"]


def test_hand_edits_and_terms_survive_retraining_and_starting_from_the_model(run, tempboot):
    run()
    rules = (RULES / "rules.txt").read_text()
    (RULES / "rules.txt").write_text(rules.replace("tag right? now", "off tag right? now") + "tag lady day\n")
    (RULES / "corrections.txt").write_text("veto ruby [tuesday]\n")
    Path("out/temporal_normalizer/terms.json").write_text('{"format": 1, "terms": {"lady day": "March 25"}}')
    assert run("--corpus", "notes.jsonl").status == run("--start", "out").status == 0
    assert tempboot("bootstrap", "--output", "next", "--seeds", "seeds.txt", "--start", "out").status == 0
    for folder in ("out", "next"):
        assert spans("Now Ruby Tuesday shuts on Lady Day.", folder) == ["Lady Day"]
        assert spacy.load(folder).get_pipe("temporal_normalizer").terms == {"lady day": "March 25"}


@pytest.mark.parametrize(
    "options, message",
    [
        (["--corpus", "missing.txt"], "missing.txt"),
        (["--corpus", "broken.jsonl"], "broken.jsonl, line 2"),
        (["--negatives", "seeds.txt"], "is in both"),
        (["--lang", "zz"], "cannot load the language zz"),
        (["--lang", "es", "--start", "bundled"], "bundled model is English"),
        (["--base", "no_such_pipeline"], "not installed"),
        (["--start", "nowhere"], "nowhere does not exist"),
        (["--config", "nothing"], "no such config"),
        (["--config", "xiao"], "no [seeds] section"),
        (["--label", "TWO WORDS"], "has a space"),
        (["--report", "out/report.html"], "may not lie in the pipeline"),
        (["--report", "out"], "may not lie in the pipeline"),
        (["--report", "."], "is a folder"),
        (["--base", "numpy"], "cannot load the pipeline numpy"),
    ],
)
def test_bad_input_gets_one_error_and_leaves_the_earlier_output_whole(run, options, message):
    Path("broken.jsonl").write_text('{"text": "fine"}\n{"text": \n')
    run()
    before = files()
    result = run(*options)
    assert result.status == 1 and message in result.err and "Traceback" not in result.err
    assert files() == before


def test_labelled_english_time_expressions_get_the_grammar_from_scratch(tempboot):
    Path("gold.txt").write_text("It came <TIMEX>yesterday</TIMEX> and it leaves on <TIMEX>Friday</TIMEX>.")
    assert (
        tempboot("bootstrap", "--output", "out", "--labelled", "gold.txt", "--start", "scratch").status == 0
    )
    assert spans("It lasted two weeks.") == ["two weeks"]


def test_an_export_can_be_the_corpus_beside_ordinary_seeds_and_labels(tempboot):
    Path("seeds.txt").write_text("l'été dernier\n", encoding="utf-8")
    Path("export.txt").write_bytes("ref;body\n1;Il est venu l'été dernier.\n".encode("cp1252"))
    gold = {"text": "Hier il pleuvait.", "spans": [{"start": 0, "end": 4, "label": "TIMEX"}]}
    Path("gold.jsonl").write_text(json.dumps(gold))
    inputs = ["--seeds", "seeds.txt", "--labelled", "gold.jsonl", "--corpus", "export.txt", "--lang", "fr"]
    reading = ["--format", "csv", "--text-column", "body", "--id-column", "ref", "--encoding", "cp1252"]
    result = tempboot("bootstrap", "-o", "out", *inputs, *reading, "--seeds-encoding", "utf-8")
    assert result.status == 0 and "[l'été dernier]" in result.out


def test_a_label_whose_spans_are_too_long_is_refused(tempboot):
    Path("gold.txt").write_text(f"<CLAUSE>{'the party shall pay ' * 5}it</CLAUSE>.")
    result = tempboot("bootstrap", "--output", "out", "--labelled", "gold.txt")
    assert result.status == 1 and "over the limit of 16" in result.err


def test_labelled_documents_drop_an_edge_rule_that_they_contradict(tempboot):
    Path("seeds.txt").write_text("on Monday\nin March\nat 5 pm\n")
    assert tempboot("bootstrap", "--output", "first", "--seeds", "seeds.txt").status == 0
    assert spans("It is due by Friday.", "first") == ["by Friday"]
    Path("gold.txt").write_text("Pay by <TIMEX>Monday</TIMEX>, or else by <TIMEX>next week</TIMEX>.")
    assert tempboot("bootstrap", "--output", "out", "--labelled", "gold.txt", "--start", "first").status == 0
    assert spans("It is due by Friday.") == ["Friday"]
