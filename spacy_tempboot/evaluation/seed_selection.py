"""Choosing seeds from labelled documents, in place of a person who knows the domain."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..corpus.documents import Document
from ..corpus.parts import encodable
from ..lang.knowledge import written_knowledge
from ..lang.vocabulary import word_lists
from ..patterns.keys import Lexicon
from ..patterns.rules import DEFAULT_LABEL
from ..text.pieces import Piece, Pieces, split_phrase
from ..text.shapes import NUMBER_CLASSES

MIN_PRECISION = 0.9
_MAX_PIECES = 12


@dataclass
class _Candidate:
    """All labelled expressions that differ only in letter case, spacing and digits."""

    spellings: Counter[str] = field(default_factory=Counter)
    occurrences: int = 0

    @property
    def labelled(self) -> int:
        return self.spellings.total()

    @property
    def phrase(self) -> str:
        return min(self.spellings, key=lambda text: (-self.spellings[text], text.isupper(), text))


def _candidates(documents: Sequence[Document], label: str) -> list[_Candidate]:
    """The candidates with their counts, the most often labelled first."""
    candidates: defaultdict[tuple[str, ...], _Candidate] = defaultdict(_Candidate)
    for document in documents:
        pieces = Pieces(encodable(document.text))
        for start, end in {
            pieces.covering(s["start"], s["end"]) for s in document.spans if s["label"] == label
        }:
            if end - start <= _MAX_PIECES and pieces.can_span(start, end):
                spelling = " ".join(pieces.surface(start, end).split())
                candidates[tuple(pieces.forms(start, end))].spellings[spelling] += 1
    beginnings = {forms[:size] for forms in candidates for size in range(1, len(forms) + 1)}
    for document in documents:
        pieces = Pieces(encodable(document.text))
        forms = tuple(pieces.forms())
        for start in range(len(forms)):
            end = start + 1
            while end < len(forms) and forms[start:end] in beginnings:
                if forms[start:end] in candidates and pieces.can_span(start, end):
                    candidates[forms[start:end]].occurrences += 1
                end += 1
    return sorted(candidates.values(), key=lambda candidate: (-candidate.labelled, candidate.phrase))


def frequent_seeds(
    documents: Sequence[Document], n: int, label: str = DEFAULT_LABEL, min_precision: float = MIN_PRECISION
) -> list[str]:
    """Poveda's section 5.1: the most frequent of the precise expressions, one for each digit pattern.

    Precision is the share of an expression's occurrences that are labelled with just its extent.
    """
    candidates = _candidates(documents, label)
    return [c.phrase for c in candidates if c.labelled >= min_precision * c.occurrences][:n]


def diverse_seeds(
    documents: Sequence[Document],
    n: int,
    label: str = DEFAULT_LABEL,
    min_precision: float = MIN_PRECISION,
    lang: str = "en",
) -> list[str]:
    """Precise expressions, each chosen to show the most of what the earlier ones did not.

    An expression shows its class pattern, its classes and their adjacent pairs. A word in no written class
    stands for itself. Each of these is worth as much as it occurs in the labelled expressions.
    """
    class_of = _classifier(lang)
    worth: Counter[tuple[str, ...]] = Counter()
    shows: dict[str, set[tuple[str, ...]]] = {}
    patterns: dict[str, tuple[str, ...]] = {}
    for candidate in _candidates(documents, label):
        pattern = ("^", *map(class_of, split_phrase(candidate.phrase)), "$")
        features = {pattern, *pairwise(pattern), *((name,) for name in pattern[1:-1])}
        worth.update(dict.fromkeys(features, candidate.labelled))
        if candidate.labelled >= min_precision * candidate.occurrences:
            shows[candidate.phrase], patterns[candidate.phrase] = features, pattern
    seeds: list[str] = []
    while shows and len(seeds) < n:
        # Dividing by length keeps out long oddities, which show much and generalise little.
        best = max(shows, key=lambda phrase: sum(worth[f] for f in shows[phrase]) / len(patterns[phrase]))
        seeds.append(best)
        for feature in shows.pop(best):
            del worth[feature]
    return seeds


def _classifier(lang: str) -> Callable[[Piece], str]:
    lexicon = Lexicon(written_knowledge(lang).classes)
    listed = word_lists(lang)

    def class_of(piece: Piece) -> str:
        if piece.shapes & NUMBER_CLASSES:
            return "<numeral>" if "numeral" in piece.shapes and "year" not in piece.shapes else piece.form
        return "".join(f"<{name}>" for name in lexicon.classes(piece) if name in listed) or piece.form

    return class_of
