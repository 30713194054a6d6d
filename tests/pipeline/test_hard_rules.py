import pickle

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.patterns.rule_file import parse_rule_file
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.pipeline import hard_rules
from spacy_tempboot.pipeline.records import expressions

NAME = "temporal_hard_rules"
TEXT = "We met last Tuesday, on Lady Day."


def pipeline(lines=None, **config):
    nlp = spacy.blank("en")
    hard = nlp.add_pipe(NAME, config=config)
    if lines is not None:
        hard.rules = RuleSet()
        hard.add_rules(lines)
    return nlp


def spans(nlp, text=TEXT):
    doc = nlp(text)
    return [span.text for span in doc.spans["timex"]]


@pytest.fixture
def corrected():
    nlp = pipeline()
    nlp.get_pipe(NAME).add_phrase("Lady Day")
    return nlp


def test_a_span_names_its_rule_and_has_a_score():
    nlp = pipeline()
    doc = nlp(TEXT)
    (span,) = doc.spans["timex"]
    assert span.label_ == "TIMEX" and 0.5 < span._.timex_score <= 1
    assert span.id_ in {rule.id for rule in nlp.get_pipe(NAME).rules.rules}


def test_an_expression_inside_a_token_gets_the_token_and_keeps_its_characters():
    nlp, text = pipeline(), "Wed, expiry:2026-04-19, 1914–1918"
    doc = nlp(text)
    assert [token.text for token in doc] == [token.text for token in nlp.make_doc(text)]
    assert [span.text for span in doc.spans["timex"]] == ["expiry:2026-04-19", "1914–1918"]
    assert [span["text"] for span in expressions(doc)] == ["2026-04-19", "1914", "1918"]


def test_a_wrapped_line_and_capitals_are_no_obstacle_but_a_blank_line_is():
    assert spans(pipeline(), "TWO\r\nWEEKS AGO") == ["TWO\r\nWEEKS AGO"]
    assert spans(pipeline(), "two\n\nweeks") == []


@pytest.mark.parametrize(
    "lines, text, expected",
    [
        ("tag a\ntag a b\ntag b c d", "a b c d", ["a", "b c d"]),
        ("tag x [a] y", "a x a y a", ["a"]),
        ("tag 1999", "2014 or 14", ["2014"]),
        ('tag "1999"', "2014 or 1999", ["1999"]),
        ("tag a b\nveto [b c]", "a b c , a b", ["a b"]),
        ("tag a b\ntag b\nveto [b] c", "a b c , b c", ["a b"]),
        ("veto a\ntag a", "a", ["a"]),
        ("also a\nveto a\nalso b\nalso b c", "a b c", ["b c"]),
        ("tag b\nextend [a] b", "a b a", ["a b"]),
        ("tag a\ntag c\nextend a [b] c", "a b c", ["a b c"]),
        ("tag a b\ntrim [a] b", "a b", ["b"]),
        ("maybe a", "a", []),
        ("tag a\noff tag a", "a", []),
        ("off tag a\ntag a", "a", ["a"]),
        ("<c> = a | b b\ntag <c> x", "a x b b x b x", ["a x", "b b x"]),
    ],
)
def test_actions(lines, text, expected):
    assert spans(pipeline(lines), text) == expected


def test_of_equal_matches_the_earlier_rule_with_a_meaning_leads():
    lines = "tag x [a]\ntag a\ntag [a] y z => 2 days\ntag [a] y => 3 days"
    nlp, rules = pipeline(), parse_rule_file(lines, "test").rules
    nlp.get_pipe(NAME).rules = RuleSet(rules)
    assert [found["rule"] for found in expressions(nlp("x a y z"))] == [rules[2].id]


def test_many_corrections_compile_the_rules_once(monkeypatch):
    compiled = []
    monkeypatch.setattr(hard_rules, "Tagger", lambda rules: compiled.append(rules) or Tagger(rules))
    nlp = pipeline("tag a")
    for phrase in ("b", "c", "d"):
        nlp.get_pipe(NAME).add_phrase(phrase)
    assert spans(nlp, "a x d") == ["a", "d"] and len(compiled) == 1


def test_one_call_fixes_a_miss_a_false_span_or_a_rule(corrected):
    hard = corrected.get_pipe(NAME)
    assert spans(corrected) == ["last Tuesday", "Lady Day"]
    hard.block_phrase("Ruby Tuesday")
    assert spans(corrected, "Ruby Tuesday opens on Friday") == ["Friday"]
    doc = corrected("now")
    hard.disable_rule(doc.spans["timex"][0].id_)
    assert spans(corrected, "now") == []
    assert spans(pipeline(), "now") == ["now"]
    with pytest.raises(TempbootError, match="no rule"):
        hard.disable_rule("00000000")


def test_it_survives_disk_bytes_pickle_initialize_and_processes(corrected, tmp_path):
    corrected.to_disk(tmp_path)
    corrected.initialize()
    copies = [
        spacy.load(tmp_path),
        pipeline().from_bytes(corrected.to_bytes()),
        pickle.loads(pickle.dumps(corrected)),
    ]
    for nlp in (corrected, *copies):
        assert spans(nlp) == ["last Tuesday", "Lady Day"]
    docs = list(corrected.pipe([TEXT] * 2, n_process=2))
    assert [expressions(doc) for doc in docs] == [expressions(corrected(TEXT))] * 2


def test_a_config_names_corrections_and_spacy_evaluates(tmp_path):
    (tmp_path / "mine.txt").write_text("tag lady day\n")
    config = pipeline().config
    config["initialize"]["components"] = {NAME: {"corrections": str(tmp_path / "mine.txt")}}
    assembled = spacy.util.load_model_from_config(config)
    assembled.initialize()
    assembled.to_disk(tmp_path / "out")
    gold = spacy.blank("en")(TEXT)
    gold.spans["timex"] = [gold.char_span(24, 32, "TIMEX")]
    DocBin(docs=[gold]).to_disk(tmp_path / "gold.spacy")
    scores = spacy.cli.evaluate(str(tmp_path / "out"), tmp_path / "gold.spacy", spans_key="timex")
    assert (scores["spans_timex_p"], scores["spans_timex_r"]) == (0.5, 1.0)


def test_other_components_spans_stay_and_a_second_run_adds_nothing():
    nlp = pipeline()
    ruler = nlp.add_pipe("span_ruler", first=True, config={"spans_key": "timex"})
    ruler.add_patterns([{"label": "FEAST", "pattern": "Lady Day"}])
    doc = nlp.get_pipe(NAME)(nlp(TEXT))
    assert [span.label_ for span in doc.spans["timex"]] == ["TIMEX", "FEAST"]


def test_entities_never_clash_with_ner(core_nlp):
    hard = pipeline(annotate_ents=True).get_pipe(NAME)
    text = "Anna flew to Paris last Tuesday, and she is there right now."
    before = {(entity.text, entity.label_) for entity in core_nlp(text).ents}
    after = {(entity.text, entity.label_) for entity in hard(core_nlp(text)).ents}
    assert after == before | {("right now", "TIMEX")}


def test_a_rule_that_needs_missing_annotation_is_an_error():
    with pytest.raises(TempbootError, match="need lemma annotation"):
        pipeline("tag lemma:week")("two weeks")
