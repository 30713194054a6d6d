"""The `temporal_soft_patterns` component."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from spacy import training
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from thinc.api import Model, Optimizer

from .. import artifact
from ..patterns.tagger import Tagger
from ..soft.examples import LabelledText
from ..soft.model import SoftModel
from ..soft.online import OnlineTrainer, initial_model
from ..soft.table import MatchedText
from ..text.annotation import annotate
from ..text.pieces import Pieces
from ..text.spans import CharSpan
from .analysis import analysis_of
from .annotations import read_expressions, score_spans, write_expressions
from .bundled import bundled_soft, bundled_tagger
from .hard_rules import HardRules


class SoftPatterns(Pipe):
    """Scores candidate spans: with the bundled English model, until another is loaded or trained."""

    is_trainable = True

    def __init__(
        self, nlp: Language, name: str, architecture: Model, *, spans_key: str, annotate_ents: bool
    ) -> None:
        self.nlp = nlp
        self.lang = nlp.lang or "xx"
        self.name = name
        self.architecture = architecture
        self.spans_key = spans_key
        self.annotate_ents = annotate_ents
        self._soft: SoftModel | None = None
        self._trainer: OnlineTrainer | None = None

    @property
    def soft_model(self) -> SoftModel:
        return self._soft or bundled_soft(self.lang)

    @soft_model.setter
    def soft_model(self, model: SoftModel) -> None:
        self._soft, self._trainer = model, None

    @property
    def model(self) -> Model:
        """The Thinc model. With several groups of labels, each has its own in `soft_model.scorers`."""
        return self.soft_model.scorers[0].model if self.soft_model.scorers else self.architecture

    @property
    def labels(self) -> tuple[str, ...]:
        return self.soft_model.labels

    @property
    def tagger(self) -> Tagger:
        """That of the hard rules component before it, so that the user's edits count, or else its own."""
        hard = None
        for _, component in self.nlp.pipeline:
            if component is self:
                break
            if isinstance(component, HardRules) and component.spans_key == self.spans_key:
                hard = component
        if hard:
            return hard.tagger
        return self._soft.tagger if self._soft else bundled_tagger(self.lang)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, self.match(doc))
        return doc

    def match(self, doc: Doc) -> list[CharSpan]:
        """The expressions in a doc, with exact character offsets."""
        analysis, soft, tagger = analysis_of(doc), self.soft_model, self.tagger
        matches = analysis.matches(tagger)
        pieces = analysis.annotated() if soft.layers and not tagger.matcher.layers else analysis.pieces
        characters = pieces.characters
        return [
            CharSpan(*characters(start, end), label, rule, score)
            for start, end, label, rule, score in soft.decode(MatchedText(pieces, tagger, matches))
        ]

    def set_annotations(self, doc: Doc, expressions: list[CharSpan]) -> None:
        write_expressions(doc, self.spans_key, expressions, self.annotate_ents)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[training.Example]] | None = None,
        *,
        nlp: Language | None = None,
        source: str | None = None,
        candidates: str | None = None,
    ) -> None:
        """Load the component folder `source`, or fit a new model over `candidates`. With neither, keep it."""
        if source:
            self.from_disk(source)
        if candidates:
            examples = self._examples(get_examples() if get_examples else ())
            self.soft_model = initial_model(
                candidates, self.architecture, examples, self.tagger, self.nlp.lang or ""
            )

    def update(
        self,
        examples: Iterable[training.Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        """Learn from the examples whose reference has the span group. Others leave the model as it is."""
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if tagged := self._examples(examples):
            if self._trainer is None:
                # The trainer works on a copy, as other pipelines may share the model.
                self._trainer = OnlineTrainer(self.soft_model)
                self._soft = self._trainer.soft
            losses[self.name] += self._trainer.backprop(tagged, self.tagger)
            if sgd:
                self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        if self._trainer:
            self._trainer.step(sgd)

    def _examples(self, examples: Iterable[training.Example]) -> list[LabelledText]:
        tagged = []
        for predicted, reference in ((example.predicted, example.reference) for example in examples):
            if self.spans_key in reference.spans:
                # The reference's annotation is gold, and will not be there when tagging.
                annotation = annotate(predicted) if predicted.text == reference.text else None
                pieces = Pieces(reference.text, annotation)
                groups = read_expressions(reference, self.spans_key)
                spans = [
                    (*pieces.covering(*found[:2]), found.label) for _, group in groups for found in group
                ]
                tagged.append(LabelledText(pieces, spans))
        return tagged

    def score(self, examples: Iterable[training.Example], **kwargs: Any) -> dict[str, Any]:
        return score_spans(examples, self.spans_key)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return artifact.soft_to_bytes(self.soft_model)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "SoftPatterns":
        self.soft_model = artifact.soft_from_bytes(data)
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        artifact.write_soft(self.soft_model, Path(path))

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "SoftPatterns":
        self.soft_model = artifact.read_soft(Path(path))
        return self
