import pytest

from spacy_tempboot import load_pipeline, tag_text
from spacy_tempboot.lang.wording import foreign_wording
from spacy_tempboot.patterns.rule_file import parse_rule_file
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.patterns.translation import UNKNOWN_WORD, PhraseParse, Translator
from spacy_tempboot.text.pieces import Pieces

RULES = """
<article> = der
<n> = drei => 3
<n> = <numeral>
<unit> = tagen => days
<lapse> = <n> <unit>
<day-name> = <n> . mai => May <n>
<day-name> = "1" . mai => May Day
tag vor <lapse> => <lapse> ago
tag <n> bis <n> <unit> => <n:2> <unit>
tag <article>? <day-name> (und <day-name>)*
tag <lapse>+ her => <lapse> ago
tag seit [<lapse>] => the last <lapse>
"""
STATED = parse_rule_file(RULES, "rules")
RULE_SET = RuleSet(STATED.rules, STATED.added_members)


def translations(text, rule_id="", wording=None):
    return list(Translator(RULE_SET, wording)(Pieces(text).spaced[1:-1], rule_id))


@pytest.mark.parametrize(
    "text, english",
    [
        ("vor drei Tagen", "3 days ago"),
        ("2 bis drei Tagen", "3 days"),
        ("drei Tagen 4 Tagen her", "3 days ago"),
        ("der 2. Mai", "May 2"),
        ("1. Mai", "May Day"),
        ("2,5 Tagen", "2.5 days"),
        ("1.500 Tagen", "1500 days"),
        ("2. Mai und 3. Mai", f"May 2 {UNKNOWN_WORD} May 3"),
        ("fast drei Tagen", f"{UNKNOWN_WORD} 3 days"),
    ],
)
def test_another_language(text, english):
    assert translations(text, wording=foreign_wording(decimal_comma=True))[0] == english


def test_english_words_around_a_meaning_stay():
    assert translations("about drei Tagen later") == ["about 3 days later"]


def test_a_rule_with_context_gives_its_meaning_only_to_its_own_spans():
    assert translations("drei Tagen", STATED.rules[-1].id)[0] == "the last 3 days"
    assert translations("drei Tagen") == ["3 days"]


def test_english_with_no_word_that_has_a_meaning_is_not_parsed(monkeypatch):
    monkeypatch.delattr(PhraseParse, "__init__")
    assert translations("3 days ago") == []


def test_a_span_that_an_extend_rule_widened_keeps_its_value():
    nlp = load_pipeline()
    nlp.get_pipe("temporal_hard_rules").add_rules("extend <weekday> [blorp]")
    (span,) = tag_text(nlp, "See you next Monday blorp.", "2024-03-15")
    assert (span["text"], span["value"]) == ("next Monday blorp", "2024-03-18")
