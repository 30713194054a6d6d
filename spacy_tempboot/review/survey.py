"""What a model tags in the user's text, and what that says about where expressions begin and end."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..patterns.elements import Class, Form, Pattern, walk
from ..patterns.matcher import Matcher
from ..patterns.rules import ALSO, MAYBE, TAG, RuleSet
from ..patterns.tagger import Matches
from ..text.cache import Memo
from ..text.pieces import PIECES, Pieces
from ..text.shapes import BUILT_IN_CLASSES
from ..text.spans import PieceSpan
from .common_spans import CommonSpans
from .tagged_texts import Passage, TaggedTexts

BREAK = "<break>"
_NUMBER_KINDS = ("numeric-date", "clock", "year", "numeral")
_BUNDLED_NOVELTY = 0.1
_TRUSTED_GUESSWORK = 0.15
_ANY_WORDS = "xqzv xqzv Xqzv XQZV"


class Part(NamedTuple):
    """An element in the pattern syntax, and the pieces that it stands for."""

    symbol: str
    start: int
    end: int


def _word(spaced: str) -> str:
    piece = PIECES[spaced]
    kind = next((f"<{kind}>" for kind in _NUMBER_KINDS if kind in piece.shapes), None)
    return kind or (str(Form(piece.form)) if piece.text else BREAK)


class Shapes:
    """Describes phrases by the classes that the model's rules name, so one answer covers a whole kind."""

    def __init__(self, texts: Sequence[Pieces], spans: Sequence[list[PieceSpan]], rule_set: RuleSet) -> None:
        tagging = (rule for rule in rule_set.rules if rule.action in (TAG, ALSO, MAYBE))
        named = {e.name for rule in tagging for e in walk(rule.pattern.infix) if isinstance(e, Class)}
        names = sorted(named - BUILT_IN_CLASSES)
        matcher = Matcher([Pattern((Class(name),)) for name in names], rule_set.corrected_classes())
        # A class that takes any word says nothing about the one that it took.
        open_ended = {number for _, _, numbers in matcher(Pieces(_ANY_WORDS)) for number in numbers}
        hits = [
            [
                (start, end, kept)
                for start, end, all_ in found
                if (kept := tuple(sorted({*all_} - open_ended)))
            ]
            for found in map(matcher, texts)
        ]
        anywhere, inside = Counter[int](), Counter[int]()
        for found, tagged in zip(hits, spans):
            covered = {position for span in tagged for position in range(span.start, span.end)}
            for start, _, numbers in found:
                anywhere.update(numbers)
                inside.update(numbers if start in covered else ())

        def best(numbers: tuple[int, ...]) -> str:
            """Of the classes that hold a phrase: one that is common in spans, and rare outside them."""
            return f"<{names[max(numbers, key=lambda n: inside[n] ** 0.25 * inside[n] / anywhere[n])]}>"

        self._classes = [{(start, end): best(numbers) for start, end, numbers in found} for found in hits]
        word = Memo(_word).__getitem__
        self.words = [list(map(word, pieces.spaced)) for pieces in texts]
        """Each piece as itself, or as its kind of number."""
        # No match splits "24h", so its "h" gets the class that the word has elsewhere.
        usual = {
            words[start]: name
            for words, classes in zip(self.words, self._classes)
            for (start, end), name in classes.items()
            if end == start + 1 and words[start].isalpha()
        }
        self.symbols = [
            [classes.get((at, at + 1)) or usual.get(word, word) for at, word in enumerate(words)]
            for words, classes in zip(self.words, self._classes)
        ]
        """Each piece as its class, if it has one."""

    def parts(self, passage: Passage) -> list[Part]:
        """The longest classes from left to right, and words where there is none."""
        classes, parts, start = self._classes[passage.text], [], passage.start
        while start < passage.end:
            end = next((end for end in range(passage.end, start, -1) if (start, end) in classes), start + 1)
            parts.append(Part(classes.get((start, end)) or self.symbols[passage.text][start], start, end))
            start = end
        return parts


