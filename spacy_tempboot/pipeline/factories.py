"""The factories that spaCy finds through entry points.

Every `spacy.blank()` imports this module, so it leaves the components' code until one is asked for.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language

SPANS_KEY = "timex"
_SCORE_WEIGHTS = {f"spans_{SPANS_KEY}_f": 1.0, f"spans_{SPANS_KEY}_p": 0.0, f"spans_{SPANS_KEY}_r": 0.0}


@Language.factory(
    "temporal_hard_rules",
    assigns=["doc.spans"],
    default_config={"spans_key": SPANS_KEY, "annotate_ents": False},
    default_score_weights=_SCORE_WEIGHTS,
)
def make_hard_rules(nlp: Language, name: str, spans_key: str, annotate_ents: bool) -> Callable[..., Any]:
    from .hard_rules import HardRules

    return HardRules(name, spans_key=spans_key, annotate_ents=annotate_ents)
