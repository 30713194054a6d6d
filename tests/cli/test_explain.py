import re
from pathlib import Path

import pytest
import spacy

from spacy_tempboot.patterns.rule_file import parse_rule_file
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.pipeline.tagging import tag_text

RULES = """<span> = days | weeks
tag <numeral> <span> # {"seed": "3 days"}
tag <span>
tag may
tag dusk
maybe dawn
extend [within] <numeral>
veto theresa [may]"""


@pytest.fixture
def model(tmp_path):
    stated = parse_rule_file(RULES, "test")
    nlp = spacy.blank("en")
    rules = RuleSet(stated.rules, stated.added_members, parse_rule_file("off tag dusk", "test"))
    nlp.add_pipe("temporal_hard_rules").rules = rules
    nlp.to_disk(tmp_path / "model")
    return tmp_path / "model"


@pytest.mark.parametrize(
    ("text", "phrase", "reason", "fix"),
    [
        ("Wait 5 days.", None, '(from the seed "0 days"): tag <numeral> <span>', 'veto wait ["5" days]'),
        ("Pay within 5 days.", None, '"within" taken in by rule', 'veto pay [within "5" days]'),
        ("Ask Theresa May.", None, ": veto theresa [may]", "tag theresa [may]"),
        ("Leave at dusk.", None, "switched off: rule", "tag at [dusk]"),
        ("Leave at dawn.", None, "only proposes a span", "tag at [dawn]"),
        ("Wait 5 days.", "days", 'lost to the longer span "5 days"', 'tag wait "5" [days]'),
        ("Pay within 5 days.", "5 days", 'made it "within 5 days"', 'tag pay within ["5" days]'),
        ("Wait 5 sennights.", "5 sennights", "classes: 5 <numeral>, sennights", "tag 0 sennights"),
        ("q6h (prn)", None, "no rule matches", r"tag q 0 h \( prn \)"),
    ],
)
def test_each_reason_and_the_line_that_reverses_it(tempboot, model, text, phrase, reason, fix):
    def verdict():
        out = tempboot("explain", text, "--model", model, *(["--phrase", phrase] if phrase else [])).out
        return out, re.match(r'".*" \((\d+)-(\d+)\) (not )?tagged', out)

    out, heading = verdict()
    assert reason in out and f" it: {fix}\n" in out
    with Path(re.search(r"one line in (.*)\.$", out)[1]).open("a") as corrections:
        corrections.write(fix + "\n")
    spans = [(span["start"], span["end"]) for span in tag_text(spacy.load(model), text)]
    assert ((int(heading[1]), int(heading[2])) in spans) == bool(heading[3])


def test_the_bundled_model_shows_values_and_soft_features(tempboot):
    out = tempboot("explain", "We met last Tuesday.", "--dct", "2024-03-15").out
    assert '"last Tuesday" (7-19) tagged: DATE 2024-03-12' in out
    refused = tempboot("explain", "Theresa May led the second march, a present for them.").out
    assert re.search(r"soft score 0\.\d\d, under the threshold 0\.\d\d\n +[+-]\d\.\d\d  \w", refused)


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        (
            "Seen two weeks after surgery.",
            ["--anchor", "surgery=2021-03-05"],
            ["when=2021-03-19", "the anchor 'surgery'"],
        ),
        ("She came on Tuesday.", [], ["near the document's date, 2024-03-15", 'past tense, by "came"']),
        ("Sales rose in Q3 FY24.", ["--fiscal-year-end", 6], ["month 6, by the fiscal_year_end setting"]),
        ("Due 03/04/2021.", ["--country", "GB"], ["2021-04-03", "by the country setting"]),
        ("Call at 3pm.", ["--timezone", "Europe/Paris"], ["the zone Europe/Paris"]),
        ("Er kam vor drei Tagen.", ["--lang", "de"], ["2024-03-12", 'means "3 days ago"']),
    ],
)
def test_what_gave_a_value(tempboot, text, options, expected):
    out = tempboot("explain", text, "--dct", "2024-03-15", *options).out
    assert [part for part in expected if part not in out] == []


@pytest.mark.parametrize(
    ("lines", "why"),
    [
        ("veto days", "the span holds all of that and more"),
        ("veto 0 days\ntag wait [0 days]", "your later `tag` rule outranks it"),
        ("tag:dose mg\nveto:dose 0 days", "it is for the label dose"),
    ],
)
def test_a_veto_that_matched_but_did_not_apply(tempboot, model, lines, why):
    (model / "temporal_hard_rules" / "corrections.txt").write_text(lines)
    out = tempboot("explain", "Wait 5 days.", "--model", model).out
    assert "not vetoed by your rule" in out and f"but {why}" in out


@pytest.mark.parametrize(
    ("lang", "text", "phrase", "common"),
    [
        ("en", "It weighed in at 2000 overall.", "2000", "It opened in 2000 and closed about 2010."),
        ("en", "We ate at Ruby's last Tuesday.", "last Tuesday", "It rained last Tuesday."),
        ("en", "Wait five days.", "days", "It took five days."),
        ("fa", "او به خانه می\u200cرفت ۱۴۰۲", "۱۴۰۲", "در ۱۴۰۲ آمد"),
        ("zh", "我看了明天会更好。", "明天", "我明天去北京。"),
    ],
)
def test_a_suggested_line_changes_its_place_and_no_common_span(tempboot, lang, text, phrase, common):
    out = tempboot("explain", text, "--phrase", phrase, "--lang", lang).out
    verb, line = re.search(r"to (stop|tag) it: (.*)", out).groups()
    nlp = load_pipeline(lang=lang)
    before = tag_text(nlp, common)
    nlp.get_pipe("temporal_hard_rules").add_rules(line)
    assert (phrase in [span["text"] for span in tag_text(nlp, text)]) == (verb == "tag")
    assert before and tag_text(nlp, common) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([" "], "Give a text"),
        (["may " * 300], "tempboot tag"),
        (["in May", "--phrase", "June"], 'does not have "June"'),
        (["take B12", "--phrase", "12"], "inside a run"),
        (["in May", "--anchor", "surgery"], "--anchor"),
        (["in May", "--dct", "soon"], "--dct"),
    ],
)
def test_bad_requests(tempboot, arguments, message):
    run = tempboot("explain", *arguments)
    assert run.status == 1 and message in run.err
