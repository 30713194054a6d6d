"""Spans, scores and values through what users do to docs and pipelines."""

import gc
import pickle
import subprocess
import sys
import tracemalloc
from datetime import date, datetime

import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span
from spacy.training import Example
from spacy.vocab import Vocab

from spacy_tempboot import TempbootError, expressions, set_expressions, tag_text
from spacy_tempboot.patterns.rules import RuleSet

HARD, SOFT, NORMALIZER = ALL = "temporal_hard_rules", "temporal_soft_patterns", "temporal_normalizer"
TEXT = "John Smith left New York on 3 May 2020, expiry:2026-04-19, for two weeks"
VALUES = [("3 May 2020", "2020-05-03"), ("expiry:2026-04-19", "2026-04-19"), ("two weeks", "P2W")]


def pipeline(*names, lang="en"):
    nlp = spacy.blank(lang)
    for name in names:
        nlp.add_pipe(name)
    return nlp


def values(doc):
    return [(span.text, span._.timex_value) for span in doc.spans["timex"]]


def scores(doc):
    return [span._.timex_score for span in doc.spans["timex"]]


def merged(doc, *extents):
    with doc.retokenize() as retokenizer:
        for start, end in extents:
            retokenizer.merge(doc[start:end])
    return doc


def reloaded(doc, **settings):
    return next(DocBin().from_bytes(DocBin(docs=[doc], **settings).to_bytes()).get_docs(Vocab()))


@pytest.fixture(scope="module")
def nlp():
    return pipeline(*ALL)


def test_a_sourced_soft_component_follows_the_rules_of_its_new_pipeline(nlp):
    new = pipeline(HARD)
    new.add_pipe(SOFT, source=nlp)
    new.get_pipe(HARD).add_phrase("cockcrow")
    new.get_pipe(HARD).block_phrase("two weeks")
    assert [text for text, _ in values(new("at cockcrow, for two weeks"))] == ["cockcrow"]
    assert values(nlp("at cockcrow, for two weeks")) == [("two weeks", "P2W")]


@pytest.mark.parametrize("name", [*ALL, "temporal_capitals"])
def test_no_component_keeps_the_pipeline_or_a_text(name):
    nlp = pipeline("sentencizer", name)
    nlp.initialize()
    nlp("Quirin came yesterday")
    saved = pickle.dumps(nlp.get_pipe(name))
    assert b"spacy.lang.en" not in saved and b"Quirin" not in saved


def test_the_tokenizer_is_left_as_it_is(nlp):
    assert nlp.tokenizer.max_cache_size == spacy.blank("en").tokenizer.max_cache_size


def test_spans_and_values_follow_their_words_when_tokens_are_merged(nlp):
    doc = nlp(TEXT)
    before = scores(doc)
    merged(doc, (0, 2), (3, 5), (6, 9))
    assert (values(doc), scores(doc)) == (VALUES, before)
    assert values(merged(nlp(TEXT), (5, 8)))[0] == ("on 3 May 2020", "2020-05-03")


def test_a_loaded_doc_with_merged_tokens_gives_an_error_until_a_second_run(nlp):
    doc = merged(nlp(TEXT + " and no longer than that").copy(), (0, 2), (3, 5))
    with pytest.raises(TempbootError, match="merged or split"):
        values(doc)
    assert values(nlp(doc)) == VALUES


def test_docs_can_be_joined(nlp):
    docs = [nlp("Nothing here."), nlp(TEXT), nlp(TEXT)]
    joined = Doc.from_docs(docs)
    assert (values(joined), scores(joined)) == (VALUES * 2, scores(docs[1]) * 2)
    assert [found["text"] for found in expressions(joined)] == ["3 May 2020", "2026-04-19", "two weeks"] * 2
    assert values(nlp(joined)) == VALUES * 2


def test_values_and_scores_go_through_json(nlp):
    doc, names = nlp(TEXT), ["timex_type", "timex_value", "timex_mod", "timex_score"]
    data = doc.to_json(underscore=names)
    assert [each["value"] for each in data["underscore_span"]["timex_value"]] == [v for _, v in VALUES]
    copy = Doc(Vocab()).from_json(data)
    assert (values(copy), scores(copy)) == (VALUES, scores(doc))
    assert nlp("Nothing here.").to_json(underscore=names)["_"]["timex_value"] == []


def test_values_and_scores_go_through_a_docbin(nlp):
    doc = nlp(TEXT)
    assert expressions(reloaded(doc, store_user_data=True)) == expressions(doc) == tag_text(nlp, TEXT)
    assert scores(reloaded(doc)) == scores(doc)


def test_a_doc_as_the_first_release_saved_it():
    doc = spacy.blank("en")("by expiry:2026-04-19")
    doc.spans["timex"] = [doc.char_span(3, 20, "TIMEX")]
    doc.spans["timex"].attrs["expressions"] = [(3, 20, 10, 20, "TIMEX", "1a2b3c4d", 0.75)]
    doc.user_data["._.", "timex", 3, 20] = [(7, 17, {"type": "DATE", "value": "2026-04-19"})]
    doc = reloaded(doc, store_user_data=True)
    [span] = doc.spans["timex"]
    assert (span._.timex_score, span._.timex_start) == (0.75, datetime(2026, 4, 19))
    assert [(found["text"], found["value"]) for found in expressions(doc)] == [("2026-04-19",) * 2]


