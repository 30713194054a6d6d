"""Telling whether a line would break spans that are common and right, so that it is never suggested."""

import re
from functools import cache, cached_property

from ..lang.knowledge import language_folder
from ..patterns.elements import Form, classes_used, walk
from ..patterns.rules import SPAN_ACTIONS
from ..text.pieces import Pieces
from ..text.spans import PieceSpan
from .tagged_texts import Passage, TaggedTexts, Text
from .trial_model import TrialModel

_BRACKET = re.compile(r"(?<!\\)[\[\]]")

Marked = tuple[str, list[tuple[int, int]]]


class CommonSpans:
    def __init__(self, model: TrialModel) -> None:
        self._model = model

    def broken_by(self, lines: str, corrected: TrialModel) -> bool:
        """Whether the model with these lines loses a span of the language's examples."""
        before, marked = self._examples
        return not marked.isdisjoint(before.unlike(before.corrected(lines, corrected)))

    @cached_property
    def _examples(self) -> tuple[TaggedTexts, set[Passage]]:
        examples = _read_examples(self._model.locale.code)
        texts = [self._model.read(text) for text, _ in examples]
        marked = {
            Passage(number, *texts[number].covering(*span))
            for number, (_, spans) in enumerate(examples)
            for span in spans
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


@cache
def _read_examples(lang: str) -> list[Marked]:
    """Each sentence that ships with the language's rules, with the characters of its spans."""
    folder, examples = language_folder(lang), []
    for path in sorted([*folder.glob("examples.txt"), *folder.glob("examples/*.txt")]):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.strip() and not line.startswith(("#", "? ", "dct ")):
                marked = line.partition(" => ")[0].replace("\\n", "\n").replace("\\t", "\t")
                text, spans = "", []
                for number, part in enumerate(each.replace("\\", "") for each in _BRACKET.split(marked)):
                    spans += [(len(text), len(text) + len(part))] * (number % 2)
                    text += part
                examples.append((text, spans))
    return examples
