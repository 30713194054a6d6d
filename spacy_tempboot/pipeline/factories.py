"""The factories that spaCy finds through entry points.

Every `spacy.blank()` imports this module, so it leaves the components' code until one is asked for.
"""

from collections.abc import Callable, Iterable
from typing import Any

from spacy.language import Language
from spacy.scorer import Scorer
from spacy.training import Example
from spacy.util import registry

SPANS_KEY = "timex"
SCORE_WEIGHTS: dict[str, float | None] = {
    f"spans_{SPANS_KEY}_f": 1.0,
    f"spans_{SPANS_KEY}_p": 0.0,
    f"spans_{SPANS_KEY}_r": 0.0,
}
_SCORER = "spacy_tempboot.span_scorer.v1"
TAGGER_CONFIG = {"spans_key": SPANS_KEY, "annotate_ents": False, "scorer": {"@scorers": _SCORER}}


def score_spans(examples: Iterable[Example], *, spans_key: str, **settings: Any) -> dict[str, Any]:
    """The scores `spans_KEY_p`, `_r` and `_f`, as `spacy evaluate` expects them."""
    return Scorer.score_spans(
        examples,
        f"spans_{spans_key}",
        getter=lambda doc, _: doc.spans.get(spans_key, []),
        has_annotation=lambda doc: spans_key in doc.spans,
        allow_overlap=True,
    )


@registry.scorers(_SCORER)
def make_span_scorer() -> Callable[..., dict[str, Any]]:
    return score_spans


@Language.factory(
    "temporal_hard_rules",
    assigns=["doc.spans"],
    default_config=TAGGER_CONFIG,
    default_score_weights=SCORE_WEIGHTS,
)
def make_hard_rules(
    nlp: Language, name: str, spans_key: str, annotate_ents: bool, scorer: Callable | None
) -> Callable[..., Any]:
    from .hard_rules import HardRules

    return HardRules(name, nlp.lang or "xx", spans_key=spans_key, annotate_ents=annotate_ents, scorer=scorer)
