"""The factory of `temporal_normalizer`. Like the others, it imports the component only when asked for one."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language

from ..errors import TempbootError
from .factories import SPANS_KEY


@Language.factory(
    "temporal_normalizer",
    assigns=["span._.timex_type", "span._.timex_value"],
    default_config={
        "spans_key": SPANS_KEY,
        "entity_labels": ["DATE", "TIME"],
        "mode": "auto",
        "date_order": None,
    },
)
def make_normalizer(
    nlp: Language, name: str, spans_key: str, entity_labels: list[str], mode: str, date_order: str | None
) -> Callable[..., Any]:
    if nlp.lang != "en":
        raise TempbootError(
            f"temporal_normalizer reads English only, and this pipeline's language is {nlp.lang!r}. "
            "The other components tag spans without it."
        )
    from .normalizer import Normalizer

    return Normalizer(
        name, spans_key=spans_key, entity_labels=entity_labels, mode=mode, date_order=date_order
    )
