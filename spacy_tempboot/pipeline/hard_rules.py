"""The `temporal_hard_rules` component."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from .. import artifact
from ..errors import TempbootError
from ..patterns.elements import Pattern, literal
from ..patterns.rule_file import check_label, parse_rule_file
from ..patterns.rules import ALSO, DEFAULT_LABEL, MAYBE, TAG, VETO, Corrections, Rule, RuleSet
from ..patterns.tagger import Tagger, resolve
from ..text.spans import CharSpan
from .analysis import analysis_of
from .annotations import score_spans, write_expressions
from .bundled import bundled_tagger


class HardRules(Pipe):
    """Tags spans with readable rules: those bundled for the language, until others are loaded."""

    def __init__(self, name: str, lang: str, *, spans_key: str, annotate_ents: bool) -> None:
        self.name = name
        self.lang = lang
        self.spans_key = spans_key
        self.annotate_ents = annotate_ents
        self._tagger: Tagger | None = None

    @property
    def tagger(self) -> Tagger:
        return self._tagger or bundled_tagger(self.lang)

    @property
    def rules(self) -> RuleSet:
        return self.tagger.rule_set

    @rules.setter
    def rules(self, rule_set: RuleSet) -> None:
        self._tagger = Tagger(rule_set)

    @property
    def labels(self) -> tuple[str, ...]:
        rules = self.rules.rules + self.rules.corrections.rules
        return tuple(sorted({rule.label for rule in rules if rule.action in (TAG, ALSO, MAYBE)}))

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, self.match(doc))
        return doc

    def match(self, doc: Doc) -> list[CharSpan]:
        """The expressions in a doc, with exact character offsets."""
        analysis = analysis_of(doc)
        characters = analysis.pieces.characters
        return [
            CharSpan(*characters(start, end), label, rule, score)
            for start, end, label, rule, score in resolve(analysis.matches(self.tagger))
        ]

    def set_annotations(self, doc: Doc, expressions: list[CharSpan]) -> None:
        write_expressions(doc, self.spans_key, expressions, self.annotate_ents)

    def add_rules(self, lines: str) -> None:
        """Add lines in the syntax of a rule file. They outrank everything learned."""
        self._correct(parse_rule_file(lines, "add_rules", self.rules.corrected_classes()))

    def add_phrase(self, phrase: str, label: str = DEFAULT_LABEL) -> str:
        """Always tag this phrase, in any letter case and with any digits. Returns the new rule's id."""
        return self._add_literal(phrase, TAG, label)

    def block_phrase(self, phrase: str, label: str = DEFAULT_LABEL) -> str:
        """Never tag this phrase or a part of it. Returns the new rule's id."""
        return self._add_literal(phrase, VETO, label)

    def disable_rule(self, rule_id: str) -> None:
        """Switch off the rule that a span's `id_` names."""
        if all(rule.id != rule_id for rule in self.rules.rules + self.rules.corrections.rules):
            raise TempbootError(f"There is no rule {rule_id}. To stop one phrase, use block_phrase.")
        self.add_rules(f"off {rule_id}")

    def _add_literal(self, phrase: str, action: str, label: str) -> str:
        check_label(label)
        # Going through the syntax applies its limits, so the rule is sure to load again.
        line = str(Rule(Pattern(literal(phrase)), action, label))
        self.add_rules(line)
        return self.rules.corrections.rules[-1].id

    def _correct(self, corrections: Corrections) -> None:
        self.rules = self.rules.corrected(corrections)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        source: str | None = None,
        corrections: str | None = None,
    ) -> None:
        """Load the rules of the component folder `source`, then the rule file `corrections`, where given."""
        if source:
            self.from_disk(source)
        if corrections:
            self._correct(artifact.read_corrections(Path(corrections), self.rules))

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, Any]:
        return score_spans(examples, self.spans_key)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return artifact.rules_to_bytes(self.rules)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "HardRules":
        self.rules = artifact.rules_from_bytes(data)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        artifact.write_rules(self.rules, Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "HardRules":
        self.rules = artifact.read_rules(Path(path))
        return self
