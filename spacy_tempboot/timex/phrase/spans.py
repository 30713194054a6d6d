"""The meaning of a span in any language: it is put into English, and the English grammar reads that."""

from functools import lru_cache, partial

from ...lang.locale import ENGLISH, Locale
from ...patterns.translation import UNKNOWN_WORD
from ...text.cache import Memo
from ...text.pieces import PIECES
from .grammar import IMPOSSIBLE, LONGEST_EXPRESSION, Words, words_of
from .reading import SpanMeaning, readings

SpanKey = tuple[str, ...]
"""The id of the rule that gave a span, or an empty string, and then its pieces as in `Pieces.spaced`."""


def english_meaning(phrase: str) -> SpanMeaning | None:
    """What an English phrase means, or None if it has no value."""
    reading = readings()[words_of(phrase)]
    return reading if reading.has_value else None


def _read_span(locale: Locale, key: SpanKey) -> tuple[Words, SpanMeaning]:
    rule_id, *spaced = key
    if len(spaced) > LONGEST_EXPRESSION:
        return (), SpanMeaning(None)
    whole = _read(locale, spaced, rule_id)
    if whole[1].has_value or whole[1].first is IMPOSSIBLE or not rule_id:
        return whole
    # A seed without a meaning, such as "Friday arvo", must not take away the value that "Friday" had.
    parts = (
        _read(locale, spaced[start:end], rule)
        for start, end, rule in locale.translator.parts(spaced, rule_id)
        # Without its year, "noviembre de 2005" would get a wrong one.
        if not any("year" in PIECES[piece].shapes for piece in (*spaced[:start], *spaced[end:]))
    )
    return next((part for part in parts if part[1].has_value), whole)


def _read(locale: Locale, spaced: list[str], rule_id: str) -> tuple[Words, SpanMeaning]:
    valueless = None
    for english in locale.translator(spaced, rule_id):
        if UNKNOWN_WORD not in english:
            words = words_of(english)
            reading = readings()[words]
            if reading.has_value:
                return words, reading
            valueless = valueless or (words, reading)
    if locale.code != ENGLISH:
        # Only digits and marks read the same in every language.
        words = words_of(locale.translator.word_for_word(spaced))
        if UNKNOWN_WORD in words:
            return valueless or (words, SpanMeaning(None))
    else:
        words = words_of("".join(spaced))
    return words, readings()[words]


@lru_cache(maxsize=8)
def span_meanings(locale: Locale) -> Memo[SpanKey, tuple[Words, SpanMeaning]]:
    """For each span, its words in English and their meaning."""
    return Memo(partial(_read_span, locale), limit=20_000)
