"""Section 4.2: the three scores of an infix, and the score of a context."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import log1p

from ...text.cache import Memo

Context = tuple[tuple[str, ...], tuple[str, ...]]
"""The words to the left and to the right of an infix."""


def similarity_scores(
    infixes: Mapping[str, Sequence[str]],
    accepted: Sequence[Sequence[str]],
    similarity: Callable[[str, str], float],
) -> dict[str, float]:
    """How like the accepted examples each infix is. Both are given as their words, without stop words."""
    distinct = Counter(tuple(words) for words in accepted if words)
    support: Memo[str, float] = Memo(
        lambda word: sum(n * max(similarity(word, other) for other in words) for words, n in distinct.items())
    )
    return {
        infix: sum(log1p(support[word]) for word in words) / max(len(words), 1)
        for infix, words in infixes.items()
    }


def completeness_scores(counts: Mapping[str, int]) -> dict[str, float]:
    """count(INFIX) / count(*INFIX*): how often an infix is a whole candidate and not a part of one."""
    holding: Counter[str] = Counter()
    for infix, count in counts.items():
        forms = infix.split(" ")
        parts = {" ".join(forms[start:end]) for end in range(len(forms) + 1) for start in range(end)}
        holding.update(dict.fromkeys(parts & counts.keys(), count))
    return {infix: count / holding[infix] for infix, count in counts.items()}


def relevance_scores(contexts: Mapping[str, Counter[Context]]) -> dict[str, float]:
    """The paper's context-based score.

    Each distinct context adds the share that its commonest word has of the infix's context words. The sum is
    scaled by the infix's share of all the candidates.
    """
    total = sum(counts.total() for counts in contexts.values())
    scores = {}
    for infix, counts in contexts.items():
        shares = word_shares(counts)
        relevance = sum(_top_share(left + right, shares) for left, right in counts)
        scores[infix] = relevance * counts.total() / total
    return scores


def word_shares(contexts: Mapping[Context, int]) -> dict[str, float]:
    words: Counter[str] = Counter()
    for (left, right), count in contexts.items():
        for word in left + right:
            words[word] += count
    total = words.total()
    return {word: count / total for word, count in words.items()}


def context_score(context: Context, shares: Mapping[str, float]) -> float:
    """The sum of the left and the right score. `shares` are those over all the candidates' contexts."""
    return sum(_top_share(side, shares) for side in context)


def _top_share(words: Sequence[str], shares: Mapping[str, float]) -> float:
    return max((shares[word] for word in words), default=0.0)
