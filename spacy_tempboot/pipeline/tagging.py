"""Tagging a text of any length."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import repeat
from typing import Any

from spacy.language import Language

from ..lang.locale import Locale
from ..patterns.tagger import Tagger
from ..soft.model import SoftModel
from ..text.parts import PARSED_PART_CHARS, encodable, make_doc
from ..text.pieces import Pieces
from ..timex.calendar.reference import reference_time
from .hard_rules import HardRules
from .loading import COMPONENTS, factories, spans_key, tagger_of
from .normalizer import Normalizer
from .records import expressions, record_of
from .soft_patterns import SoftPatterns
from .span_tagger import in_characters
from .timex_extensions import anchor_dates
from .windows import Spans, Window, extend_spans, windows

TextTagger = Callable[[str, str | None, Mapping[str, str] | None], Spans]
"""From a text, its date and its anchors."""
WindowTagger = Callable[[Window], Spans]


def locale_of_values(nlp: Language) -> Locale | None:
    """The language as the pipeline's normaliser reads it, if it has one."""
    normalizers = (component for _, component in nlp.pipeline if isinstance(component, Normalizer))
    return next((normalizer.locale(tagger_of(nlp)) for normalizer in normalizers), None)


def window_limit(nlp: Language) -> int:
    only_ours = set(factories(nlp).values()) <= set(COMPONENTS)
    return nlp.max_length if only_ours else min(nlp.max_length, PARSED_PART_CHARS)


def window_tagger(nlp: Language, key: str) -> WindowTagger:
    """A function that gives a window's spans. It makes no doc unless the pipeline needs one."""
    rest = [component for _, component in nlp.pipeline]

    def take(kind: type) -> Any:
        return rest.pop(0) if rest and type(rest[0]) is kind and rest[0].spans_key == key else None  # type: ignore

    hard, soft, normalizer = take(HardRules), take(SoftPatterns), take(Normalizer)
    if (hard or soft) and not rest:
        tagger, model = hard.tagger if hard else soft.own_tagger, soft.soft_model if soft else SoftModel()
        if not tagger.matcher.layers and not model.layers:
            return partial(without_tokens, tagger, model, normalizer)
    return partial(_with_tokens, nlp, key)


def _with_tokens(nlp: Language, key: str, window: Window) -> Spans:
    doc = make_doc(nlp, window.text)
    doc._.dct, doc._.anchors = window.dct, window.anchors
    spans = expressions(nlp(doc), key)
    for span in spans:
        span["start"] += window.offset
        span["end"] += window.offset
    return spans


def without_tokens(tagger: Tagger, model: SoftModel, normalizer: Normalizer | None, window: Window) -> Spans:
    """What the three components would give, if their rules and features ask for no annotation."""
    dct = reference_time(window.dct) if window.dct else None
    anchors = anchor_dates(window.anchors) if window.anchors else {}
    pieces = Pieces(encodable(window.text))
    spans = in_characters(model(pieces, tagger), pieces)
    values = normalizer.values(pieces, spans, tagger, dct, anchors) if normalizer else repeat({})
    return [record_of(pieces.text, span, fields, window.offset) for span, fields in zip(spans, values)]


def tag_window(nlp: Language, window: Window, key: str) -> Spans:
    """The spans that start in a window's own part."""
    return [span for span in window_tagger(nlp, key)(window) if span["start"] in window.own]


def tag_in_windows(
    tag: WindowTagger,
    limit: int,
    locale: Locale | None,
    text: str,
    dct: str | None,
    anchors: Mapping[str, str] | None,
) -> Spans:
    if len(text) <= limit:
        return tag(Window(text, dct, 0, range(len(text)), anchors))
    spans: Spans = []
    for window in windows(text, dct, limit, anchors, locale):
        extend_spans(spans, [span for span in tag(window) if span["start"] in window.own])
    return spans


def text_tagger(nlp: Language) -> TextTagger:
    """`tag_text` for many texts, with the pipeline as it now is."""
    return partial(
        tag_in_windows, window_tagger(nlp, spans_key(nlp)), window_limit(nlp), locale_of_values(nlp)
    )


def tag_text(
    nlp: Language, text: str, dct: str | None = None, anchors: Mapping[str, str] | None = None
) -> Spans:
    """The spans of a text of any length, as `tempboot tag` writes them."""
    return text_tagger(nlp)(text, dct, anchors)
