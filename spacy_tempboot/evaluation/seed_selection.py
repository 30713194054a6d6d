"""Choosing seeds from labelled documents, in place of a person who knows the domain."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice, zip_longest

from ..files.documents import Document
from ..lang.knowledge import word_lists
from ..patterns.keys import Lexicon
from ..patterns.rules import DEFAULT_LABEL
from ..text.parts import encodable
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


def _extents(pieces: Pieces, document: Document, label: str) -> set[tuple[int, int]]:
    return {pieces.covering(span["start"], span["end"]) for span in document.spans if span["label"] == label}


def _candidates(documents: Sequence[Document], label: str) -> list[_Candidate]:
    """The candidates with their counts, the most often labelled first."""
    candidates: defaultdict[tuple[str, ...], _Candidate] = defaultdict(_Candidate)
    for document in documents:
        pieces = Pieces(encodable(document.text))
        for start, end in _extents(pieces, document, label):
            if end - start <= _MAX_PIECES and pieces.can_span(start, end):
                spelling = " ".join(pieces.surface(start, end).split())
                candidates[tuple(pieces.forms(start, end))].spellings[spelling] += 1
    beginnings = {forms[:size] for forms in candidates for size in range(1, len(forms) + 1)}
    for document in documents:
        pieces = Pieces(encodable(document.text))
        forms = tuple(pieces.forms())
        extents = _extents(pieces, document, label)
        holder = {position: extent for extent in extents for position in range(*extent)}
        for start in range(len(forms)):
            end = start + 1
            while end < len(forms) and forms[start:end] in beginnings:
                # "1999" in a labelled "May 1999" says nothing against "1999".
                nested = (start, end) not in extents and start in holder and end <= holder[start][1]
                if forms[start:end] in candidates and pieces.can_span(start, end) and not nested:
                    candidates[forms[start:end]].occurrences += 1
                end += 1
    return sorted(candidates.values(), key=lambda candidate: (-candidate.labelled, candidate.phrase))


def frequent_seeds(
    documents: Sequence[Document], n: int, label: str = DEFAULT_LABEL, min_precision: float = MIN_PRECISION
) -> list[str]:
    """Poveda's section 5.1: the most frequent of the precise expressions, one for each digit pattern.

    Precision is the share of an expression's occurrences that are labelled with just its extent. Those inside
    a longer labelled expression do not count.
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
    """The most frequent precise expression of each class pattern, the commonest patterns first.

    A word in no written class stands for itself. A pattern is repeated only when all have been used.
    """
    class_of = _classifier(lang)
    members: dict[tuple[str, ...], list[_Candidate]] = {}
    class_counts: Counter[str] = Counter()
    for candidate in _candidates(documents, label):
        pattern = tuple(map(class_of, split_phrase(candidate.phrase)))
        if candidate.labelled >= min_precision * candidate.occurrences:
            members.setdefault(pattern, []).append(candidate)
            class_counts.update(dict.fromkeys(pattern, candidate.labelled))

    def rank(pattern: tuple[str, ...]) -> tuple[int, int, int]:
        # In a small sample most patterns occur once. Those made of common words then generalise best.
        labelled = sum(candidate.labelled for candidate in members[pattern])
        return -labelled, -min(class_counts[name] for name in pattern), len(pattern)

    rounds = zip_longest(*(members[pattern] for pattern in sorted(members, key=rank)))
    return [candidate.phrase for candidate in islice(filter(None, chain.from_iterable(rounds)), n)]


def _classifier(lang: str) -> Callable[[Piece], str]:
    listed = word_lists(lang)
    lexicon = Lexicon(listed)

    def class_of(piece: Piece) -> str:
        if piece.shapes & NUMBER_CLASSES:
            return "<numeral>" if "numeral" in piece.shapes and "year" not in piece.shapes else piece.form
        return "".join(f"<{name}>" for name in lexicon.classes(piece) if name in listed) or piece.form

    return class_of
