"""Reading a phrase that is known to hold one time."""

from dataclasses import replace
from functools import cache, lru_cache

from ..lang.knowledge import typed_rules, word_lists
from ..lang.locale import ENGLISH, Locale, locale_of, own_rules
from ..patterns.rules import DEFAULT_LABEL, RuleSet
from ..patterns.tagger import Tagger, as_found, choose, resolve, surviving
from ..text.pieces import Pieces
from ..text.spans import PieceSpan
from ..timex.phrase.spans import span_meanings
from ..timex.typed.record import typed_record
from ..timex.values import linked_text
from .records import Record, as_record, in_characters
from .values import ValueReader


@lru_cache(maxsize=8)
def typed_grammar(lang: str, tagger: Tagger) -> tuple[Tagger, Locale]:
    """A model's rules with those for typed phrases. Any class that the model lacks is the language's own."""
    rules, typed = locale_of(lang).with_rules(tagger.rule_set).known_rules, typed_rules(lang)
    classes = {**(own_rules(lang) or RuleSet()).classes, **typed.classes, **rules.classes}
    joined = replace(rules, rules=rules.rules + typed.rules, classes=classes)
    return Tagger(joined), locale_of(lang).with_rules(joined)


def read_typed(
    pieces: Pieces, model_tagger: Tagger, reader: ValueReader, dct: str, anchors: dict[str, str], prefer: str
) -> Record | None:
    tagger, locale = typed_grammar(reader.lang, model_tagger)
    spans = in_characters(_spans(pieces, tagger, locale, reader), pieces)
    linked = spans and linked_text(
        pieces, spans, locale, reader.settings, dct, anchors, reader.meanings, prefer
    )
    fields = linked and typed_record(linked, reader.weights)
    return as_record(fields) if fields and reader.keeps(fields) else None


@cache
def _english_date_words() -> frozenset[str]:
    lists = word_lists(ENGLISH)
    return frozenset(str(member[0]) for name in ("month", "weekday", "today") for member in lists[name])


def has_english_date_word(pieces: Pieces) -> bool:
    return not _english_date_words().isdisjoint(pieces.forms())


def _spans(pieces: Pieces, tagger: Tagger, locale: Locale, reader: ValueReader) -> list[PieceSpan]:
    """Those of the rules. Failing that, the doubtful matches, and last the whole text."""
    matches = tagger.match(pieces)
    if spans := [span for span in resolve(matches) if span.label == DEFAULT_LABEL]:
        return spans
    meanings, whole = span_meanings(locale), (1, len(pieces.spaced) - 1)
    # A veto may need words that a phrase lacks, so only the user's own hold against the whole of it.
    doubtful = surviving(matches.maybes, matches.vetoes)
    doubtful += surviving(
        [match for match in matches.tags + matches.maybes if match[:2] == whole],
        [veto for veto in matches.vetoes if veto.rank],
    )
    readable = [
        match
        for match in doubtful
        if match.rule.label == DEFAULT_LABEL
        and meanings[(match.rule.id, *pieces.spaced[match.start : match.end])][1].has_value
    ]
    if readable or matches.vetoes or whole[0] >= whole[1]:
        return list(map(as_found, choose(readable)))
    return [PieceSpan(*whole, DEFAULT_LABEL, "", 1.0)]
