"""Cues of past and future, from the words around dates whose direction is known.

"Yesterday" and "ago" look back, and "tomorrow" ahead. So does a labelled day before or after its document's.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from scipy.special import bdtrc

from ...lang.locale import CUE_PREFIX, Locale
from ...patterns.elements import Form
from ...patterns.rules import DEFAULT_LABEL, RuleSet, merge_classes
from ...patterns.tagger import Tagger
from ...registry import part
from ...runs.shards import Shard
from ...text.pieces import PIECES, Pieces, is_unspaced
from ...timex.meanings import Point
from ...timex.phrase.spans import span_meanings
from ..loop import State
from ..values.texts import labelled_texts
from .known_words import KnownWords
from .sample import Sample

_REACH = 6
_CLAUSE_ENDS = frozenset(("", *".!?;:"))
_ENDING_SIZES, _SHORTEST_STEM = (1, 2, 3), 3
_FEWEST_STEMS = 6

Clause = tuple[str, frozenset[str]]
"""A direction, and the words near a date that has it. A sentence that a corpus repeats counts once."""


@part("LearnTenseCues.v1")
@dataclass
class LearnTenseCues:
    """For a language that has no such cues."""

    max_chance: float = 0.0001
    """That a cue leans so far by chance alone. Hundreds are tried, so it is small."""
    min_ratio: float = 5.0
    """How much commoner a cue must be around dates of its direction than around those of the other."""

    def __call__(self, state: State) -> None:
        task = state.task
        if (
            not task.corpus.shards
            or task.label != DEFAULT_LABEL
            or task.locale.with_rules(state.rules).knows_tenses
        ):
            return
        sample = state.derived(Sample)
        passes = sample.corpus.map(
            _clauses_in_shard, state.rules, task.locale.code, description="Finding tenses"
        )
        clauses = set(_labelled_clauses(state)).union(*passes)
        free = sample.vocabulary.counts.keys() - KnownWords(state.rules).in_spans
        sizes = Counter(direction for direction, _ in clauses)
        counts = Counter((direction, cue) for direction, words in clauses for cue in _cues(words))
        stems = Counter(
            cue for word in set().union(*(words for _, words in clauses)) for cue in _cues({word})
        )
        classes: dict[str, tuple[tuple[Form], ...]] = {}
        for (direction, (kind, text)), count in sorted(counts.items()):
            other = "past" if direction == "future" else "future"
            against = (counts[other, (kind, text)] + 1) / (sizes[other] + 2)
            is_free = stems[kind, text] >= _FEWEST_STEMS if kind else text in free
            chance = bdtrc(count - 1, count + counts[other, (kind, text)], sizes[direction] / len(clauses))
            if is_free and chance <= self.max_chance and count / sizes[direction] >= self.min_ratio * against:
                name = CUE_PREFIX + direction + kind
                classes[name] = (*classes.get(name, ()), (Form(text),))
        state.rules = replace(state.rules, classes=merge_classes(state.rules.classes, classes))
        state.figures["cues of tense"] = sum(map(len, classes.values()))


def _cues(words: frozenset[str] | set[str]) -> set[tuple[str, str]]:
    """The words and their endings, each with how the name of its class ends."""
    endings = {word[-size:] for word in words for size in _ENDING_SIZES if len(word) >= size + _SHORTEST_STEM}
    return {("", word) for word in words} | {("-ending", ending) for ending in endings if ending.isalpha()}


def _clause(pieces: Pieces, start: int, end: int, is_past: bool) -> Clause:
    words = set()
    for places in (range(start - 1, -1, -1), range(end, len(pieces))):
        for piece in (PIECES[pieces.spaced[at]] for at in places[:_REACH]):
            if piece.text in _CLAUSE_ENDS:
                break
            if "lower" in piece.shapes and not is_unspaced(piece.form):
                words.add(piece.form)
    return "past" if is_past else "future", frozenset(words)


def _labelled_clauses(state: State) -> Iterator[Clause]:
    for text in labelled_texts(state.task.labelled, state.task.nlp):
        for label in text.labels or () if text.dct else ():
            value = label.get("value", "")[:10]
            now = (text.dct or "")[: len(value)]
            if value[:4].isdecimal() and value.replace("-", "").isdecimal() and value != now:
                yield _clause(text.pieces, *text.pieces.covering(label["start"], label["end"]), value < now)


def _clauses_in_shard(shard: Shard, rules: RuleSet, lang: str) -> list[Clause]:
    tagger, meanings, clauses = Tagger(rules), span_meanings(Locale(lang, rules)), []
    for pieces in shard.texts():
        for start, end, _, rule, _ in tagger(pieces):
            meaning = meanings[(rule, *pieces.spaced[start:end])][1].first
            if isinstance(meaning, Point) and meaning.shift and (count := meaning.shift[-1][1]):
                clauses.append(_clause(pieces, start, end, count < 0))
    return clauses
