"""Examples: the instances of rules in the corpus, with all that patterns can be made from."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ...patterns.rules import VETO
from ...patterns.tagger import Match, Tagger, Vetoes
from ...runs.shards import Shard
from ...text.pieces import Pieces


class AnnotatedWord(NamedTuple):
    text: str
    """In lower case, with every digit written as 0."""
    lemma: str
    pos: str


class Unit(NamedTuple):
    """What one element stands for: a token, a member of a written class, or a chunk."""

    words: tuple[AnnotatedWord, ...] = ()
    written_class: str = ""
    chunk: str = ""
    head: str = ""


class View(NamedTuple):
    prefix: tuple[Unit, ...]
    infix: tuple[Unit, ...]
    postfix: tuple[Unit, ...]


class Example(NamedTuple):
    infix: str
    """The forms of its pieces. Equal infixes count as the same expression."""
    tokens: View
    chunks: View
    """Its infix is empty unless the example is made of whole chunks."""
    seed: str


def example_from_record(record: Sequence[Any]) -> Example:
    infix, *views, seed = record
    tokens, chunks = (
        View(
            *(
                tuple(Unit(tuple(AnnotatedWord(*w) for w in words), *rest) for words, *rest in side)
                for side in view
            )
        )
        for view in views
    )
    return Example(infix, tokens, chunks, seed)


def lemmas(units: Sequence[Unit]) -> list[str]:
    return [word.lemma for unit in units for word in unit.words]


def infix_of(pieces: Pieces, start: int, end: int) -> str:
    return " ".join(pieces.forms(start, end))


def instances(tagger: Tagger, pieces: Pieces) -> Iterator[tuple[int, int, tuple[int, ...]]]:
    """The matches that no veto forbids, with all their rules' numbers. `tagger` has no corrections."""
    rules = tagger.rule_set.rules
    hits = tagger.matcher(pieces)
    # Vetoes come last in the rule set, so one look at a hit's last rule finds them.
    vetoes = Vetoes(
        Match(start, end, rules[numbers[-1]])
        for start, end, numbers in hits
        if rules[numbers[-1]].action == VETO
    )
    by_extent: dict[tuple[int, int], tuple[int, ...]] = {}
    for start, end, numbers in hits:
        first = rules[numbers[0]]
        if first.action == VETO or not vetoes.against(start, end, first.label):
            earlier = by_extent.get((start, end))
            by_extent[start, end] = tuple(sorted({*earlier, *numbers})) if earlier else numbers
    for (start, end), numbers in by_extent.items():
        if rules[numbers[-1]].action == VETO:
            numbers = tuple(number for number in numbers if rules[number].action == VETO)
        yield start, end, numbers


class Instances(NamedTuple):
    examples: Counter[Example]
    matches: Counter[int]
    """By the rule's number."""


def find_examples(shard: Shard, tagger: Tagger, written: Tagger, window: int, max_tokens: int) -> Instances:
    """`written` has one rule for each written class, labelled with its name."""
    found = Instances(Counter(), Counter())
    for pieces in shard.texts():
        text = None
        for start, end, numbers in instances(tagger, pieces):
            found.matches.update(numbers)
            rule = tagger.rule_set.rules[numbers[0]]
            if rule.action != VETO:
                text = text or _AnalysedText(pieces, written)
                first, last = text.tokens_in(*pieces.characters(start, end))
                if 0 < last - first <= max_tokens:
                    views = text.view(first, last, window, False), text.view(first, last, window, True)
                    found.examples[
                        Example(infix_of(pieces, start, end), *views, str(rule.stats["seed"]))
                    ] += 1
    return found


class _AnalysedText:
    def __init__(self, pieces: Pieces, written: Tagger) -> None:
        assert pieces.annotation is not None
        self.pieces = pieces
        self.tokens = pieces.annotation.tokens
        self.starts = [token[0] for token in self.tokens]
        self.chunks = pieces.annotation.chunks
        self.chunk_starts = [chunk[0] for chunk in self.chunks]
        self.members = {
            self.tokens_in(*pieces.characters(found.start, found.end)): found.label
            for found in written(pieces)
        }
        self.member_at = {token: extent for extent in self.members for token in range(*extent)}

    def tokens_in(self, start_char: int, end_char: int) -> tuple[int, int]:
        """The tokens that make up these characters, or none if an edge lies inside a token."""
        first, last = bisect_left(self.starts, start_char), bisect_left(self.starts, end_char)
        aligned = first < last and self.starts[first] == start_char and self.tokens[last - 1][1] == end_char
        return (first, last) if aligned else (0, 0)

    def view(self, first: int, last: int, window: int, chunked: bool) -> View:
        infix = self._units(first, last, last - first, 1, chunked)
        if chunked and not all(unit.chunk or not self._chunk_at(token) for token, unit in infix):
            return View((), (), ())
        sides = (
            self._units(0, first, window, -1, chunked)[::-1],
            infix,
            self._units(last, len(self.tokens), window, 1, chunked),
        )
        return View(*(tuple(unit for _, unit in side) for side in sides))

    def _units(self, low: int, high: int, most: int, direction: int, chunked: bool) -> list[tuple[int, Unit]]:
        """Up to `most` units that lie within the tokens `low:high`, each with its first token."""
        units: list[tuple[int, Unit]] = []
        while low < high and len(units) < most:
            token = low if direction > 0 else high - 1
            chunk = self._chunk_at(token) if chunked else None
            first, last = self.tokens_in(*chunk[:2]) if chunk else self.member_at.get(token, (0, 0))
            if not low <= first <= token < last <= high:
                chunk, first, last = None, token, token + 1
            if chunk:
                units.append((first, Unit(chunk=chunk[2], head=chunk[3])))
            else:
                words = tuple(map(self._word, range(first, last)))
                units.append((first, Unit(words, self.members.get((first, last), ""))))
            low, high = (last, high) if direction > 0 else (low, first)
        return units

    def _chunk_at(self, token: int) -> tuple[int, int, str, str] | None:
        index = bisect_right(self.chunk_starts, self.starts[token]) - 1
        return self.chunks[index] if index >= 0 and self.starts[token] < self.chunks[index][1] else None

    def _word(self, token: int) -> AnnotatedWord:
        start, end, lemma, pos = self.tokens[token]
        text = self.pieces.text[start:end].lower()
        if any(map(str.isdigit, text)):
            text = lemma = "".join("0" if character.isdigit() else character for character in text)
        return AnnotatedWord(text, lemma, pos)
