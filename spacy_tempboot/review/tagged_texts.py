"""Some texts with what a model finds in them, and what a correction would change."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..lang.locale import CUE_PREFIX
from ..patterns.elements import Form
from ..patterns.rules import Corrections
from ..text.pieces import Pieces
from ..text.spans import Extent, PieceSpan
from ..timex.write.draft import Attributes
from .trial_model import TrialModel

_WORDLESS_CUES = ("-ending", "-beginning", "date-order", "decimal-mark")


class Passage(NamedTuple):
    """Some pieces of one of the texts."""

    text: int
    start: int
    end: int


class Text:
    def __init__(self, pieces: Pieces, dct: str | None = None) -> None:
        self.pieces, self.dct = pieces, dct
        self.forms = frozenset(pieces.forms())


class TaggedText:
    """Its values are worked out only when they are asked for."""

    def __init__(self, model: TrialModel, text: Text) -> None:
        self._text = text
        self.spans = model(text.pieces)
        self._values: dict[Extent, Attributes] | None = None

    def values(self, model: TrialModel) -> dict[Extent, Attributes]:
        if self._values is None:
            values = model.values(self._text.pieces, self.spans, self._text.dct)
            self._values = {span[:2]: fields for span, fields in zip(self.spans, values)}
        return self._values


class TaggedTexts:
    def __init__(
        self, model: TrialModel, texts: Sequence[Text], known: Sequence[TaggedText | None] | None = None
    ) -> None:
        """`known` has the results that need not be worked out again."""
        self.model, self._texts = model, texts
        self.texts = [text.pieces for text in texts]
        self._tagged = [
            tagged or TaggedText(model, text) for text, tagged in zip(texts, known or [None] * len(texts))
        ]
        self.spans = [tagged.spans for tagged in self._tagged]

    def corrected(self, lines: str, model: TrialModel | None = None) -> "TaggedTexts":
        """With these lines added. Only the texts that have the words of some line are tagged again.

        `model` is the one with the lines, if that is already built.
        """
        needs = needed_words(self.model.parse(lines))
        known = [
            None if any(words <= text.forms for words in needs) else tagged
            for text, tagged in zip(self._texts, self._tagged)
        ]
        return TaggedTexts(model or self.model.corrected(lines), self._texts, known)

    def __iter__(self) -> Iterator[tuple[Passage, PieceSpan]]:
        for text, spans in enumerate(self.spans):
            yield from ((Passage(text, span.start, span.end), span) for span in spans)

    def surface(self, passage: Passage) -> str:
        return " ".join(self.texts[passage.text].surface(passage.start, passage.end).split())

    def overlapping(self, passage: Passage) -> list[PieceSpan]:
        return [
            span for span in self.spans[passage.text] if span.start < passage.end and passage.start < span.end
        ]

    def fields(self, passage: Passage) -> Attributes:
        """The value and the other fields of the span with just these pieces, if there is one."""
        return self._tagged[passage.text].values(self.model).get(passage[1:], {})

    def english(self, passage: Passage) -> str:
        spans = (span for span in self.spans[passage.text] if span[:2] == passage[1:])
        return next((self.model.english(self.surface(passage), span.rule) for span in spans), "")

    def unlike(self, other: "TaggedTexts", meanings: bool = False) -> dict[Passage, PieceSpan]:
        """Its spans that the other lacks. With `meanings`, also those that mean something else there."""
        found = {}
        for text, pieces in enumerate(self.texts):
            if self._tagged[text] is not other._tagged[text]:
                others = {span[:3]: span for span in other.spans[text]}
                for span in self.spans[text]:
                    same = others.get(span[:3])
                    if not same or (
                        meanings and self.model.meaning(pieces, span) != other.model.meaning(pieces, same)
                    ):
                        found[Passage(text, span.start, span.end)] = span
        return found


def needed_words(stated: Corrections) -> list[frozenset[str]]:
    """For each rule and member, words without which it cannot change a text."""
    classes = [*stated.added_members.items(), *stated.removed_members.items()]
    # These cues are no whole words of a text.
    is_general = any(name.startswith(CUE_PREFIX) and name.endswith(_WORDLESS_CUES) for name, _ in classes)
    if stated.disabled or is_general:
        return [frozenset()]
    phrases = [rule.pattern.elements for rule in stated.rules]
    phrases += [member for _, members in classes for member in members]
    return [frozenset(e.form for e in phrase if isinstance(e, Form)) for phrase in phrases]
