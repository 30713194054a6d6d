import pickle
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import spacy
import srsly
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.cli.debug_config import debug_config
from spacy.cli.train import train
from spacy.tokens import DocBin, Span
from spacy.training import Example as SpacyExample
from thinc.api import Adam, Ops, get_current_ops, set_current_ops

from spacy_tempboot import artifact
from spacy_tempboot.errors import TempbootError
from spacy_tempboot.patterns.rule_file import parse_rule_file
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.pipeline.capitals import read_capitals_in_lower_case
from spacy_tempboot.soft.examples import LabelledText
from spacy_tempboot.soft.judge.training import fit_to_rules
from spacy_tempboot.soft.matched import read
from spacy_tempboot.soft.model import SoftModel
from spacy_tempboot.soft.records import scorer_from_record, scorer_to_record, sized
from spacy_tempboot.soft.table import hash_names, rows_of
from spacy_tempboot.text.pieces import Pieces

CONFIG = Path(__file__).parents[2] / "configs" / "soft-train.cfg"
HARD, SOFT = "temporal_hard_rules", "temporal_soft_patterns"
TEXT = "We met for two weeks and will meet again in June 2031."
RULES = RuleSet(parse_rule_file("tag may\ntag june\nmaybe early june\nmaybe spring", "test").rules)


def pipeline(*names):
    nlp = spacy.blank("en")
    for name in names:
        nlp.add_pipe(name)
    return nlp


def found(nlp, text):
    doc = nlp(text)
    return [span.text for span in doc.spans["timex"]]


def example(text, phrase=None):
    pieces = Pieces(text)
    start = text.index(phrase) if phrase else 0
    return LabelledText(pieces, [(*pieces.covering(start, start + len(phrase)), "TIMEX")] if phrase else [])


@pytest.fixture(scope="module")
def small():
    examples = [example("it is in may", "may"), example("we may go"), example("by early june", "early june")]
    examples += [example("until spring", "spring"), example("a coil spring"), example("on june", "june")]
    return fit_to_rules(RULES, examples * 8, folds=0)


@pytest.fixture
def nlp(small):
    nlp = pipeline(HARD, SOFT)
    nlp.get_pipe(HARD).rules, nlp.get_pipe(SOFT).soft_model = RULES, small
    return nlp


@pytest.mark.parametrize("names", [(SOFT,), (HARD, SOFT)])
def test_the_bundled_model_works_at_once_and_survives_saving(names, tmp_path):
    nlp = pipeline(*names)
    nlp.initialize()
    nlp.to_disk(tmp_path)
    # Without the hard rules, the soft component has to bring its rules along in either form.
    other = pickle.loads(pickle.dumps(nlp)) if HARD in names else pipeline(*names).from_bytes(nlp.to_bytes())
    docs = [each(TEXT) for each in (nlp, spacy.load(tmp_path), other)]
    spans = [[(span.text, span.id_, span._.timex_score) for span in doc.spans["timex"]] for doc in docs]
    assert [text for text, _, _ in spans[0]] == ["two weeks", "June 2031"]
    # A month with its year is a firm form, which the model does not judge.
    assert 0.5 < spans[0][0][2] < spans[0][1][2] == 1
    assert spans == [spans[0]] * 3


def test_it_rejects_repairs_and_adds(nlp):
    assert found(nlp, "we may go by early june, until spring") == ["early june", "spring"]
    doc = nlp("it is in may")
    assert [span.id_ for span in doc.spans["timex"]] == [RULES.rules[0].id]


def judged(lines, weights, examples=()):
    """A model over some rules that has these weights and no others."""
    rules = RuleSet(parse_rule_file(lines, "test").rules)
    [judge] = fit_to_rules(rules, examples, folds=0).scorers
    features = np.sort(hash_names(weights))
    model = sized(judge.model, len(weights), 1)
    model.get_param("W")[rows_of(hash_names(weights), features), 0] = list(weights.values())
    return SoftModel(rules, (replace(judge, model=model, features=features, thresholds=(0.6,)),))


def surfaces(model, text):
    pieces = Pieces(text)
    return [pieces.surface(*span[:2]) for span in model(pieces)]


DOZEN = "tag half a dozen days\ntag a dozen days"
LIKES_THE_PART = {"text a dozen days": 5, "text half a dozen days": -5}


def test_it_tags_no_fragment_of_a_longer_match():
    model = judged(DOZEN, LIKES_THE_PART)
    assert surfaces(model, "half a dozen days, or a dozen days") == ["half a dozen days", "a dozen days"]
    assert surfaces(judged(DOZEN, {"holds days": -5}), "half a dozen days") == []
    assert surfaces(judged(DOZEN + "\nveto half a dozen days", LIKES_THE_PART), "half a dozen days") == []