class Survey:
    """The spans of one label."""

    def __init__(
        self, tagged: TaggedTexts, matches: Sequence[Matches], shapes: Shapes, common: CommonSpans, label: str
    ) -> None:
        self.tagged, self.model, self.texts = tagged, tagged.model, tagged.texts
        self.matches, self.shapes, self.common, self.label = matches, shapes, common, label
        self.decided = [
            {at for match in found.edits if match.rank for at in range(match.start, match.end)}
            for found in matches
        ]
        """The pieces that the user's own rules take in or drop. No question may undo that."""
        self.words, self.symbols = shapes.words, shapes.symbols
        self.spans = {passage: span for passage, span in tagged if span.label == label}
        self.trusted = {p for p, span in self.spans.items() if common.is_trusted(self.texts[p.text], span)}
        bundled = sum(span.rule in self.model.bundled_ids for span in self.spans.values())
        self.novelty = 1 - (1 - _BUNDLED_NOVELTY) * bundled / max(len(self.spans), 1)
        """From 0 to 1: how much the model is likely to lack. A bundled grammar knows most words already."""
        self.guesswork = 1 - (1 - _TRUSTED_GUESSWORK) * len(self.trusted) / max(len(self.spans), 1)
        """From 0 to 1: how far the edges and words of the spans were guessed, and not written."""
        self.parts = {passage: shapes.parts(passage) for passage in self.spans}
        self.covered = [
            {at for span in found for at in range(span.start, span.end)} for found in tagged.spans
        ]
        self.total = Counter(symbol for symbols in self.symbols for symbol in symbols)
        pairs = {pair for words, symbols in zip(self.words, self.symbols) for pair in zip(words, symbols)}
        self.numeric = {symbol for word, symbol in pairs if not word.isalpha()}
        """The symbols that stand for numbers or marks, if not only for them."""
        self.size = self.total.total()
        self.before, self.first, self.inside, self.last, self.after = (Counter[str]() for _ in range(5))
        for text, start, end in self.spans:
            symbols = self.symbols[text]
            self.before[symbols[start - 1]] += 1
            self.first[symbols[start]] += 1
            self.inside.update(symbols[start:end])
            self.last[symbols[end - 1]] += 1
            self.after[symbols[end]] += 1
        self._left: Memo[str, float] = Memo(lambda symbol: self._as_neighbour(symbol, self.before, self.last))
        self._right: Memo[str, float] = Memo(
            lambda symbol: self._as_neighbour(symbol, self.after, self.first)
        )

    def _as_neighbour(self, symbol: str, beside: Counter[str], far_edge: Counter[str]) -> float:
        expected = self.total[symbol] * len(self.spans) / self.size
        lift = (beside[symbol] + 0.3) / (expected + 0.6)
        within = self.inside[symbol] - far_edge[symbol]
        return lift / (lift + 1) * (beside[symbol] + 1) / (beside[symbol] + within + 1)

    def fit(self, passage: Passage) -> float:
        """From 0 to 1: how much the two neighbours are like those of spans."""
        symbols = self.symbols[passage.text]
        return (self._left[symbols[passage.start - 1]] * self._right[symbols[passage.end]]) ** 0.5

    def belonging(self, symbol: str) -> float:
        """From 0 to 1: how often a word at the edge of a span is inside it. It starts at a half."""
        inside = self.inside[symbol]
        return (inside + 0.5) / (inside + self.before[symbol] + self.after[symbol] + 1)

    def telling(self, symbol: str) -> float:
        """From 0 to 1: how many of a word's uses are inside spans."""
        return self.inside[symbol] / (self.total[symbol] + 5)

    def is_free(self, passage: Passage) -> bool:
        """Whether it could be a span, and overlaps none."""
        text, start, end = passage
        return self.covered[text].isdisjoint(range(start, end)) and self.texts[text].can_span(start, end)

    def untagged(self) -> Iterator[tuple[int, int, str]]:
        """The text, position and symbol of each piece outside the spans."""
        for text, (symbols, covered) in enumerate(zip(self.symbols, self.covered)):
            yield from ((text, at, s) for at, s in enumerate(symbols) if s != BREAK and at not in covered)
