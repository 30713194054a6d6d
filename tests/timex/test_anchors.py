"""What a value counts from, and how sure it is: stamps, rules, fiscal years and other languages."""

import pytest
from spacy.tokens import Doc

from spacy_tempboot import expressions, extract, load_pipeline, tag_text
from spacy_tempboot.lang.locale import locale_of


@pytest.mark.parametrize(
    ("text", "bases"),
    [
        ("[4 May 2021], [two weeks], [every Monday]", "stated stated stated"),
        ("[April 4] - [May 16, 2018]", "stated stated"),
        ("It was [yesterday] at [3pm]. It was [last Tuesday].", "counted counted counted"),
        ("He came on [4 May 2021]. [The next day] he left.", "stated counted"),
        ("He came on [Monday]. [The next day] he left.", "assumed assumed"),
        ("[3pm]; [May 4]; [4 May '21]; [tomorrow at 7]; [03/04/2021]; [a few days]", "assumed " * 6),
    ],
)
def test_basis(normalize, text, bases):
    assert [record["basis"] for record in normalize(text)] == bases.split()


def test_nothing_counts_from_an_amount_that_was_tagged(values):
    text = "He came in [June 2011]. He lost [about 2000] ml. [One month later] he was well."
    assert values(text, dct=None)[-1] == values(text.replace(" ml", ""), dct=None)[-1] == "2011-07"


def test_words_quoted_in_a_history_do_not_count_from_the_document(values):
    text = 'In [May 1968], [June 1968] and [July 1968] they chanted "how many [today]?"'
    assert values(text, mode="narrative")[-1] == "XXXX-XX-XX"


@pytest.mark.parametrize(
    ("text", "days"),
    [
        ("[12/25/23, 9:15 AM] Ann: tomorrow?\n[12/27/23, 10:00 AM] Bob: tomorrow!", "2023-12-26 2023-12-28"),
        ("25/12/2023, 09:15 - Ann: tomorrow?", "2023-12-26"),
        ("2023-06-05 09:15:02 WARN retry tomorrow", "2023-06-06"),
        ("Ann  3/22/2023 9:15 AM\ntomorrow?\nBob  3/24/2023 9:15 AM\ntomorrow!", "2023-03-23 2023-03-25"),
        ("--- 5 June 2023 ---\n[09:15] Ann: tomorrow?", "2023-06-06"),
        ("From: Ann\nSent: Tuesday, June 6, 2023 6:04 PM\nTo: Bob\n\nI'll go tomorrow.", "2023-06-07"),
        (
            "Not tomorrow.\n\nOn 5 Jun 2023 at 10:00, Ann wrote:\n> Hi.\n> Is tomorrow OK?\n\nSo tomorrow?",
            "2024-01-11 2023-06-06 2024-01-11",
        ),
        ("Date: 19 January 2024\nRoom: 4\n\nReply by tomorrow.", "2024-01-11"),
        ("Friday, 19 January 2024\n3:30 - Main Hall\nReply by tomorrow.", "2024-01-11"),
    ],
)
def test_a_message_counts_from_its_own_stamp(text, days):
    records = extract(text, dct="2024-01-10")
    assert [record["value"] for record in records if record["text"] == "tomorrow"] == days.split()


@pytest.mark.parametrize(
    ("text", "words", "value"),
    [
        ("Tenant shall pay by the last day of the month.", "last", "XXXX-XX-XX"),
        ("Late notice shall be deemed given on the next business day.", "next", "XXXX-XX-XX"),
        ("I usually run in the morning.", "morning", "XXXX-XX-XXTMO"),
        ("We will finish by the last day of the month.", "last", "2024-01-31"),
        ("We shall meet on Monday.", "Monday", "2024-01-15"),
    ],
)
def test_a_rule_is_on_no_one_date(found, text, words, value):
    assert found(text, words)["value"] == value


