"""Telling whether a line would break spans that are common and right, so that it is never suggested."""

from functools import cached_property

from ..lang.examples import examples
from ..patterns.elements import Form, classes_used, walk
from ..patterns.rules import SPAN_ACTIONS
from ..text.pieces import Pieces
from ..text.spans import PieceSpan
from .tagged_texts import Passage, TaggedTexts, Text
from .trial_model import TrialModel


class CommonSpans:
    def __init__(self, model: TrialModel) -> None:
        self._model = model

    def broken_by(self, lines: str, corrected: TrialModel) -> bool:
        """Whether the model with these lines loses a span of the language's examples."""
        before, marked = self._examples
        return not marked.isdisjoint(before.unlike(before.corrected(lines, corrected)))

    @cached_property
    def _examples(self) -> tuple[TaggedTexts, set[Passage]]:
        shipped = examples(self._model.locale.code)
        texts = [self._model.read(example.text) for example in shipped]
        marked = {
            Passage(number, *texts[number].covering(*span))
            for number, example in enumerate(shipped)
            for span in example.spans
        }
        return TaggedTexts(self._model, list(map(Text, texts))), marked

    def is_trusted(self, pieces: Pieces, span: PieceSpan) -> bool:
        """Whether a span has a value, and comes from a rule that someone wrote or gave a meaning."""
        rule = self._model.rules.get(span.rule)
        is_guessed = not rule or (rule.stats and not rule.meaning and rule.id not in self._model.bundled_ids)
        return not is_guessed and self._model.meaning(pieces, span) is not None

    def is_distinctive(self, word: str) -> bool:
        """Whether a word can single out a wrong span, as "ml" can. "About" stands beside right ones too."""
        return word[0].isalpha() and word not in self._usual_words

    @cached_property
    def _usual_words(self) -> set[str]:
        model = self._model
        classes = model.tagger.rule_set.corrected_classes()
        phrases = [rule.pattern.infix for rule in model.rules.values() if rule.action in SPAN_ACTIONS]
        phrases += [
            member
            for name in classes_used((element for phrase in phrases for element in phrase), classes)
            for member in classes.get(name, ())
        ]
        in_spans = {e.form for phrase in phrases for e in walk(phrase) if isinstance(e, Form)}
        return in_spans.union(model.nlp.Defaults.stop_words, model.locale.cues["function-word"])
