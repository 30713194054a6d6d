import pickle
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
import spacy
import srsly
from spacy.tokens import Doc, DocBin, Span

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.patterns.rule_file import parse_rule_file
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.pipeline.normalizer import read_values

CASES = [
    case for case in srsly.read_jsonl(Path(__file__).parents[1] / "cases/reported.jsonl") if case["spans"]
]
TERMS = {
    "q6h": {"type": "SET", "value": "PT6H"},
    "b.i.d.": "twice a day",
    "payday": "the last day of this month",
}
TEXT = "Take q6h from 03/04/2021, then b.i.d. until payday."
EXPECTED = ["PT6H", "2021-04-03", "P1D", "2023-09-30"]


def pipeline(**settings):
    nlp = spacy.blank("en")
    nlp.add_pipe("temporal_hard_rules")
    nlp.add_pipe("temporal_normalizer", config=settings)
    return nlp


def dated(nlp, text, dct="2023-09-14"):
    doc = nlp.make_doc(text)
    doc._.dct = dct
    return doc


def values(doc):
    return [span._.timex_value for span in doc.spans["timex"]]


@pytest.fixture(scope="module")
def nlp():
    return pipeline()


@pytest.fixture(scope="module")
def custom():
    nlp = pipeline(date_order="DMY")
    nlp.get_pipe("temporal_hard_rules").rules = RuleSet(parse_rule_file("tag <numeric-date>", "test").rules)
    nlp.get_pipe("temporal_normalizer").add_terms(TERMS)
    for term in TERMS:
        nlp.get_pipe("temporal_hard_rules").add_phrase(term)
    return nlp


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"][:40])
@pytest.mark.parametrize("variant", [str, str.upper, lambda text: text.replace(" ", "\u00a0")])
def test_reported_cases(nlp, case, variant):
    found = read_values(nlp(dated(nlp, variant(case["text"]), case["dct"])), "timex")
    for span in case["spans"]:
        attributes = found[span["start"], span["end"]]
        assert (attributes["type"], attributes["value"]) == (span["type"], span["value"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The deed was witnessed on 11/30/2004.", ["2004-11-30"]),
        ("The crate cleared customs on 31/01/2023.", ["2023-01-31"]),
        ("The library reopens on 21st November.", ["2023-11-21"]),
        ("The swab was taken on 09-DEC-21.", ["2021-12-09"]),
        ("The card was issued on Nov-02-2011.", ["2011-11-02"]),
        ("The image was built on 2020.02.29 in Bergen.", ["2020-02-29"]),
        ("The tunnel opened in May 1994.", ["1994-05"]),
        ("Version 10.4.1 - 2019-12-03", ["2019-12-03"]),
        ("The stall took $450 last month.", ["2023-08"]),
        ("She left last month and two days ago she wrote.", ["2023-08", "2023-09-12"]),
        ("The road was shut from 2 June 2015 to 9 July 2015.", ["2015-06-02", "2015-07-09"]),
        ("The trial ran November 20 - February 3, 2017.", ["2016-11-20", "2017-02-03"]),
        ("The regatta will be held Aug 3-5.", ["2024-08-03", "2024-08-05"]),
        ("The pump failed on Friday of last week.", ["2023-09-08"]),
        ("We sold the boat in November.", ["2022-11"]),
        ("Entries must arrive by midnight tomorrow.", ["2023-09-15T24:00"]),
        ("Logged 12/31/2019 11:59 PM by the porter.", ["2019-12-31T23:59"]),
        ("They married on Easter Sunday 2019.", ["2019-04-21"]),
        ("Notice takes ninety (90) days.", ["P90D"]),
        ("Feed the cat three times a day.", ["P1D"]),
        ("The choir meets every Wednesday.", ["XXXX-WXX-3"]),
    ],
)
def test_further_cases_of_the_reported_kinds(nlp, text, expected):
    found = read_values(nlp(dated(nlp, text)), "timex")
    assert [attributes.get("value") for attributes in found.values()] == expected


def test_extensions(nlp):
    doc = nlp(dated(nlp, "It ran 1914–1918, about two hours twice a week, until early 2020."))
    war, length, rate, end = doc.spans["timex"]
    assert (war._.timex_type, war._.timex_value, war._.timex_range) == ("DATE", "1914", ("1914", "1918"))
    assert [attributes["value"] for attributes in read_values(doc, "timex").values()][:2] == ["1914", "1918"]
    assert (length._.timex_duration, length._.timex_mod, length._.timex_start) == (
        timedelta(hours=2),
        "APPROX",
        None,
    )
    assert (rate._.timex_type, rate._.timex_freq) == ("SET", "2X")
    assert (end._.timex_start, end._.timex_end) == (datetime(2020, 1, 1), datetime(2021, 1, 1))
    end._.timex_value = "2020-02"
    assert end._.timex_end == datetime(2020, 3, 1)
    assert doc[:1]._.timex_value is None


def test_any_span_group():
    nlp = spacy.blank("en")
    nlp.add_pipe("span_ruler").add_patterns([{"label": "WHEN", "pattern": "next week"}])
    nlp.add_pipe("temporal_normalizer", config={"spans_key": "ruler"})
    doc = nlp(dated(nlp, "See you next week."))
    assert doc.spans["ruler"][0]._.timex_value == "2023-W38"