def test_it_tags_a_part_where_the_examples_do_and_in_a_model_of_format_1():
    taught = judged(DOZEN, LIKES_THE_PART, [example("half a dozen days", "a dozen days")] * 3)
    record = scorer_to_record(judged(DOZEN, LIKES_THE_PART).scorers[0])
    del record["divisible"]
    old = replace(taught, scorers=(scorer_from_record(record),))
    for model in (taught, old):
        saved = artifact.soft_from_bytes(artifact.soft_to_bytes(model))
        assert surfaces(saved, "half a dozen days") == ["a dozen days"]


def test_a_rule_that_it_does_not_know_yields_to_a_longer_span():
    model = judged("maybe the third week", {"text the third week": 5})
    later = model.rules.with_rules(model.rules.rules + parse_rule_file("tag third week", "test").rules)
    assert surfaces(replace(model, rules=later), "the third week, a third week") == [
        "the third week",
        "third week",
    ]


def test_it_never_overrides_the_user(nlp):
    hard = nlp.get_pipe(HARD)
    hard.add_phrase("may")
    hard.add_phrase("june")
    hard.block_phrase("spring")
    assert found(nlp, "we may go by early june, until spring") == ["may", "june"]


def test_rules_that_it_was_not_trained_with_stand(nlp):
    later = parse_rule_file("tag we [may]\ntag q6h", "test").rules
    nlp.get_pipe(HARD).rules = RULES.with_rules(later + RULES.rules)
    assert found(nlp, "we may go q6h") == ["may", "q6h"]


def test_disabled_rules_stay_off_and_edges_are_edited(nlp):
    nlp.get_pipe(HARD).disable_rule(RULES.rules[3].id)
    nlp.get_pipe(HARD).add_rules("extend by")
    assert found(nlp, "until spring, or by early june") == ["by early june"]


def test_other_components_spans_stay(nlp):
    doc = nlp.make_doc("we may go")
    doc.spans["timex"] = [Span(doc, 2, 3, "EVENT")]
    doc = nlp(doc)
    assert [(span.text, span.label_) for span in doc.spans["timex"]] == [("go", "EVENT")]


def test_without_weights_it_passes_the_rules_through(nlp):
    nlp.get_pipe(SOFT).from_bytes(artifact.soft_to_bytes(SoftModel(RULES)))
    assert found(nlp, "we may go until spring") == ["may"]
    nlp.remove_pipe(HARD)
    assert found(nlp, "we may go until spring") == ["may"]


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(["last", "May", "3", "2020", "days", "ago", "the", "pm", "-", "\n\n", "now"]))
)
def test_cached_sums_agree_with_the_thinc_model(words):
    model = artifact.bundled_soft()
    scorer = replace(model.scorers[0], judged=frozenset(rule.id for rule in model.rules.rules))
    text = read(Pieces(" ".join(words)), model.tagger)
    slow = {span[:2]: span.score for span in scorer.candidates(text)}
    quick = {span[:2]: span.score for span in scorer.accepted(text)}
    assert quick == pytest.approx({extent: slow[extent] for extent in quick}, abs=1e-4)
    # The quick way may leave out a likely candidate only inside one that it accepts.
    likely = [extent for extent, score in slow.items() if score > scorer.thresholds[0] + 1e-4]
    assert all(any(first <= start and end <= last for first, last in quick) for start, end in likely)


def test_an_explanation_adds_up_to_the_score(small):
    pieces = Pieces("we may go")
    [why] = small.explain(pieces, 2, 3)
    assert why.score < why.threshold and any(name == "-1 we" and weight < 0 for name, weight in why.features)
    assert 1 / (1 + 2.718281828 ** -sum(weight for _, weight in why.features)) == pytest.approx(
        why.score, 1e-4
    )
    assert [(*span[:2], span.score) for span in small.candidates(pieces)] == [(2, 3, why.score)]
    assert small.explain(pieces, 1, 2) == []


def test_a_word_of_one_document_leaves_no_trace():
    common = [example("it is in may", "may"), example("we may go")] * 3
    models = [fit_to_rules(RULES, [*common, example(f"{name} may")], folds=0) for name in ("zofia", "quirin")]
    assert artifact.soft_to_bytes(models[0]) == artifact.soft_to_bytes(models[1])