def test_records_can_be_put_on_a_doc(nlp):
    records, doc = tag_text(nlp, TEXT + " in 1914–1918"), nlp.make_doc(TEXT + " in 1914–1918")
    set_expressions(doc, records)
    assert expressions(doc) == records


def test_a_second_tagger_on_the_key_adds_its_spans_and_meanings():
    nlp = pipeline(HARD, SOFT)
    second = nlp.add_pipe(HARD, "second")
    second.rules = RuleSet()
    second.add_rules("tag john smith => 3 days\ntag two weeks")
    nlp.add_pipe(NORMALIZER)
    doc = nlp(TEXT)
    assert values(doc) == values(nlp(doc.copy())) == values(nlp(doc)) == [("John Smith", "P3D"), *VALUES]
    assert len(expressions(doc)) == 4


def test_entities_follow_the_soft_components_spans():
    nlp = spacy.blank("en")
    nlp.add_pipe(HARD, config={"annotate_ents": True})
    nlp.add_pipe(SOFT)
    doc = nlp(nlp(TEXT))
    assert [entity.text for entity in doc.ents] == [text for text, _ in VALUES]


def test_a_second_run_takes_away_what_is_no_longer_found():
    nlp = pipeline(HARD, NORMALIZER)
    doc = nlp(TEXT)
    nlp.get_pipe(HARD).block_phrase("two weeks")
    assert values(nlp(doc)) == VALUES[:2] and doc[-2:]._.timex_value is None


def test_predict_leaves_the_doc_as_it_is(nlp):
    doc = nlp.make_doc(TEXT)
    for name in (HARD, SOFT):
        found = nlp.get_pipe(name).predict(doc)
        assert len(found) == 3 and not doc.spans and not doc.user_data
    nlp.get_pipe(SOFT).set_annotations(doc, found[:1])
    assert values(doc) == [("3 May 2020", None)]


def test_docs_that_wait_between_components_keep_their_own_rules():
    nlp = pipeline(*ALL)
    nlp.get_pipe(HARD).add_rules("tag cockcrow => 3 days")
    docs = [nlp.make_doc(text) for text in ("by cockcrow", TEXT)]
    for _, component in nlp.pipeline:
        docs = list(map(component, docs))
    assert list(map(values, docs)) == [[("cockcrow", "P3D")], VALUES]


def test_kept_docs_hold_no_copy_of_their_text(nlp):
    def size(make):
        make(text)
        tracemalloc.start()
        docs = [make(text) for _ in range(20)]
        gc.collect()
        used = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return used / len(docs)

    text = "the quick brown fox jumped over it " * 100 + "yesterday"
    assert size(nlp) < 1.15 * size(nlp.make_doc)


def test_an_assigned_value_brings_its_own_instants(nlp):
    doc = nlp(TEXT)
    span = doc.spans["timex"][0]
    span._.timex_value = "2021-02"
    assert (span._.timex_start, span._.timex_ends) == (datetime(2021, 2, 1), "2021-03-01T00:00:00")


def test_a_value_without_instants_gets_none_from_the_calendar(nlp):
    doc = nlp.make_doc("Q3 FY24")
    set_expressions(doc, [{"start": 0, "end": 7, "label": "TIMEX", "value": "2024-Q3", "basis": "stated"}])
    assert doc[:]._.timex_start is doc[:]._.timex_ends is None


def test_anchors_are_checked_and_kept_as_strings(nlp):
    doc = nlp.make_doc("text")
    doc._.anchors = {"surgery": date(2021, 3, 5)}
    assert reloaded(doc, store_user_data=True)._.anchors == {"surgery": "2021-03-05"}
    with pytest.raises(TempbootError, match="anchor 'surgery' needs a date"):
        doc._.anchors = {"surgery": "soon"}


def test_a_scorer_can_be_chosen():
    spacy.registry.scorers("count_examples", func=lambda: lambda examples, **_: {"count": len(examples)})
    nlp = spacy.blank("en")
    nlp.add_pipe(HARD, config={"scorer": {"@scorers": "count_examples"}})
    assert nlp.evaluate([Example(nlp.make_doc(TEXT), nlp.make_doc(TEXT))])["count"] == 1


def test_errors_go_to_the_error_handler():
    nlp, failed = pipeline(HARD, NORMALIZER), []
    nlp.set_error_handler(lambda name, component, docs, error: failed.append(name))
    undated = nlp.make_doc("yesterday")
    undated.user_data["._.", "dct", None, None] = "soon"
    assert [doc.text for doc in nlp.pipe([undated, "today"])] == ["today"] and failed == [NORMALIZER]


def test_another_components_span_keeps_its_place_when_tokens_are_merged(nlp):
    doc = nlp.make_doc(TEXT)
    doc.spans["timex"] = [Span(doc, 3, 5, "PLACE")]
    assert values(merged(nlp(doc), (0, 2))) == [("New York", None), *VALUES]


def test_a_fresh_process_needs_no_import_keeps_the_users_dct_and_loads_no_trainer():
    code = f"""
import datetime, sys, spacy
spacy.tokens.Doc.set_extension("dct", default=datetime.date(2024, 3, 15))
nlp = spacy.blank("en")
for name in {ALL}:
    nlp.add_pipe(name)
doc = nlp("We met yesterday.")
trainers = [name for name in sys.modules if "tempboot" in name and "train" in name]
print(repr(doc._.dct), doc.spans["timex"][0]._.timex_value, trainers)
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.strip() == "datetime.date(2024, 3, 15) 2024-03-14 []"
