"""A text's pieces with all that is known about them, indexed by piece."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from ...errors import TempbootError
from ...patterns.elements import Class, Classes, Pattern
from ...patterns.matcher import Matcher
from ...text.annotation import Annotation, is_in_capitals
from ...text.cache import Memo
from ...text.pieces import BREAK, PIECES, Pieces
from ...text.shapes import BUILT_IN_CLASSES
from ...text.spans import Extent

_SHORT_TEXT_PIECES = 20


class Token(NamedTuple):
    start: int
    end: int
    lemma: str
    pos: str


class WordClasses:
    """Word classes. The matches of the `named` ones serve as entities, as from a rule-based tagger."""

    def __init__(self, classes: Classes, named: Sequence[str]) -> None:
        self.classes = classes
        self.named = tuple(named)
        self.matcher = Matcher([Pattern((Class(name),)) for name in named], classes)
        self.of_piece: Memo[str, tuple[str, ...]] = Memo(self._word_classes)

    def _word_classes(self, spaced: str) -> tuple[str, ...]:
        piece, lexicon = PIECES[spaced], self.matcher.lexicon
        names = lexicon.classes(piece) if lexicon.lists(piece.form) else ()
        return tuple(name for name in names if name not in BUILT_IN_CLASSES)


class Layout:
    def __init__(self, pieces: Pieces, word_classes: WordClasses, layers: Sequence[str]) -> None:
        annotation = pieces.annotation or Annotation((), [], [], [])
        missing = sorted(set(layers).difference(annotation.layers))
        if missing and pieces.text.strip():
            raise TempbootError(
                f"The soft patterns need {' and '.join(missing)} annotation, which the pipeline does not "
                "supply. Run them after the components of a trained pipeline such as en_core_web_sm."
            )
        self.pieces = pieces
        self.word_classes = word_classes
        self.all = pieces.all()
        self.forms = [piece.form for piece in self.all]
        self.starts_line = ["line-start" in piece.shapes for piece in self.all]
        covering = pieces.covering
        tokens = annotation.tokens if "pos" in layers or "lemma" in layers else []
        self.tokens = [Token(*covering(start, end), lemma, pos) for start, end, lemma, pos in tokens]
        self.links = annotation.links if "chunk" in layers else []
        chunks = annotation.chunks if "chunk" in layers else []
        self.chunks = {covering(start, end): (kind, head) for start, end, kind, head in chunks}
        entities = annotation.entities if "ent" in layers else []
        self.entities = {covering(start, end): label for start, end, label in entities}

    @cached_property
    def class_matches(self) -> dict[Extent, list[str]]:
        named = self.word_classes.named
        matches: dict[Extent, list[str]] = {}
        for start, end, numbers in self.word_classes.matcher(self.pieces):
            matches.setdefault((start, end), []).extend(named[number] for number in numbers)
        return matches

    @cached_property
    def token_at(self) -> list[int | None]:
        """For each piece, the index of the token that it lies in."""
        at: list[int | None] = [None] * len(self.all)
        for index, token in enumerate(self.tokens):
            at[token.start : token.end] = [index] * (token.end - token.start)
        return at

    @cached_property
    def shapes(self) -> list[str]:
        """Each piece's letter case, or its form if it is no word. In all capitals, case says nothing."""
        shouting = len(self.all) > _SHORT_TEXT_PIECES and is_in_capitals(self.pieces.text)

        def shape(text: str) -> str:
            if shouting or not text[0].isupper():
                return "x"
            return "X" if len(text) == 1 else "XX" if text.isupper() else "Xx"

        return [shape(piece.text) if "word" in piece.shapes else piece.form for piece in self.all]

    @cached_property
    def lines(self) -> list[Extent]:
        """For each piece, the extent of its line."""
        starts = [index for index, starts in enumerate(self.starts_line) if starts]
        return [line for line in zip(starts, [*starts[1:], len(self.all)]) for _ in range(*line)]

    def is_break(self, position: int) -> bool:
        return not 0 <= position < len(self.forms) or self.forms[position] == BREAK
