"""Labelled values teach meanings and conventions, and no run spoils what its start had right."""

from datetime import date, timedelta
from pathlib import Path

import pytest
import spacy
import srsly

from spacy_tempboot import extract
from spacy_tempboot.errors import TempbootError
from spacy_tempboot.lang.examples import unmarked
from spacy_tempboot.learn.values.search import meanings_for


@pytest.fixture
def learn(tempboot):
    def run(options):
        result = tempboot("bootstrap", *options.split(), "--output", "model")
        assert result.status == 0, result.err

    return run


def label(*rows):
    documents = []
    for marked, dct, value in rows:
        text, [(start, end)] = unmarked(marked)
        span = {"start": start, "end": end, "label": "TIMEX", "value": value}
        documents.append({"text": text, "dct": str(dct), "spans": [span]})
    srsly.write_jsonl("labelled.jsonl", documents)


def values(text, model="model", dct="2024-03-15"):
    return [record.get("value") for record in extract(text, dct, model=model)]


@pytest.mark.parametrize(
    "value, meaning",
    [
        ("2024-03-17", "in 2 days"),
        ("2024-03-17", "Sunday"),
        ("2023", "last year"),
        ("2024-W10", "last week"),
        ("2023-07", "July last year"),
        ("2024-03-14TEV", "yesterday evening"),
        ("2024-03-15T09:30", "9:30"),
        ("PT90M", "90 minutes"),
        ("198", "the 1980s"),
    ],
)
def test_the_search_leads_from_the_date_to_the_value(value, meaning):
    assert meaning in meanings_for({"value": value}, "2024-03-15")


@pytest.mark.parametrize(
    "value", ["", "2024-13-45", "0000-W99", "9999-W53", "P", "PT", "2024-Q9", "T99", "x"]
)
def test_a_bad_value_gives_no_error(value):
    assert all(meanings_for({"value": value}, "2024-03-15"))


def test_values_teach_meanings_with_no_english(learn):
    label(
        ("Ta sündis [mullu] kodus.", "2010-05-01", "2009"),
        ("Müük kasvas [mullu] palju.", "2001-02-01", "2000"),
        ("Ta tuli [3 päeva eest] koju.", "2010-05-10", "2010-05-07"),
        ("See juhtus [5 aasta eest] seal.", "2010-05-10", "2005"),
        ("Nii oli [4 päeva eest] ka.", "2010-06-10", "2010-06-06"),
    )
    learn("--lang et --labelled labelled.jsonl")
    assert values("Mullu ja 9 päeva eest") == ["2023", "2024-03-06"]
    assert "=> last year" in Path("model/temporal_hard_rules/classes.txt").read_text("utf-8")


def test_labels_refit_the_choice_and_the_weights_are_saved(learn):
    days = (date(2021, 1, 4) + timedelta(weeks=week) for week in range(30))
    label(*(("Invoice [Thursday], signed.", day, str(day + timedelta(3))) for day in days))
    text, monday = "Invoice Thursday, signed.", "2024-03-11"
    before = extract(text, monday)[0]
    learn("--labelled labelled.jsonl")
    after = extract(text, monday, model="model")[0]
    assert (before["value"], after["value"]) == ("2024-03-07", "2024-03-14") and after["confidence"] > 0.7
    nlp = spacy.load("model")
    assert extract(text, monday, model=spacy.load("model").from_bytes(nlp.to_bytes())) == [after]
    Path("model/temporal_normalizer/weights.txt").write_text("# mine\nnan sure\n")
    with pytest.raises(TempbootError, match="weights.txt, line 2"):
        spacy.load("model")


def test_a_line_that_spoils_a_sure_value_is_given_up_and_reported(learn):
    seeds = [
        "pół roku => 6 months",
        "ubiegłym roku => last year",
        "dwóch latach => 2 years",
        "1995 roku => 1995",
    ]
    Path("seeds.txt").write_text("\n".join(seeds), "utf-8")
    learn("--lang pl --start cldr --seeds seeds.txt")
    assert values("Urodził się w 1962 roku, a czekał pół roku.") == ["1962", "P6M"]
    assert 'id="withdrawn"' in Path("model-report.html").read_text("utf-8")


def test_pointers_with_their_article_are_meanings(learn):
    Path("seeds.txt").write_text("siguiente => the following\nmismo => the same\naquel => that\n")
    learn("--lang es --start cldr --seeds seeds.txt")
    text = "En 1990 vino. Aquel año murió. El siguiente año nevó, y el mismo año llovió."
    assert values(text) == ["1990", "1990", "1991", "1991"]


def test_raw_text_needs_no_seeds_but_rules_to_start_from(learn, tempboot):
    Path("news.txt").write_text("Prišiel 3 októbri 2011 domov.\n" * 8, "utf-8")
    learn("--lang sk --corpus news.txt")
    assert values("v októbri 2011") == ["2011-10"]
    assert "no rules" in tempboot("bootstrap", "--start=scratch", "--corpus=news.txt", "--output=other").err
