import gc
import tracemalloc
from datetime import date

import pytest
import spacy

import spacy_tempboot
from spacy_tempboot import TempbootError, expressions, extract, load_pipeline
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.soft.model import SoftModel

HARD = "temporal_hard_rules"


def summary(records):
    return [(record.get("doc"), record["text"], record.get("value")) for record in records]


def test_one_text_gives_the_records_of_a_pipeline():
    nlp, text = load_pipeline(), "We met last Tuesday, for two hours, in 1914–1918."
    doc = nlp.make_doc(text)
    doc._.dct = "2024-03-15"
    records = extract(text, dct=date(2024, 3, 15))
    assert records == expressions(nlp(doc)) == extract(text, "2024-03-15", model=nlp)
    assert summary(records)[0] == (None, "last Tuesday", "2024-03-12")


def test_many_texts_say_where_each_record_came_from():
    texts, dates = (
        ["yesterday", None, "nothing", "tomorrow"],
        ["2024-03-15", None, float("nan"), date(2020, 1, 1)],
    )
    assert summary(extract(iter(texts), dates)) == [
        (0, "yesterday", "2024-03-14"),
        (3, "tomorrow", "2020-01-02"),
    ]
    assert summary(extract({"a": "yesterday", "b": "today"}, {"b": "2020-01-01", "a": "2024-03-15"})) == [
        ("a", "yesterday", "2024-03-14"),
        ("b", "today", "2020-01-01"),
    ]
    assert [record["value"] for record in extract(["today"] * 2, "2024-03-15")] == ["2024-03-15"] * 2


def test_settings_reach_the_normaliser():
    assert [extract("on 03/04/2021", date_order=order)[0]["value"] for order in ("DMY", "MDY")] == [
        "2021-04-03",
        "2021-03-04",
    ]


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"text": ["a", "b"], "dct": ["2024-03-15"]}, "more texts than dates"),
        ({"text": ["a"], "anchors": [{}, {}]}, "more anchors than texts"),
        ({"text": ["a", 7]}, "Text 1 is int"),
        ({"text": b"a"}, "not bytes"),
        ({"text": "a", "dct": "soon"}, "not a document date"),
        ({"text": "a", "order": "DMY"}, "no setting order"),
        ({"text": "a", "lang": "klingon"}, "no language 'klingon'"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(TempbootError, match=message):
        extract(**arguments)


def test_a_saved_model_is_read_again_after_an_edit(tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe(HARD).rules = RuleSet()
    nlp.to_disk(tmp_path)
    assert extract("at cockcrow", model=tmp_path) == []
    (tmp_path / HARD / "corrections.txt").write_text("tag cockcrow\n")
    assert summary(extract("at cockcrow", model=str(tmp_path))) == [(None, "cockcrow", None)]
    with pytest.raises(TempbootError, match="pipeline for en"):
        extract("at cockcrow", model=tmp_path, lang="de")
    config = tmp_path / "config.cfg"
    config.write_text(config.read_text().replace(f'factory = "{HARD}"', 'factory = "mine"'))
    with pytest.raises(TempbootError, match="factory is not installed.*'mine'"):
        load_pipeline(tmp_path)


def test_no_tokenizer_runs_unless_a_rule_asks_for_annotation():
    nlp = load_pipeline()
    nlp.tokenizer = lambda text: pytest.fail("tokenized")
    assert summary(extract("in May 2020", model=nlp)) == [(None, "May 2020", "2020-05")]


@pytest.mark.parametrize("lang", ["ja", "th"])
def test_a_language_needs_no_segmenter(lang):
    nlp, text = load_pipeline(lang=lang), " a  b\n\n明日 3時\u200b "
    assert nlp.make_doc(text).text == text


def test_another_language_gets_no_english_rules():
    nlp = spacy.blank("fi")
    nlp.add_pipe(HARD)
    assert expressions(nlp("last Tuesday")) == []


def test_a_language_with_nothing_bundled_needs_rules_of_its_own(tmp_path):
    with pytest.raises(TempbootError, match="xx"):
        extract("last Tuesday", lang="xx")
    nlp = load_pipeline(lang="xx")
    nlp.get_pipe(HARD).rules = RuleSet()
    nlp.get_pipe(HARD).add_rules("tag blorp => 3 days")
    nlp.get_pipe("temporal_soft_patterns").soft_model = SoftModel()
    nlp.to_disk(tmp_path)
    assert summary(extract("blorp", model=tmp_path)) == [(None, "blorp", "P3D")]


def test_every_public_name_exists():
    assert all(getattr(spacy_tempboot, name).__name__ == name for name in spacy_tempboot.__all__)


def test_series_are_aligned_by_their_index():
    pandas = pytest.importorskip("pandas")
    notes = pandas.DataFrame(
        {
            "text": ["Seen yesterday, two days after surgery."] * 2,
            "date": ["2024-03-15", "2023-01-02"],
            "anchors": [{"surgery": "2024-03-12"}, {"surgery": "2022-12-30"}],
        }
    )
    found = extract(notes.text, dct=notes.date.sort_values(), anchors=notes.anchors[::-1])
    assert [(r["doc"], r.get("when", r["value"])) for r in found] == [(0, "2024-03-14")] * 2 + [
        (1, "2023-01-01")
    ] * 2
    assert extract(notes.text[1:], dct=notes.date)[0]["value"] == "2023-01-01"
    with pytest.raises(TempbootError, match="share no index label"):
        extract(notes.text, dct=notes.date.set_axis(["a", "b"]))


@pytest.mark.parametrize("run", ["{}", "on {} Monday", "3 {}May", "7{}", "in 1999 {}"])
@pytest.mark.parametrize("character", "x7 ")
def test_long_words_are_not_kept(run, character):
    def tag(numbers):
        for number in numbers:
            extract(run.format(character * (30_000 + number)))

    tag(range(3))
    tracemalloc.start()
    tag(range(3, 23))
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 400_000


@pytest.mark.parametrize("how", ["bundled", "auto", "loaded", "with tokens"])
def test_spans_only(how):
    nlp = load_pipeline()
    if how == "with tokens":
        nlp.add_pipe("sentencizer", first=True)
    arguments = {"bundled": {}, "auto": {"lang": "auto"}}.get(how, {"model": nlp})
    text = "We met on Friday, and will sign the papers in two weeks."
    kept = {"start", "end", "label", "text", "rule", "score", "lang"}
    whole = extract(text, "2024-03-15", **arguments)
    assert len(whole) == 2 and all("value" in record for record in whole)
    spans = [{name: record[name] for name in kept & record.keys()} for record in whole]
    assert extract(text, "2024-03-15", values=False, **arguments) == spans


def test_spans_have_no_confidence_to_filter_by():
    with pytest.raises(TempbootError, match="min_confidence"):
        extract("Friday", values=False, min_confidence=0.9)


def test_tagging_leaves_the_garbage_collector_as_it_was():
    extract("Friday")
    assert gc.isenabled()
    gc.disable()
    try:
        extract("Friday", country="NZ")
        assert not gc.isenabled()
    finally:
        gc.enable()