def test_entities_of_ner(core_nlp):
    normalizer = spacy.blank("en").add_pipe("temporal_normalizer")
    doc = normalizer(
        core_nlp(dated(core_nlp, "April Smith left Paris last week, after working between 1990 and 1995."))
    )
    found = {entity.text: (entity._.timex_value, entity._.timex_range) for entity in doc.ents}
    assert found["last week"] == ("2023-W36", None)
    assert found["between 1990 and 1995"] == ("1990", ("1990", "1995"))
    assert found["Paris"] == (None, None)


def test_only_the_listed_entity_labels(nlp):
    doc = dated(nlp, "May or May")
    doc.ents = [Span(doc, 0, 1, "PERSON"), Span(doc, 2, 3, "DATE")]
    assert [entity._.timex_value for entity in nlp.get_pipe("temporal_normalizer")(doc).ents] == [
        None,
        "2023-05",
    ]


@pytest.mark.parametrize(
    "dct",
    [
        "2023-09-14",
        " 20230914 ",
        "2023-09-14 08:00",
        "2023-09-14T23:30:00Z",
        date(2023, 9, 14),
        datetime(2023, 9, 14),
    ],
)
def test_forms_of_the_document_date(nlp, dct):
    assert values(nlp(dated(nlp, "It was yesterday.", dct))) == ["2023-09-13"]


@pytest.mark.parametrize(
    "dct", ["", "soon", "2023-09", "2023-02-30", "03/04/2021", "2023-09-14T25:00", 20230914]
)
def test_nonsense_is_no_document_date(nlp, dct):
    with pytest.raises(TempbootError, match="is not a document date"):
        dated(nlp, "text", dct)


def test_bad_settings_are_refused():
    with pytest.raises(TempbootError, match="mode must be one of"):
        pipeline(mode="future")
    with pytest.raises(TempbootError, match="date order must be one of"):
        pipeline(date_order="DYM")


@pytest.mark.parametrize(
    "terms",
    [
        ["q6h"],
        {"": "daily"},
        {"q6h": "whenever"},
        {"q6h": {"value": "PT6H"}},
        {"q6h": {"type": "RATE", "value": "PT6H"}},
        {"q6h": {"type": "DURATION", "value": "6 hours"}},
    ],
)
def test_bad_terms_are_refused(nlp, terms):
    with pytest.raises(TempbootError, match="[Tt]erm"):
        nlp.get_pipe("temporal_normalizer").add_terms(terms)
    assert nlp.get_pipe("temporal_normalizer").terms == {}


def test_terms_and_settings_survive_saving(custom, tmp_path):
    custom.initialize()
    custom.to_disk(tmp_path)
    copies = [
        custom,
        spacy.load(tmp_path),
        pipeline().from_bytes(custom.to_bytes()),
        pickle.loads(pickle.dumps(custom)),
    ]
    for copy in copies:
        assert values(copy(dated(copy, TEXT))) == EXPECTED
    changed = spacy.load(tmp_path, config={"components.temporal_normalizer.date_order": "MDY"})
    assert values(changed(dated(changed, TEXT)))[1] == "2021-03-04"


def test_values_survive_processes_docbin_and_merging(custom):
    docs = list(custom.pipe([dated(custom, TEXT), dated(custom, TEXT)], n_process=2))
    data = DocBin(docs=docs, store_user_data=True).to_bytes()
    for doc in [*docs, *DocBin().from_bytes(data).get_docs(custom.vocab)]:
        assert (values(doc), doc._.dct) == (EXPECTED, "2023-09-14")
    with pytest.warns(UserWarning, match="dct"):
        assert values(Doc.from_docs(docs)) == EXPECTED * 2


def test_initialize_reads_a_terms_file(tmp_path):
    path = tmp_path / "terms.json"
    path.write_text('{"today": "tomorrow"}', encoding="utf-8-sig")
    nlp = pipeline()
    nlp.config["initialize"]["components"]["temporal_normalizer"] = {"terms": str(path)}
    nlp.initialize()
    assert values(nlp(dated(nlp, "Do it today."))) == ["2023-09-15"]


@pytest.mark.parametrize(
    ("content", "message"), [('{"format": 99, "terms": {}}', "Upgrade"), ('{"format": 1, "ter', "truncated")]
)
def test_damaged_or_newer_terms_file(custom, tmp_path, content, message):
    component = custom.get_pipe("temporal_normalizer")
    component.to_disk(tmp_path)
    (tmp_path / "terms.json").write_text(content)
    with pytest.raises(TempbootError, match=message):
        component.from_disk(tmp_path)


def test_assigned_settings_are_saved_and_can_be_overridden(tmp_path):
    nlp = spacy.blank("en")
    normalizer = nlp.add_pipe("temporal_normalizer", name="values")
    normalizer.date_order, normalizer.country, normalizer.mode = "DMY", "GB", "news"
    nlp.to_disk(tmp_path)
    assert spacy.load(tmp_path).get_pipe("values").settings == normalizer.settings
    assert spacy.load(tmp_path, config={"components.values.mode": "auto"}).get_pipe("values").mode == "auto"
