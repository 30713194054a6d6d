"""The factory of `temporal_soft_patterns`, and the architectures that its config can name."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from thinc.api import Model

from ..soft import weighted
from ..soft.phrases import counted  # noqa: F401
from .factories import SCORE_WEIGHTS, SPANS_KEY


@Language.factory(
    "temporal_soft_patterns",
    assigns=["doc.spans"],
    default_config={
        "spans_key": SPANS_KEY,
        "annotate_ents": False,
        "model": {"@architectures": weighted.WEIGHTED},
    },
    default_score_weights=SCORE_WEIGHTS,
)
def make_soft_patterns(
    nlp: Language, name: str, model: Model, spans_key: str, annotate_ents: bool
) -> Callable[..., Any]:
    from .soft_patterns import SoftPatterns

    return SoftPatterns(nlp, name, model, spans_key=spans_key, annotate_ents=annotate_ents)


@Language.factory("temporal_capitals")
def make_capitals(nlp: Language, name: str) -> Callable[..., Any]:
    from .capitals import Capitals

    return Capitals(nlp)
