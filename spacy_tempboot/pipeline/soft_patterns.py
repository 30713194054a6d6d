"""The `temporal_soft_patterns` component."""

from collections.abc import Callable, Iterable
from itertools import takewhile
from pathlib import Path
from typing import Any

from spacy import training
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Model, Optimizer

from .. import artifact
from ..core.records import in_characters
from ..errors import TempbootError
from ..patterns.rules import DEFAULT_LABEL
from ..patterns.tagger import Tagger
from ..soft.candidates import SHORT_NAMES
from ..soft.examples import LabelledText
from ..soft.matched import MatchedText
from ..soft.model import SoftModel
from ..text.annotation import annotate
from ..text.pieces import Pieces
from ..text.spans import CharSpan
from .analysis import Analysis, analysis_of
from .annotations import read_expressions, write_expressions
from .hard_rules import HardRules
from .span_tagger import SpanTagger


class SoftPatterns(SpanTagger):
    """Scores candidate spans: with the model bundled for the language, until another is loaded or trained."""

    is_trainable = True

    def __init__(self, name: str, lang: str, architecture: Model, **settings: Any) -> None:
        super().__init__(name, lang, **settings)
        self.architecture = architecture
        self._soft: SoftModel | None = None
        self._updated: SoftModel | None = None
        self._trained_after: HardRules | None = None

    @property
    def soft_model(self) -> SoftModel:
        return self._soft or artifact.bundled_soft(self.lang)

    @soft_model.setter
    def soft_model(self, model: SoftModel) -> None:
        self._soft = model

    @property
    def model(self) -> Model:
        """The Thinc model that is loaded or trained. Each group of labels has one in `soft_model.scorers`."""
        # `add_pipe` asks for it, before any saved model has been read, so this loads no bundled one.
        return self._soft.scorers[0].model if self._soft and self._soft.scorers else self.architecture

    @property
    def labels(self) -> tuple[str, ...]:
        return self._soft.labels if self._soft else (DEFAULT_LABEL,)

    @property
    def own_tagger(self) -> Tagger:
        """The rules for a doc that no hard rules component has tagged: those that came with the model."""
        return self._soft.tagger if self._soft else artifact.bundled_tagger(self.lang)

    @property
    def tagger(self) -> Tagger:
        """The rules that it is trained over."""
        return self._trained_after.tagger if self._trained_after else self.own_tagger

    def train_after(self, nlp: Language) -> None:
        """Train over the rules of the hard rules component before it in a pipeline, if there is one."""
        before = takewhile(lambda each: each is not self, (component for _, component in nlp.pipeline))
        hard = [each for each in before if isinstance(each, HardRules) and each.spans_key == self.spans_key]
        self._trained_after = hard[-1] if hard else None

    def _tagger_for(self, analysis: Analysis) -> Tagger:
        hard = analysis.unjudged.get(self.spans_key)
        return analysis.taggers[hard] if hard else self.own_tagger

    def predict(self, doc: Doc) -> list[CharSpan]:
        analysis = analysis_of(doc, self.spans_key)
        workspace, soft, tagger = self._workspace(doc, analysis), self.soft_model, self._tagger_for(analysis)
        matches = workspace.matches(tagger, doc)
        pieces = workspace.annotated(doc) if soft.layers and not tagger.matcher.layers else workspace.pieces
        return in_characters(soft.decode(MatchedText(pieces, tagger, matches)), pieces)

    def set_annotations(self, doc: Doc, expressions: list[CharSpan]) -> None:
        """Write the expressions in place of those of the hard rules, which they include."""
        analysis = analysis_of(doc, self.spans_key)
        analysis.taggers[self.name] = self._tagger_for(analysis)
        hard = analysis.unjudged.pop(self.spans_key, self.name)
        write_expressions(doc, self.spans_key, expressions, self.annotate_ents, self.name, (hard,))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[training.Example]] | None = None,
        *,
        nlp: Language | None = None,
        source: str | None = None,
        candidates: str | Callable | None = None,
    ) -> None:
        """Load the component folder `source`, or fit a new model over `candidates`. With neither, keep it."""
        if nlp:
            self.train_after(nlp)
        if source:
            self.from_disk(source)
        if candidates:
            if not callable(candidates) and candidates not in SHORT_NAMES:
                raise TempbootError(f'candidates must be "rules" or "phrases", not "{candidates}".')
            fit = candidates if callable(candidates) else SHORT_NAMES[candidates]()
            examples = self._examples(get_examples() if get_examples else ())
            # A language with no rules can still learn phrases, so the rules are looked up only on demand.
            self.soft_model = fit(self.architecture, examples, lambda: self.tagger, self.lang)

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
            if self._updated is not self.soft_model:
                # Other pipelines may share the model.
                self._soft = self._updated = self.soft_model.copy()
            losses[self.name] += self.soft_model.backprop(tagged, self.tagger)
            if sgd:
                self.finish_update(sgd)
        return losses

    def finish_update(self, sgd: Optimizer) -> None:
        for scorer in self._updated.scorers if self._updated else ():
            scorer.finish_update(sgd)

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
                tagged.append(LabelledText(pieces, spans, lang=self.lang))
        return tagged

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
