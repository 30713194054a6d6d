"""A pipeline's rules and soft model apart from the pipeline, so that a correction can be tried out."""

from dataclasses import dataclass, replace

from spacy.language import Language

from ..patterns.rule_file import parse_rule_file
from ..patterns.rules import Rule
from ..patterns.tagger import Tagger
from ..pipeline.hard_rules import HardRules
from ..pipeline.loading import spans_key
from ..pipeline.soft_patterns import SoftPatterns
from ..soft.model import SoftModel
from ..text.annotation import annotate
from ..text.parts import encodable, make_doc
from ..text.pieces import Pieces
from ..text.spans import PieceSpan


@dataclass(frozen=True)
class TrialModel:
    nlp: Language
    tagger: Tagger
    soft: SoftModel

    @classmethod
    def of(cls, nlp: Language) -> "TrialModel":
        last = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, HardRules | SoftPatterns)][-1]
        return cls(nlp, last.tagger, last.soft_model if isinstance(last, SoftPatterns) else SoftModel())

    def __call__(self, pieces: Pieces) -> list[PieceSpan]:
        """The spans that the pipeline gives, in pieces."""
        return self.soft(pieces, self.tagger)

    def read(self, text: str) -> Pieces:
        """The text's pieces, with the pipeline's annotation if the model needs any."""
        if not self.tagger.matcher.layers and not self.soft.layers:
            return Pieces(encodable(text))
        return Pieces(encodable(text), annotate(self.nlp(make_doc(self.nlp, text))))

    def corrected(self, lines: str) -> "TrialModel":
        """As it would be with these lines at the end of corrections.txt."""
        rule_set = self.tagger.rule_set
        corrections = parse_rule_file(lines, "correction", rule_set.corrected_classes())
        return replace(self, tagger=Tagger(rule_set.corrected(corrections)))

    def rules(self) -> dict[str, Rule]:
        rule_set = self.tagger.rule_set
        return {rule.id: rule for rule in rule_set.rules + rule_set.corrections.rules}


def rules_component(nlp: Language) -> str | None:
    """The name of the component whose corrections.txt decides the pipeline's spans."""
    key = spans_key(nlp)
    names = [name for name, pipe in nlp.pipeline if isinstance(pipe, HardRules) and pipe.spans_key == key]
    return names[-1] if names else None
