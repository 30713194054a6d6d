from dataclasses import replace

import pytest
import spacy

from spacy_tempboot import artifact
from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.documents import Document
from spacy_tempboot.learn.loop import State
from spacy_tempboot.learn.poveda.example_selection import Accepted
from spacy_tempboot.learn.poveda.families import PatternFamilies
from spacy_tempboot.learn.poveda.semantics import Semantics
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.task import Model, Task
from spacy_tempboot.patterns.rule_file import parse_rule, parse_rule_file
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import Corpus, build_corpus
from spacy_tempboot.text.annotation import annotate
from spacy_tempboot.text.pieces import Pieces

SEEDS = ("Monday", "Tuesday", "last week", "last month", "two days")
TEXTS = [
    *(f"The board met on {day} and approved the plan." for day in ("Monday", "Tuesday", "Friday")),
    *(
        f"Prices fell {when}, the bank said."
        for when in ("last week", "last month", "last year", "next week")
    ),
    "The strike lasted for two days.",
    "She had the last word.",
] * 5 + ["Zyxwell Monday was quiet.", "They sold 4711 Tuesday."]


@pytest.fixture(scope="module")
def task(core_nlp, tmp_path_factory):
    documents = [Document(number, text) for number, text in enumerate(TEXTS)]
    corpus = build_corpus(documents, core_nlp, tmp_path_factory.mktemp("cache"))
    return Task(core_nlp, corpus, Checkpoints(), SEEDS)


def learn(task, overrides=None, start=None):
    return load_recipe("poveda", overrides).seeds(task, Model(start or RuleSet()))


def tagged(task, rules, text):
    pieces = Pieces(text, annotate(task.nlp(text)))
    return [pieces.surface(found.start, found.end) for found in Tagger(rules)(pieces)]


def test_the_loop_generalises_the_seeds_into_plain_rules(task):
    outcome = learn(task)
    rules = artifact.rules_from_bytes(artifact.rules_to_bytes(outcome.model.rules))
    text = "We met on Sunday. Sales rose last decade. She had the last word."
    assert tagged(task, outcome.history[0].model.rules, text) == []
    assert tagged(task, rules, text) == ["Sunday", "last decade"]
    for rule in rules.rules:
        assert rule.stats["seed"] in SEEDS and rule.stats["count"] > 0 and 0.5 <= rule.stats["precision"] <= 1


def test_rules_hold_no_rare_word_or_number(task):
    saved = str(
        artifact.rules_to_record(learn(task, {"seeds.repeat.patterns.combine.threshold": 1.0}).model.rules)
    )
    assert "lemma:on" in saved
    assert "zyxwell" not in saved.lower() and " 4711" not in saved and ":4711" not in saved


def test_without_a_corpus_the_rules_are_the_seeds_and_negatives(task):
    outcome = learn(replace(task, corpus=Corpus(), seeds=("May 12",), negatives=("45 days old",)))
    assert list(map(str, outcome.model.rules.rules)) == ["tag may 00", "veto 00 days old"]


def test_negatives_start_and_corrections_all_hold(task):
    start = RuleSet((parse_rule("tag yuletide"),), {}, parse_rule_file("veto saturday", "test"))
    rules = learn(replace(task, negatives=("Friday",)), start=start).model.rules
    assert tagged(task, rules, "At Yuletide we met on Friday, on Saturday and on Sunday.") == [
        "Yuletide",
        "Sunday",
    ]
    assert rules.corrections == start.corrections


@pytest.mark.parametrize("name", ["Riloff", "Multiplicative"])
def test_each_combination_runs_within_the_limits(task, name):
    overrides = {
        "seeds.repeat.patterns.combine": {"@misc": f"spacy_tempboot.{name}.v1"},
        "seeds.repeat.patterns.max_patterns": 2,
        "examples.max_infixes": 3,
    }
    history = learn(task, overrides).history
    assert max(iteration.figures.get("new rules", 0) for iteration in history) == 2
    assert max(iteration.figures["new examples"] for iteration in history) == 3