def test_damaged_and_newer_files_are_refused(small, tmp_path):
    data = artifact.soft_to_bytes(small)
    flipped = data[:-20] + bytes([data[-20] ^ 1]) + data[-19:]
    for damaged in (b"", data[: len(data) // 2], flipped, srsly.msgpack_dumps({"format": 1})):
        with pytest.raises(TempbootError, match="damaged"):
            artifact.soft_from_bytes(damaged)
    with pytest.raises(TempbootError, match="Upgrade"):
        artifact.soft_from_bytes(srsly.msgpack_dumps({"format": artifact.FORMAT_VERSION + 1}))
    with pytest.raises(TempbootError, match="model.msgpack"):
        artifact.read_soft(tmp_path)


def meetings(nlp, hours):
    for hour in hours:
        doc = nlp.make_doc(f"Talk {hour}\nTime: {hour}:30 - {hour + 1}:00\nPosted at {hour}:12")
        doc.spans["timex"] = [Span(doc, 5, 6, "stime"), Span(doc, 7, 8, "etime")]
        yield doc


@pytest.mark.parametrize("model", [None, {"@architectures": "spacy_tempboot.SlotBigrams.v1"}])
def test_spacy_train(model, tmp_path):
    DocBin(docs=meetings(spacy.blank("en"), range(1, 9))).to_disk(tmp_path / "train.spacy")
    config = spacy.util.load_config(CONFIG)
    if model:
        config["components"][SOFT]["model"] = model
    config.to_disk(tmp_path / "config.cfg", interpolate=False)
    paths = {f"paths.{split}": str(tmp_path / "train.spacy") for split in ("train", "dev")}
    train(tmp_path / "config.cfg", tmp_path / "out", overrides=paths)
    trained = spacy.load(tmp_path / "out" / "model-best")
    doc = trained("Talk 9\nTime: 9:15 - 9:45\nPosted at 2:02")
    spans = [(span.text, span.label_, span.id_) for span in doc.spans["timex"]]
    assert spans == [("9:15", "stime", "soft"), ("9:45", "etime", "soft")]
    assert trained.meta["performance"]["spans_timex_f"] == 1


def test_the_shipped_config_is_complete():
    debug_config(CONFIG, overrides={"paths.train": "a.spacy", "paths.dev": "b.spacy"})


def test_candidates_can_be_a_registered_function():
    config = spacy.util.load_config(CONFIG)
    config["initialize"]["components"][SOFT]["candidates"] = {"@misc": "spacy_tempboot.PhraseCandidates.v1"}
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    nlp.initialize(lambda: [SpacyExample(nlp.make_doc(d.text), d) for d in meetings(nlp, range(1, 4))])
    assert nlp.get_pipe(SOFT).labels == ("etime", "stime")


def test_it_loads_and_learns_on_the_cpu_when_thinc_uses_a_gpu(nlp):
    class DeviceArray:
        def __array__(self, *args, **kwargs):
            raise TypeError("Implicit conversion to a NumPy array is not allowed.")

    class DeviceOps(Ops):
        def alloc(self, *args, **kwargs):
            return DeviceArray()

    saved, earlier = nlp.get_pipe(SOFT).to_bytes(), get_current_ops()
    reference = nlp("it is in may")
    set_current_ops(DeviceOps())
    try:
        soft = nlp.get_pipe(SOFT).from_bytes(saved)
        soft.update([SpacyExample(nlp.make_doc(reference.text), reference)], sgd=Adam())
        assert found(nlp, "we may go, it is in may") == ["may"]
    finally:
        set_current_ops(earlier)


def test_update_tunes_a_copy_and_ignores_examples_without_spans():
    nlp = pipeline(SOFT)
    optimizer = nlp.initialize()
    optimizer.learn_rate = 0.1
    before = nlp.get_pipe(SOFT).to_bytes()
    reference = nlp.make_doc("We met for two weeks.")
    nlp.update([SpacyExample(reference.copy(), reference)], sgd=optimizer)
    assert nlp.get_pipe(SOFT).to_bytes() == before
    reference.spans["timex"] = []
    batch = [SpacyExample(nlp.make_doc(reference.text), reference)]
    losses = [nlp.update(batch, sgd=optimizer)[SOFT] for _ in range(10)]
    assert losses[-1] < losses[0] / 2 and found(nlp, reference.text) == []
    assert found(pipeline(SOFT), reference.text) == ["two weeks"]


def test_capitals_are_parsed_as_lower_case(core_nlp):
    nlp = spacy.load(core_nlp.path)
    read_capitals_in_lower_case(nlp)
    text = "rebels kidnapped two farmers and burned a bus, and then they hit the dam and a bank with bombs."
    doc = nlp(text.upper())
    assert doc.text == text.upper()
    assert [(t.pos_, t.dep_, t.head.i) for t in doc] == [(t.pos_, t.dep_, t.head.i) for t in nlp(text)]
