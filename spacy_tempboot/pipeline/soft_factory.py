"""The factory of `temporal_soft_patterns`, and the architectures and candidates that its config can name."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model

from ..soft import candidates, weighted  # noqa: F401
from ..soft.phrases import counted  # noqa: F401
from .factories import SCORE_WEIGHTS, TAGGER_CONFIG


@Language.factory(
    "temporal_soft_patterns",
    assigns=["doc.spans"],
    default_config={**TAGGER_CONFIG, "model": {"@architectures": weighted.WEIGHTED}},
    default_score_weights=SCORE_WEIGHTS,
)
def make_soft_patterns(
    nlp: Language, name: str, model: Model, spans_key: str, annotate_ents: bool, scorer: Callable | None
) -> Callable[..., Any]:
    from .soft_patterns import SoftPatterns

    return SoftPatterns(
        name, nlp.lang or "xx", model, spans_key=spans_key, annotate_ents=annotate_ents, scorer=scorer
    )


@Language.factory("temporal_capitals")
def make_capitals(nlp: Language, name: str) -> Callable[..., Any]:
    from .capitals import Capitals

    return Capitals(name, (component for _, component in nlp.pipeline))
