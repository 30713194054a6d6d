"""The `temporal_hard_rules` component."""

from collections.abc import Callable, Iterable
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from .. import artifact
from ..core.records import in_characters
from ..errors import TempbootError
from ..patterns.elements import Pattern, literal
from ..patterns.rule_file import check_label, parse_rule_file
from ..patterns.rules import ALSO, DEFAULT_LABEL, MAYBE, TAG, VETO, Corrections, Rule, RuleSet
from ..patterns.tagger import Tagger, resolve
from ..text.spans import CharSpan
from .analysis import analysis_of
from .annotations import write_expressions
from .span_tagger import SpanTagger


class HardRules(SpanTagger):
    """Tags spans with readable rules: those bundled for the language, until others are loaded."""

    _rules: RuleSet | None = None
    _tagger: Tagger | None = None

    @property
    def rules(self) -> RuleSet:
        return self._rules or artifact.bundled_rules(self.lang)

    @rules.setter
    def rules(self, rule_set: RuleSet) -> None:
        self._rules, self._tagger = rule_set, None

    @property
    def tagger(self) -> Tagger:
        """Compiled when it is first needed, so that many corrections in a row cost little."""
        if self._tagger is None:
            self._tagger = Tagger(self._rules) if self._rules else artifact.bundled_tagger(self.lang)
        return self._tagger

    @property
    def labels(self) -> tuple[str, ...]:
        # `spacy.load` asks before it has loaded the rules, and the language may have none bundled.
        if self._rules is None:
            return (DEFAULT_LABEL,)
        rules = self.rules.rules + self.rules.corrections.rules
        return tuple(sorted({rule.label for rule in rules if rule.action in (TAG, ALSO, MAYBE)}))

    def predict(self, doc: Doc) -> list[CharSpan]:
        workspace = self._workspace(doc, analysis_of(doc, self.spans_key))
        return in_characters(resolve(workspace.matches(self.tagger, doc)), workspace.pieces)

    def set_annotations(self, doc: Doc, expressions: list[CharSpan]) -> None:
        analysis = analysis_of(doc, self.spans_key)
        analysis.taggers[self.name], analysis.unjudged[self.spans_key] = self.tagger, self.name
        write_expressions(doc, self.spans_key, expressions, self.annotate_ents, self.name)

    def add_rules(self, lines: str) -> None:
        """Add lines in the syntax of a rule file. They outrank everything learned."""
        self._correct(artifact.parse_corrections(lines, "add_rules", self.rules))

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
        self._correct(parse_rule_file(f"off {rule_id}", "disable_rule"))

    def _add_literal(self, phrase: str, action: str, label: str) -> str:
        check_label(label)
        # Going through the syntax applies its limits, so the rule is sure to load again.
        line = str(Rule(Pattern(literal(phrase)), action, label))
        self._correct(parse_rule_file(line, repr(phrase)))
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
