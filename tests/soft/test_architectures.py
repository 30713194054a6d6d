import numpy as np
import pytest
from thinc.types import Ragged

from spacy_tempboot.soft.phrases.counted import slot_bigrams
from spacy_tempboot.soft.records import sized
from spacy_tempboot.soft.weighted import weighted_slots


def ragged(*candidates):
    rows = np.array([row for candidate in candidates for row in candidate], np.int32)
    return Ragged(rows, np.array(list(map(len, candidates)), np.int32))


def fit(model, inputs, truths, variance=None):
    truths = np.array(truths, np.float32)
    variance = np.ones(model.get_dim("nV")) if variance is None else np.array(variance, float)
    model.attrs["fit"](model, inputs, truths, np.ones(len(truths), np.float32), variance)


def test_slot_bigrams_against_a_worked_example():
    # Window 2: the slots -2 to 2, the left and the right pair, and the inner slot of each pair.
    first, second = [1, 2, 3, 4, 5, 6, 7, 8, 9], [10, 2, 3, 11, 5, 12, 13, 8, 14]
    untagged = [1, 15, 3, 4, 5, 0, 7, 0, 9]
    model = sized(slot_bigrams(bigram_weight=0.3, smoothing=0.01), 15, 1)
    fit(model, ragged(first, second, untagged), [[1], [1], [0]])

    def score(*terms):
        return np.prod([(term + 0.01) / 1.01 for term in terms]) ** (1 / 5)

    expected = [score(0.7 * 0.5 + 0.3 * 0.5, 1, 1, 0.5, 0.7 * 1 + 0.3 * 1), score(0.7 * 0.5, 0, 1, 0.5, 1)]
    assert model.predict(ragged(first, untagged))[:, 0] == pytest.approx(expected, rel=1e-5)


def test_weighted_slots_is_a_softmax_with_a_silent_class():
    model = sized(weighted_slots(), 2, 2)
    model.set_param("W", np.log([[1, 1], [2, 1], [3, 3]], dtype=np.float32))
    assert model.predict(ragged([1, 2], [0])) == pytest.approx(np.array([[0.6, 0.3], [1 / 3, 1 / 3]]))


def test_fitting_finds_the_rates_in_the_data():
    model = sized(weighted_slots(l2=0.001), 2, 1)
    fit(model, ragged(*[[1]] * 4, *[[2]] * 5), [[1], [1], [1], [0], [1], [0], [0], [0], [0]])
    assert model.predict(ragged([1], [2]))[:, 0] == pytest.approx([0.75, 0.2], abs=0.03)


def test_weights_without_evidence_or_freedom_keep_their_prior():
    model = sized(weighted_slots(), 3, 1)
    model.set_param("W", np.array([[0], [0], [0], [1.5]], np.float32))
    fit(model, ragged([0, 1, 2], [0]), [[1], [0]], variance=[1, 1, 0, 1])
    unknown, free, fixed, unseen = model.get_param("W")[:, 0]
    assert (unknown, fixed, unseen) == (0, 0, 1.5) and free > 0.1


def test_the_gradient_reaches_each_feature_once_for_each_use():
    model = sized(weighted_slots(), 2, 1)
    model.begin_update(ragged([0, 1, 1], [1, 2]))[1](np.array([[0.5], [-0.25]], np.float32))
    assert model.get_grad("W")[:, 0].tolist() == [0, 0.75, -0.25]
