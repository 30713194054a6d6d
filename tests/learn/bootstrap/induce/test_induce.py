"""The default recipe, on an invented language whose every fact must come from the corpus."""

import math
import random
from collections import Counter

import numpy as np
import pytest
import spacy
from scipy import sparse

from spacy_tempboot import artifact
from spacy_tempboot.files.documents import Document
from spacy_tempboot.learn.assembly import assemble
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.seeds.contexts import Side
from spacy_tempboot.learn.seeds.paths import recombined, with_other_tails
from spacy_tempboot.learn.seeds.similarity import profiles
from spacy_tempboot.learn.seeds.stopping import ExpectedGain
from spacy_tempboot.learn.seeds.vocabulary import Vocabulary
from spacy_tempboot.learn.task import Iteration, Model, Task
from spacy_tempboot.patterns.elements import Form, literal, phrase_text
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import Corpus, build_corpus

SEEDS = ("3 dagu", "2 vekku", "5 dagu sidan", "om 4 vekku")


def invented_documents():
    draw = random.Random(0)
    pick = lambda words: draw.choice(words.split())  # noqa: E731
    filler = lambda: " ".join(f"{pick('ba ko mi ru te')}{pick('lan sor vit pek dun nol')}" for _ in range(3))  # noqa: E731

    def sentence():
        number, kind = draw.randint(2, 40), draw.random()
        if kind < 0.4:
            time = f"{pick('om . . .')} {number} {pick('dagu vekku manu aaru')} {pick('sidan . . .')}"
            time = f"{'cirka ' * (draw.random() < 0.1)}{time.replace('.', '')}"
            return f"{filler()} {pick('under efter innan')} {time} {pick('blev kom gick')} {filler()}."
        if kind < 0.55:
            return f"{filler()} herre av {number} aaru gammal {filler()}."
        return f"{filler()} {pick('dos vikt')} {number} {pick('gramu litru')} {pick('salt olja')} {filler()}."

    texts = [" ".join(sentence() for _ in range(12)) for _ in range(200)]
    texts[0] += " efter 3 Zyxwv blev x." * 30
    return [Document(str(number), text) for number, text in enumerate(texts)]


def learn(seeds, corpus=None, negatives=(), nlp=None, start=None):
    nlp = nlp or spacy.blank("en")
    task = Task(nlp, corpus or Corpus(), Checkpoints(), tuple(seeds), tuple(negatives))
    return assemble(spacy.blank(nlp.lang), load_recipe()(task, start or Model()).model)


def spans(nlp, text):
    doc = nlp(text)
    return [span.text for span in doc.spans["timex"]]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return build_corpus(invented_documents(), spacy.blank("xx"), tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="module")
def invented(corpus):
    return learn(SEEDS, corpus, nlp=spacy.blank("xx"))


@pytest.fixture
def bundled():
    return Model(artifact.bundled_rules(), artifact.bundled_soft())


@pytest.mark.parametrize(
    "text, without_corpus, with_corpus",
    [
        ("efter 7 manu kom", [], ["7 manu"]),
        ("efter om 7 manu sidan kom", [], ["om 7 manu sidan"]),
        ("efter cirka 7 dagu kom", ["7 dagu"], ["cirka 7 dagu"]),
        ("dos 7 gramu salt", [], []),
    ],
    ids=["class", "path", "boundary", "rival"],
)
def test_what_the_corpus_teaches(invented, text, without_corpus, with_corpus):
    assert spans(learn(SEEDS, nlp=spacy.blank("xx")), text) == without_corpus
    assert spans(invented, text) == with_corpus


def test_a_context_that_seeds_avoid_is_vetoed(corpus):
    nlp = learn((*SEEDS, "om 2 aaru", "2 aaru sidan"), corpus, nlp=spacy.blank("xx"))
    assert spans(nlp, "herre av 7 aaru gammal, efter 7 aaru sidan kom") == ["7 aaru sidan"]


def test_a_preposition_that_no_seed_has_stays_outside(tmp_path):
    draw = random.Random(0)

    def sentence():
        verb, year = draw.choice(["kom", "gick", "blev", "stod"]), draw.randint(1950, 2020)
        time = draw.choice([f"uti {year}", f"{draw.randint(2, 9)} dagu", f"{draw.randint(2, 9)} vekku"])
        return (
            f"{draw.choice(['han', 'hon', 'den'])} {verb} {time} hem, {draw.choice(['ba', 'ko'])} mi ru te."
        )

    documents = [Document(number, sentence()) for number in range(400)]
    corpus = build_corpus(documents, spacy.blank("xx"), tmp_path)
    nlp = learn(["1999", "3 dagu", "2 vekku"], corpus, nlp=spacy.blank("xx"))
    assert spans(nlp, "han kom uti 2015 hem") == ["2015"]


def test_a_word_of_one_document_never_enters_the_model(invented):
    assert b"zyxwv" not in invented.get_pipe("temporal_hard_rules").to_bytes()


