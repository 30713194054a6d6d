"""Tagging a text of any length with a pipeline."""

from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any

from spacy.language import Language

from ..artifact import NORMALIZER
from ..core.model import Model, tokenless_model
from ..core.records import Record
from ..core.windows import Window
from ..text.annotation import annotate
from ..text.parts import PARSED_PART_CHARS
from ..text.pieces import Pieces
from .hard_rules import HardRules
from .loading import COMPONENTS, factories, spans_key, tagger_of
from .make_doc import bounded_vocabulary, make_doc
from .normalizer import Normalizer
from .records import expressions
from .soft_patterns import SoftPatterns
from .span_tagger import SpanTagger


def model_of(nlp: Language, is_private: bool = False) -> Model:
    """The pipeline as it now is. The model makes no doc unless a component needs one.

    A pipeline that `is_private` is used for nothing else, so it may forget the words of a tagged text.
    """
    key, lang, tagger = spans_key(nlp), nlp.lang or "xx", tagger_of(nlp)
    only_ours = set(factories(nlp).values()) <= set(COMPONENTS)
    limit = nlp.max_length if only_ours else min(nlp.max_length, PARSED_PART_CHARS)
    rest: list[Any] = [component for _, component in nlp.pipeline]
    reader = next((each for each in rest if isinstance(each, Normalizer)), None)

    def take(kind: type[SpanTagger | Normalizer]) -> Any:
        return rest.pop(0) if rest and type(rest[0]) is kind and rest[0].spans_key == key else None

    _, soft, normalizer = take(HardRules), take(SoftPatterns), take(Normalizer)
    scorers = soft.soft_model.scorers if soft else ()
    model = None if rest else tokenless_model(lang, tagger, scorers, normalizer, limit)
    tag = partial(_with_tokens, nlp, key, is_private)
    return model or Model(
        lang, partial(tag, True), partial(_annotated, nlp), tagger, reader, limit, partial(tag, False)
    )


def _annotated(nlp: Language, text: str) -> Pieces:
    return Pieces(text, annotate(nlp(make_doc(nlp, text))))


def _with_tokens(nlp: Language, key: str, is_private: bool, values: bool, window: Window) -> list[Record]:
    with bounded_vocabulary(nlp) if is_private else nullcontext():
        doc = make_doc(nlp, window.text)
        doc._.dct, doc._.anchors = window.dct, window.anchors
        unused = [name for name, factory in factories(nlp).items() if factory == NORMALIZER and not values]
        records = expressions(nlp(doc, disable=unused), key)
    for record in records:
        record["start"] += window.offset
        record["end"] += window.offset
    return records


def tag_text(
    nlp: Language, text: str, dct: str | None = None, anchors: Mapping[str, str] | None = None
) -> list[Record]:
    """The spans of a text of any length, as `tempboot tag` writes them."""
    return model_of(nlp)(text, dct, anchors)
