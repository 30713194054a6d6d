"""The factories that spaCy finds through entry points.

Every `spacy.blank()` imports this module, so it leaves the components' code until one is asked for.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokenizer import Tokenizer

SPANS_KEY = "timex"
SCORE_WEIGHTS: dict[str, float | None] = {
    f"spans_{SPANS_KEY}_f": 1.0,
    f"spans_{SPANS_KEY}_p": 0.0,
    f"spans_{SPANS_KEY}_r": 0.0,
}

_SPACY_CACHE_SIZE, _CACHE_SIZE = 10_000, 100_000


def enlarge_tokenizer_cache(nlp: Language) -> None:
    """spaCy's cache fills early, and tokenizing is much of a pipeline's time. The tokens stay the same.

    A pipeline does not save the size, so it is set whenever the component is made. The user's own stays.
    """
    if isinstance(nlp.tokenizer, Tokenizer) and nlp.tokenizer.max_cache_size == _SPACY_CACHE_SIZE:
        nlp.tokenizer.max_cache_size = _CACHE_SIZE


@Language.factory(
    "temporal_hard_rules",
    assigns=["doc.spans"],
    default_config={"spans_key": SPANS_KEY, "annotate_ents": False},
    default_score_weights=SCORE_WEIGHTS,
)
def make_hard_rules(nlp: Language, name: str, spans_key: str, annotate_ents: bool) -> Callable[..., Any]:
    from .hard_rules import HardRules

    enlarge_tokenizer_cache(nlp)
    return HardRules(name, nlp.lang or "xx", spans_key=spans_key, annotate_ents=annotate_ents)