def test_a_resumed_run_gives_the_same_rules(task, tmp_path):
    whole = learn(replace(task, checkpoints=Checkpoints(tmp_path)))
    for path in sorted(tmp_path.iterdir())[1:]:
        path.unlink()
    checkpoints = Checkpoints(tmp_path)
    resumed = learn(replace(task, checkpoints=checkpoints))
    assert checkpoints.resumed == 1 < len(whole.history)
    assert artifact.rules_to_bytes(resumed.model.rules) == artifact.rules_to_bytes(whole.model.rules)


def test_a_bare_tokenizer_is_refused(task, tmp_path):
    nlp = spacy.blank("en")
    with pytest.raises(TempbootError, match="en_core_web_sm"):
        learn(replace(task, nlp=nlp, corpus=build_corpus([Document(0, TEXTS[0])], nlp, tmp_path)))


def begun(task, overrides=None):
    state = State(task, RuleSet(), RuleSet())
    for step in load_recipe("poveda", overrides).seeds.begin.values():
        step(state)
    return state.progress(Accepted).examples, Semantics(state)


@pytest.mark.parametrize(
    ("family", "expected"),
    [
        ("lemma", {"lemma:two lemma:day"}),
        ("class", {"<cardinal> <date-trigger>"}),
        ("form+class", {"two days", "two <date-trigger>", "<cardinal> days", "<cardinal> <date-trigger>"}),
        (
            "lemma+class",
            {
                "lemma:two lemma:day",
                "lemma:two <date-trigger>",
                "<cardinal> lemma:day",
                "<cardinal> <date-trigger>",
            },
        ),
        ("pos", {"pos:NUM pos:NOUN"}),
        ("form+pos", {"two days", "two pos:NOUN", "pos:NUM days", "pos:NUM pos:NOUN"}),
        ("lemma+pos", {"lemma:two lemma:day", "lemma:two pos:NOUN", "pos:NUM lemma:day", "pos:NUM pos:NOUN"}),
        ("chunk", {"chunk:NP:day"}),
        ("class-chunk", {"chunk:NP:<date-trigger>"}),
    ],
)
def test_the_nine_families(task, family, expected):
    examples, semantics = begun(replace(task, seeds=("two days",)))
    assert set(map(str, PatternFamilies([family], 0, 0, False)(examples, semantics))) == expected


def test_the_dynamic_window_and_the_modifier(task):
    examples, semantics = begun(replace(task, seeds=("two days",)), {"examples.window": 2})
    assert set(map(str, PatternFamilies(["chunk"], 2, 1, True)(examples, semantics))) == {
        f"{pattern} =COMPLETE-PHRASE"
        for pattern in (
            "chunk:NP:day",
            "[chunk:NP:day] lemma:.",
            "chunk:PP:for [chunk:NP:day]",
            "chunk:PP:for [chunk:NP:day] lemma:.",
            "chunk:VPact:last chunk:PP:for [chunk:NP:day]",
            "chunk:VPact:last chunk:PP:for [chunk:NP:day] lemma:.",
        )
    }


def test_written_classes_override_lins_thesaurus(task, tmp_path):
    (tmp_path / "simN.lsp").write_text(
        "(week (desc 1.0) (sims\n\tplan\t0.5\n))\n"
        "(board (desc 1.0) (sims\n\tbank\t0.5\n\tweek\t0.5\n\tword\t0.1\n))\n"
    )
    _, semantics = begun(task, {"seeds.begin.semantics.lin": str(tmp_path)})
    assert str(semantics.class_of("week")) == "<date-trigger>"
    assert [str(member[0]) for member in semantics.classes[semantics.class_of("board").name]] == [
        "board",
        "bank",
    ]
    assert [semantics.similarity("week", other) for other in ("year", "plan")] == [1, 0]
    # Too unlike "board" to join its class, but similar all the same.
    assert semantics.similarity("board", "word") == 0.1
