"""A pipeline's rules and soft model apart from the pipeline, so that a correction can be tried out."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from spacy.language import Language

from ..artifact import BUNDLED, bundled_rules
from ..core.model import WINDOW_CHARS, Model, rule_model
from ..core.records import in_characters
from ..lang.locale import Locale, locale_of
from ..patterns.rule_file import parse_rule_file
from ..patterns.rules import DEFAULT_LABEL, Corrections, Rule
from ..patterns.tagger import Tagger
from ..pipeline.hard_rules import HardRules
from ..pipeline.loading import spans_key, tagger_of
from ..pipeline.make_doc import make_doc
from ..pipeline.normalizer import Normalizer
from ..pipeline.soft_patterns import SoftPatterns
from ..report.meanings import english_of
from ..soft.model import SoftModel
from ..text.annotation import annotate
from ..text.parts import PARSED_PART_CHARS, encodable
from ..text.pieces import Pieces
from ..text.spans import PieceSpan
from ..timex.phrase.reading import SpanMeaning
from ..timex.phrase.spans import span_meanings
from ..timex.write.draft import Attributes


@dataclass(frozen=True)
class TrialModel:
    nlp: Language
    tagger: Tagger
    soft: SoftModel
    normalizer: Normalizer | None

    @classmethod
    def of(cls, nlp: Language) -> "TrialModel":
        pipes = [pipe for _, pipe in nlp.pipeline]
        last = [pipe for pipe in pipes if isinstance(pipe, HardRules | SoftPatterns)][-1]
        normalizers = (p for p in pipes if isinstance(p, Normalizer) and p.spans_key == last.spans_key)
        soft = last.soft_model if isinstance(last, SoftPatterns) else SoftModel()
        return cls(nlp, tagger_of(nlp), soft, next(normalizers, None))

    def __call__(self, pieces: Pieces) -> list[PieceSpan]:
        """The spans that the pipeline gives, in pieces."""
        return self.soft(pieces, self.tagger)

    def read(self, text: str) -> Pieces:
        """The text's pieces, with the pipeline's annotation if the model needs any."""
        if not self.tagger.matcher.layers and not self.soft.layers:
            return Pieces(encodable(text))
        return Pieces(encodable(text), annotate(self.nlp(make_doc(self.nlp, text))))

    def parse(self, lines: str) -> Corrections:
        return parse_rule_file(lines, "correction", self.tagger.rule_set.corrected_classes())

    def corrected(self, lines: str) -> "TrialModel":
        """As it would be with these lines at the end of corrections.txt."""
        return replace(self, tagger=Tagger(self.tagger.rule_set.corrected(self.parse(lines))))

    def with_settings(self, settings: Mapping[str, Any], explain: bool = False) -> "TrialModel":
        """With these of the normaliser's settings changed."""
        if not self.normalizer:
            return self
        normalizer = copy(self.normalizer)
        normalizer.settings, normalizer.explain = replace(normalizer.settings, **settings), explain
        return replace(self, normalizer=normalizer)

    @property
    def core(self) -> Model:
        """It tags a text of any length, as `extract` does."""
        is_parsed = self.tagger.matcher.layers or self.soft.layers
        limit = PARSED_PART_CHARS if is_parsed else WINDOW_CHARS
        return rule_model(self.locale.code, self.tagger, self.soft.scorers, self.normalizer, self.read, limit)

    @cached_property
    def rules(self) -> dict[str, Rule]:
        rule_set = self.tagger.rule_set
        return {rule.id: rule for rule in rule_set.rules + rule_set.corrections.rules}

    @cached_property
    def locale(self) -> Locale:
        return locale_of(self.nlp.lang or "xx").with_rules(self.tagger.rule_set)

    @cached_property
    def bundled_ids(self) -> frozenset[str]:
        """Those of its rules that ship with its language. CLDR's are not among them."""
        code = self.locale.code
        shipped = bundled_rules(code).rules if (BUNDLED / code).is_dir() else ()
        return frozenset(self.rules.keys() & {rule.id for rule in shipped})

    def values(self, pieces: Pieces, spans: Sequence[PieceSpan], dct: str | None) -> list[Attributes]:
        if not self.normalizer:
            return [{} for _ in spans]
        return self.normalizer.values(pieces, in_characters(spans, pieces), self.tagger, dct, {})

    def meaning(self, pieces: Pieces, span: PieceSpan) -> SpanMeaning | None:
        """What the span's own words mean, if they give a value."""
        if not self.normalizer or span.label != DEFAULT_LABEL:
            return None
        meaning = span_meanings(self.locale)[(span.rule, *pieces.spaced[span.start : span.end])][1]
        return meaning if meaning.has_value else None

    def english(self, text: str, rule_id: str) -> str:
        return english_of(text, rule_id, self.locale) if self.normalizer else ""


def rules_component(nlp: Language) -> str | None:
    """The name of the component whose corrections.txt decides the pipeline's spans."""
    key = spans_key(nlp)
    names = [name for name, pipe in nlp.pipeline if isinstance(pipe, HardRules) and pipe.spans_key == key]
    return names[-1] if names else None