def test_a_negative_is_generalised_through_induced_classes(corpus):
    nlp = learn(SEEDS, corpus, ["per 3 dagu"], spacy.blank("xx"))
    assert spans(nlp, "per 9 manu, efter 9 manu") == ["9 manu"]


@pytest.mark.parametrize("vector, expected", [((1, 0.1), ["9 manu"]), ((-1, 0.1), [])])
def test_word_vectors_can_overrule_a_likeness_in_the_corpus(corpus, vector, expected):
    nlp = spacy.blank("xx")
    for word, row in {"dagu": (1, 0), "vekku": (1, 0), "manu": vector}.items():
        nlp.vocab.set_vector(word, np.array(row, "f"))
    assert spans(learn(SEEDS, corpus, nlp=nlp), "9 manu") == expected


@pytest.mark.parametrize(
    "seeds, text, expected",
    [
        (
            ["on Monday", "in March", "at 5 pm"],
            "Pay by Friday or for two weeks.",
            ["by Friday", "for two weeks"],
        ),
        (["in 3 minutes", "today", "5 pm"], "Go in ten hours, at 6 pm.", ["in ten hours", "6 pm"]),
        (["past two weeks", "following day"], "It rose in the past three years.", ["past three years"]),
        (["last week", "next month"], "It rose in the past three years.", ["the past three years"]),
        (["3rd day", "5th week", "the next day"], "It rose on the ninth day.", ["the ninth day"]),
        (
            ["8-month-old", *(f"May {day}" for day in range(1, 31))],
            "A 9-month-old and a 6-year-old came.",
            ["9-month-old"],
        ),
        (["16 days old", "today"], "The boy is 9 years old.", ["9 years old"]),
        (
            ["the 30th ultimo", "today"],
            "It came on the 2nd ultimo, a week ago.",
            ["the 2nd ultimo", "a week ago"],
        ),
        (["May", "today"], "You may go; May is warm.", ["May"]),
    ],
)
def test_seeds_outrank_the_conventions(bundled, seeds, text, expected):
    assert spans(learn(seeds, start=bundled), text) == expected


def test_english_seeds_get_the_grammar_from_scratch_too():
    assert spans(learn(["on Monday", "in March"]), "Pay by Friday.") == ["by Friday"]


@pytest.mark.parametrize(
    "negatives, text, expected",
    [
        (["a 3-day pass"], "Buy a two-week pass for a 3-day trip.", ["3-day"]),
        (["Ruby Tuesday"], "Ruby Tuesday shuts on Tuesday.", ["Tuesday"]),
        (["1984"], "I read 1984 in 2019.", ["2019"]),
        (["45 years"], "He took 50 years or 3 years.", ["3 years"]),
    ],
)
def test_negatives_are_generalised_but_spare_their_kind(bundled, negatives, text, expected):
    assert spans(learn(["today"], negatives=negatives, start=bundled), text) == expected


def test_seeds_for_something_else_get_no_time_grammar():
    assert spans(learn(["aspirin", "ibuprofen"]), "Take aspirin today.") == ["aspirin"]


def test_recombined_paths_always_have_an_anchor():
    paths = recombined([literal("el n día"), literal("día n"), literal("n día antes")], {Form("día")})
    assert {"el n día antes", "el n día n"} <= set(map(phrase_text, paths))
    assert all(Form("día") in path for path in paths)


def test_context_scores_worked_by_hand():
    # Two seeds, each seen once after "in": withheld, each leaves half of all contexts to "in", which is
    # a tenth of the corpus.
    side = Side([Counter({"in": 1}), Counter({"in": 1})], Vocabulary({"in": 10, "x": 90}, 100, {}))
    lift, withheld, other = math.log(0.8 * 10 + 0.2), math.log(0.8 * 5 + 0.2), math.log(0.2)
    anywhere = 0.1 * lift + 0.9 * other
    assert side.score["in"] == pytest.approx((lift - anywhere) / (withheld - anywhere))


def test_profiles_worked_by_hand():
    weight = math.log(2) * math.log(11)
    expected = np.eye(2) * weight / math.hypot(weight, 10)
    assert profiles(sparse.csr_array([[10, 0], [0, 10]])).toarray() == pytest.approx(expected)


@pytest.mark.parametrize("gains, best", [([100, 150, 120], 2), ([100, 101], 1), ([-5], 0)])
def test_the_best_iteration_is_kept_when_the_gain_stalls(gains, best):
    figures = [{}, *({"expected gain": gain, "new words": 1} for gain in gains)]
    history = [Iteration("seeds", number, Model(), each) for number, each in enumerate(figures)]
    stopping = ExpectedGain(max_iterations=9, min_growth=0.02)
    assert stopping.done(history) and stopping.best(history) == best


def test_an_optional_ending_is_tried_on_the_other_paths():
    seeded = [literal(phrase) for phrase in ("may x", "may x , y", "the z may")]
    tailed = with_other_tails(seeded, seeded, {Form("may")})
    assert sorted(map(phrase_text, tailed)) == ["may , y", "may x , y , y", "the z may , y"]
