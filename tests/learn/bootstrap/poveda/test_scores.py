from collections import Counter
from math import log

import pytest

from spacy_tempboot.learn.poveda import example_scores
from spacy_tempboot.learn.poveda.convergence import Convergence
from spacy_tempboot.learn.poveda.pattern_scores import (
    CollinsSinger,
    Multiplicative,
    Riloff,
    frequency_score,
    precision_score,
)
from spacy_tempboot.learn.task import Iteration, Model


def test_frequency_and_precision_over_sets_and_multisets():
    instances, control = (
        {"last week": 6, "last year": 2, "last word": 1, "last straw": 1},
        {"last week", "today"},
    )
    assert [frequency_score(instances, control, multiset) for multiset in (False, True)] == [1, 6]
    assert [precision_score(instances, control, multiset) for multiset in (False, True)] == [0.25, 0.6]


def test_the_three_combinations():
    assert Multiplicative(2, 3, 1, 0.5)(7, 0.25) == pytest.approx(2 * log(8) + 3 * log(0.75))
    assert [CollinsSinger(0.5)(7, precision) for precision in (0.5, 0.49)] == [7, None]
    assert [Riloff(0.5)(7, precision) for precision in (0.6, 0.49)] == [pytest.approx(0.6 * log(7)), None]


def test_similarity_sums_each_words_best_match_in_each_example():
    def similarity(word, other):
        return 1.0 if word == other else 0.5 if {word, other} == {"week", "month"} else 0.0

    accepted = [["last", "week"], ["week", "month"], ["week", "month"], []]
    scores = example_scores.similarity_scores({"a": ["month", "dog"], "b": []}, accepted, similarity)
    assert scores == {"a": pytest.approx((log(1 + 0.5 + 1 + 1) + log(1)) / 2), "b": 0}


def test_completeness_counts_the_candidates_that_hold_an_infix():
    counts = {"week": 2, "last week": 5, "late last week": 1, "weekend": 9}
    assert example_scores.completeness_scores(counts) == {
        "week": 2 / 8,
        "last week": 5 / 6,
        "late last week": 1,
        "weekend": 1,
    }


def test_context_scores():
    monday = Counter({(("on",), (".",)): 3, (("by",), (",",)): 1})
    contexts = {"monday": monday, "week": Counter({(("a",), ()): 4})}
    assert example_scores.relevance_scores(contexts) == {"monday": (3 / 8 + 1 / 8) * 4 / 8, "week": 4 / 8}
    assert (
        example_scores.context_score((("by", "on"), (",",)), example_scores.word_shares(monday))
        == 3 / 8 + 1 / 8
    )


@pytest.mark.parametrize(
    ("instances", "new_examples", "done"),
    [
        ([100], 5, False),
        ([100], 0, True),
        ([100, 120], 5, False),
        ([100, 104], 5, True),
        ([1, 2, 4, 8], 5, True),
    ],
)
def test_convergence(instances, new_examples, done):
    history = [
        Iteration("seeds", number, Model(), {"instances": count, "new examples": new_examples})
        for number, count in enumerate(instances)
    ]
    assert Convergence(max_iterations=3, min_growth=0.05).done(history) == done
