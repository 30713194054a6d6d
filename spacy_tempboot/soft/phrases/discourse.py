"""Evidence from the rest of a document: other mentions of a filler, and its rivals for a label.

A small second model weighs it. That learns, for example, that an announcement has one speaker, who is named
several times, while a report may have many victims or none.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..families import in_families
from ..table import Table, rows_of

_UNCHANGED = np.array([1.0, 0, 0, 0, 0, 0, 0, 0])
"""The weights that leave each score as it is."""
_PENALTY = np.array([1.0, 1, 1, 1, 1, 1, 0.1, 1])
_SHARED_L2, _OWN_L2 = 2.0, 30.0
_HOPELESS = -8.0
_MIN_DOCUMENTS, _RIDGE = 3, 0.7


def _logit(scores: np.ndarray) -> np.ndarray:
    clipped = np.clip(np.asarray(scores, float), 1e-6, 1 - 1e-4)
    return np.log(clipped / (1 - clipped))


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -logits))


def best_of(groups: np.ndarray, logits: np.ndarray) -> np.ndarray:
    best = np.full((groups.max() + 1, logits.shape[1]), -np.inf)
    np.maximum.at(best, groups, logits)
    return best


def _evidence(table: Table, scores: np.ndarray, relevance: float) -> np.ndarray:
    """For each candidate and label: its logit; the best of its text; the best of its head word; its text's
    share of the document's evidence; how far an overlapping candidate beats it; the overall total; 1;
    the document's relevance."""
    assert table.mentions is not None
    texts, heads = table.mentions
    logits = _logit(scores)
    by_text, by_head = best_of(texts, logits), best_of(heads, logits)
    share = by_text / 2 - np.log(np.exp(by_text / 2).sum(axis=0))
    starts, ends = np.array(table.extents).T
    covered = np.minimum(starts[:, None] + np.arange((ends - starts).max()), ends[:, None] - 1)
    strength = by_text.max(axis=1)[texts]
    by_piece = best_of(covered.ravel(), np.repeat(strength, covered.shape[1])[:, None])
    beaten = by_piece[covered].max(axis=1) - by_text[texts]
    total = np.clip(np.log(np.exp(by_head).sum()), -4, 2)
    columns = (logits, by_text[texts], by_head[heads], share[texts], beaten, total, 1.0, relevance)
    return np.stack(np.broadcast_arrays(*columns), axis=-1)


def _topic_words(table: Table) -> np.ndarray:
    return table.hashes[in_families(table.families, "topic")]


@dataclass(eq=False)
class Discourse:
    weights: np.ndarray
    """A row for each label. Models of format 1 have no column for relevance."""
    words: np.ndarray
    """The sorted hashes of the topic features that tell whether a document has anything to find."""
    relevance: np.ndarray
    """What each of them adds, after a 0 for any other."""

    def rescore(self, table: Table, scores: np.ndarray, relevance: float | None = None) -> np.ndarray:
        if not table.extents:
            return scores
        if relevance is None:
            rows = rows_of(_topic_words(table), self.words)
            relevance = self.relevance[rows].sum() / max(int(np.count_nonzero(rows)), 1) ** 0.5
        evidence = _evidence(table, scores, relevance)[..., : self.weights.shape[1]]
        return _sigmoid((evidence * self.weights).sum(axis=-1))

    @staticmethod
    def shift(before: np.ndarray, after: np.ndarray) -> float:
        """What rescoring added to a logit."""
        return float(_logit(after) - _logit(before))


def _fit_relevance(tables: Sequence[Table], tagged: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Ridge regression: its words, their weights, and each document's result from a fit to the others."""
    from scipy.sparse import csr_array

    bags = list(map(_topic_words, tables))
    words, columns, counts = np.unique(np.concatenate(bags), return_inverse=True, return_counts=True)
    kept = counts >= _MIN_DOCUMENTS
    rows = np.repeat(np.arange(len(bags)), list(map(len, bags)))
    values = kept[columns] / np.maximum(np.bincount(rows, kept[columns], len(bags)), 1)[rows] ** 0.5
    matrix = csr_array((values, (rows, columns)), (len(bags), len(words)))
    inverse = np.linalg.inv((matrix @ matrix.T).toarray() + _RIDGE * np.eye(len(bags)))
    wanted = 4 * (tagged - tagged.mean())
    dual = inverse @ wanted
    weights = matrix.T @ dual
    kept &= weights != 0
    return words[kept], np.append(0, weights[kept]).astype(np.float32), wanted - dual / inverse.diagonal()


def fit_discourse(
    documents: Sequence[tuple[Table, np.ndarray, np.ndarray, np.ndarray]],
) -> tuple[Discourse, list[np.ndarray]]:
    """From each document's table, held-out scores, truths and weights. Labels share most weights.

    The held-out scores come back rescored.
    """
    from scipy.optimize import minimize

    tables, scores, *_ = zip(*documents)
    words, relevance, held_out = _fit_relevance(tables, np.array([each[2].any() for each in documents]))
    rows = list(zip(tables, scores, held_out))
    evidence = np.concatenate([_evidence(*row) for row in rows if row[0].extents])
    truths, weights = (np.concatenate([document[part] for document in documents]) for part in (2, 3))
    kept = (evidence[..., 2].max(axis=1) > _HOPELESS) | truths.any(axis=1)
    evidence, truths, weights = evidence[kept], truths[kept], weights[kept, None]
    penalty = np.outer([_SHARED_L2, *[_OWN_L2] * truths.shape[1]], _PENALTY)

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        parts = flat.reshape(penalty.shape)
        logits = np.einsum("clf,lf->cl", evidence, _UNCHANGED + parts[0] + parts[1:])
        gradient = np.einsum("cl,clf->lf", (_sigmoid(logits) - truths) * weights, evidence)
        value = ((np.logaddexp(0, logits) - truths * logits) * weights).sum() + (penalty * parts**2).sum() / 2
        return value, (np.vstack([gradient.sum(axis=0), gradient]) + penalty * parts).ravel()

    best = minimize(loss, np.zeros(penalty.size), jac=True, method="L-BFGS-B", options={"ftol": 1e-5})
    parts = best.x.reshape(penalty.shape)
    fitted = Discourse((_UNCHANGED + parts[0] + parts[1:]).astype(np.float32), words, relevance)
    return fitted, [fitted.rescore(*row) for row in rows]
