"""The factory of `temporal_normalizer`. Like the others, it imports the component only when asked for one."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language

from .factories import SPANS_KEY


@Language.factory(
    "temporal_normalizer",
    assigns=["span._.timex_type", "span._.timex_value"],
    default_config={
        "spans_key": SPANS_KEY,
        "entity_labels": ["DATE", "TIME"],
        "mode": "auto",
        "date_order": None,
        "fiscal_year_end": None,
        "country": None,
        "timezone": None,
        "min_confidence": None,
    },
)
def make_normalizer(
    nlp: Language,
    name: str,
    spans_key: str,
    entity_labels: list[str],
    mode: str,
    date_order: str | None,
    fiscal_year_end: int | None,
    country: str | None,
    timezone: str | None,
    min_confidence: float | None,
) -> Callable[..., Any]:
    from ..timex.settings import Settings
    from .normalizer import Normalizer

    settings = Settings(mode, date_order, fiscal_year_end, country, timezone, min_confidence)
    return Normalizer(name, nlp.lang or "xx", settings, spans_key=spans_key, entity_labels=entity_labels)
