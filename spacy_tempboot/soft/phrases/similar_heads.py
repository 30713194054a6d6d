"""What raw text says about head words: those that play the same roles are likely to have the same label."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import svds

from ..arrays import parameter
from ..families import in_families
from ..records import sized
from ..scorer import Scorer
from ..table import Table, rows_of
from ..training import LabelledTable, recurring

_DIMENSIONS = 40
_RIDGE, _NEWTON_STEPS = 3.0, 12
_SHARE = 0.55
"""The scorer knows part of this already, so it gets only this share of each weight."""


def _matrix(tables: Sequence[Table], features: np.ndarray, *families: str) -> csr_array:
    """For each candidate, which features of these families it has. Column 0 stays empty."""
    columns = [(rows_of(t.hashes, features) * in_families(t.families, *families))[t.codes] for t in tables]
    found, lengths = np.concatenate(columns), np.concatenate([table.lengths for table in tables])
    starts = np.append(0, np.cumsum(lengths))
    matrix = csr_array(((found > 0).astype(np.float32), found, starts), (len(lengths), len(features) + 1))
    matrix.eliminate_zeros()
    return matrix


def with_similar_heads(scorer: Scorer, labelled: Sequence[LabelledTable], raw: Sequence[Table]) -> Scorer:
    """Add to each head word the weights that follow from the labelled words that it is like."""
    tables = [*(text.table for text in labelled), *raw]
    features, truths = recurring(tables), np.concatenate([text.truths for text in labelled])
    heads = _matrix(tables, features, "head")
    used = np.flatnonzero(heads.sum(axis=0))
    if len(used) <= 2 * _DIMENSIONS:
        return scorer
    heads = heads[:, used]
    pairs = (heads.T @ _matrix(tables, features, "role", "link", "child", "adjacent", "type")).tocoo()
    # A word's vector is its row of positive mutual information, reduced in dimension.
    contexts = pairs.sum(axis=0) ** 0.75
    expected = pairs.sum(axis=1)[pairs.row] * contexts[pairs.col] / contexts.sum()
    pairs.data = np.maximum(np.log(pairs.data / expected), 0) * pairs.data / (pairs.data + 1)
    vectors, sizes, _ = svds(pairs.tocsr(), _DIMENSIONS, v0=np.ones(min(pairs.shape)))
    vectors = vectors * sizes**0.5
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 0.05
    # Poisson regression of each head's labels on its vector, by Newton's method.
    seen = heads[: len(truths)]
    counts, usual = seen.T @ truths, np.outer(seen.sum(axis=0), truths.mean(axis=0))
    weights = np.zeros((truths.shape[1], _DIMENSIONS))
    for label, row in enumerate(weights):
        for _ in range(_NEWTON_STEPS):
            rates = usual[:, label] * np.exp(vectors @ row)
            curvature = (vectors.T * (rates + counts[:, label])) @ vectors + _RIDGE * np.eye(_DIMENSIONS)
            row += np.linalg.solve(curvature, vectors.T @ (counts[:, label] - rates) - _RIDGE * row)
    known = np.union1d(scorer.features, features[used - 1])
    model = sized(scorer.model, len(known), len(scorer.labels))
    parameter(model, "W")[rows_of(scorer.features, known)] = parameter(scorer.model, "W")[1:]
    parameter(model, "W")[rows_of(features[used - 1], known)] += _SHARE * vectors @ weights.T
    parameter(model, "b")[:] = parameter(scorer.model, "b")
    return replace(scorer, model=model, features=known)