@pytest.mark.parametrize(
    ("text", "words", "year_end", "value", "months"),
    [
        ("Sales rose in Q3 FY24.", "Q3", 6, "2024-Q3", ["2024-01", "2024-04"]),
        ("Sales rose in Q3 FY24.", "Q3", 1, "2024-Q3", ["2023-08", "2023-11"]),
        ("Sales rose in FY2023/24.", "FY", 3, "2024", ["2023-04", "2024-04"]),
        ("Sales rose in fiscal 2023.", "2023", 9, "2023", ["2022-10", "2023-10"]),
        ("Sales will rise in the second half of FY24.", "half", 9, "2024-H2", ["2024-04", "2024-10"]),
        ("Sales will rise next fiscal year.", "next", 3, "2026", ["2025-04", "2026-04"]),
        ("We expect growth in the fourth quarter.", "fourth", 6, "2024-Q4", ["2024-04", "2024-07"]),
        ("Sales rose in calendar Q3 2023.", "Q3", 6, "2023-Q3", ["2023-07", "2023-10"]),
        (
            "Our fiscal year begins October 1. Q1 FY24 was good.",
            "Q1",
            None,
            "2024-Q1",
            ["2023-10", "2024-01"],
        ),
        (
            "In the year ended June 30, 2023 we grew. So in Q1 FY24.",
            "Q1",
            None,
            "2024-Q1",
            ["2023-07", "2023-10"],
        ),
        (
            "Our third quarter ended March 31. We expect a good Q4.",
            "Q4",
            None,
            "2024-Q4",
            ["2024-04", "2024-07"],
        ),
        (
            "In the quarter ended February 3, 2024 we grew.",
            "quarter",
            None,
            "2024-Q1",
            ["2023-11", "2024-02"],
        ),
        (
            "Welcome to the earnings call. We grew this quarter.",
            "this",
            None,
            "2024-Q1",
            ["2024-01", "2024-04"],
        ),
        ("We grew in Q1. We will grow this quarter.", "this", None, "2024-Q2", ["2024-04", "2024-07"]),
        (
            "Our Q3 earnings call covers it. In the quarter ended March 31 we grew. We expect a good Q4.",
            "Q4",
            None,
            "2024-Q4",
            ["2024-04", "2024-07"],
        ),
        (
            "In FY24, in the quarter ended March 31, we grew. This quarter was good.",
            "This",
            None,
            "2024-Q1",
            ["2024-01", "2024-04"],
        ),
        ("Sales rose in Q3 FY24.", "Q3", None, "2024-Q3", []),
        ("FY24 is good. Sales rose in the first quarter.", "first", None, "2024-Q1", []),
    ],
)
def test_fiscal_period(found, text, words, year_end, value, months):
    record = found(text, words, dct="2024-04-25", fiscal_year_end=year_end)
    assert (record["value"], [record[name][:7] for name in ("begins", "ends") if name in record]) == (
        value,
        months,
    )


def test_explain_names_the_anchor_the_tense_and_the_setting(normalize):
    text = "We met on [Tuesday]. Pay [5 business days] after the closing."
    met, pay = normalize(text, anchors={"closing": "2024-07-01"}, country="US", explain=True)
    assert "the document's date, 2023-09-14" in met["why"][0] and 'past tense, by "met"' in met["why"][1]
    assert "holidays of US" in pay["why"][0] and "'closing', given as 2024-07-01" in pay["why"][1]
    assert "why" not in normalize(text)[0]


@pytest.mark.parametrize(
    ("lang", "cues", "text", "field", "expected"),
    [
        (
            "tr",
            "<cue-past-ending> = dik\n<cue-verb-last> = .",
            "Perşembe onunla evde yemek yedik.",
            "value",
            "2024-01-04",
        ),
        (
            "tr",
            "<cue-future-ending> = acağız\n<cue-verb-last> = .",
            "Salı buluşacağız.",
            "value",
            "2024-01-16",
        ),
        (
            "tr",
            "<cue-within> = içinde\n<cue-postposition> = içinde",
            "30 gün içinde.",
            "mod",
            "EQUAL_OR_LESS",
        ),
        ("ko", "<cue-past> = 만났다\n<cue-verb-last> = .", "목요일 친구를 만났다.", "value", "2024-01-04"),
        (
            "ko",
            "<cue-event-then-after> = 후\n<cue-event> = 수술 => surgery",
            "수술 후 3주",
            "when",
            "2021-03-26",
        ),
        (
            "pl",
            "<cue-after-event> = po\n<cue-event> = operacji => surgery",
            "2 dni po operacji",
            "when",
            "2021-03-07",
        ),
    ],
)
def test_cues_alone_teach_a_language_its_context(lang, cues, text, field, expected):
    nlp = load_pipeline(lang=lang)
    nlp.get_pipe("temporal_hard_rules").rules = locale_of(lang).rules
    anchors = {"surgery": "2021-03-05"}
    assert tag_text(nlp, text, "2024-01-10", anchors)[0].get(field) != expected
    nlp.get_pipe("temporal_hard_rules").add_rules(cues)
    assert tag_text(nlp, text, "2024-01-10", anchors)[0][field] == expected


@pytest.mark.parametrize(
    ("words", "pos", "morph", "value"),
    [
        ("The old ship swam away Friday .", "VERB", "Tense=Past|VerbForm=Fin", "2024-01-05"),
        ("The old ship gifted away Friday .", "ADJ", "Degree=Pos", "2024-01-12"),
    ],
)
def test_a_host_s_tags_show_the_tense(words, pos, morph, value):
    nlp, words = load_pipeline(), words.split()

    def friday(**annotation):
        doc = Doc(nlp.vocab, words, **annotation)
        doc._.dct = "2024-01-10"
        return expressions(nlp(doc))[0]["value"]

    assert friday() != value
    assert friday(pos=["X", "X", "X", pos, "X", "X", "X"], morphs=["", "", "", morph, "", "", ""]) == value
