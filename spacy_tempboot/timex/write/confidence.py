"""How probable it is that a record is right: its choice's probability, times that of all else being in order."""

from functools import lru_cache
from math import exp

from ...lang.locale import ENGLISH, Locale
from ...patterns.elements import Exact, Form
from ...text.cache import Memo
from ...text.pieces import BREAK, PIECES
from ..choose.candidates import Buckets, Feature
from ..choose.weights import Weights
from ..link.document import Linked
from ..link.expression import Expression
from ..meanings import Duration, Fixed, Point
from .draft import Draft

SURE = 0.9
_SCORES = Buckets("", 0.5, 0.7, 0.9, 0.97, 0.9999)
_JOINERS = frozenset("-/'.:(")
_JOINING_CUES = frozenset(("owner", "range", "pair", "article", "after-event", "before-event", "from-event"))
_SIGNS = frozenset("+=<>~%$#±×½")
_LONGEST_NAMED = 3
_TIME_CLASSES = {
    "number": ("number-word", "digit-word", "tens", "teen", "two-digit-word"),
    "ordinal": ("ordinal-word",),
    "unit": (
        "unit",
        "units",
        *(
            f"{unit}-word{s}"
            for unit in ("minute", "hour", "day", "week", "month", "quarter", "year", "decade", "century")
            for s in ("", "s")
        ),
    ),
    "calendar word": (
        "month",
        "weekday",
        "weekdays",
        "season",
        "day-part",
        "today",
        "frequency",
        "meridiem",
        "era",
        "zone",
    ),
    "pointer": ("last-next", "last-next-after", "every", "edge", "following"),
}
"""The classes of the English and the shared grammar whose words may belong to an expression."""


@lru_cache(maxsize=8)
def _word_kinds(locale: Locale) -> Memo[str, str]:
    """What each entry of `Pieces.spaced` is, as the neighbour of a span."""
    listed = dict.fromkeys(locale.cues["time-word"], "pointer")
    for kind, names in _TIME_CLASSES.items():
        for member in (member for name in names for member in locale.known_rules.classes.get(name, ())):
            if len(member) == 1 and isinstance(member[0], Form | Exact):
                listed.setdefault(member[0].form if isinstance(member[0], Form) else member[0].lower, kind)

    def kind_of(spaced: str) -> str:
        piece = PIECES[spaced]
        if piece.lower == BREAK or "set-apart" in piece.shapes:
            return "break"
        if piece.lower[0].isdecimal():
            return "digits"
        if piece.lower in listed:
            return listed[piece.lower]
        return (
            "sign"
            if piece.lower in _SIGNS
            else "mark"
            if "mark" in piece.shapes
            else "word"
            if "lower" in piece.shapes
            else "name"
        )

    return Memo(kind_of)


def neighbours(linked: Linked, expression: Expression) -> list[tuple[str, int, str]]:
    """On each side, the piece that touches a span and what it is. Any but a plain word or mark is unread."""
    text, kinds, expressions = linked.text, _word_kinds(linked.text.locale), linked.expressions
    spaced, found = text.spaced, []
    for side, step, index in ("before", -1, expression.start - 1), ("after", 1, expression.end):
        position = expression.index + step
        other = expressions[position] if 0 <= position < len(expressions) else None
        is_joined = (
            spaced[index].strip() in _JOINERS
            and not spaced[index + (step < 0)][:1].isspace()
            and not spaced[index + (step > 0)][:1].isspace()
        )
        index += step * (is_joined and 0 < index < len(spaced) - 1)
        # A piece that starts its line is set apart from what is before it, and not from what follows.
        kind = kinds[spaced[index] if step > 0 else " " + spaced[index].lstrip()]
        if step < 0 and text.starts_line(index + 1):
            kind = "break"
        elif other and other.start <= index < other.end:
            kind = "linked" if (other if step > 0 else expression).link else "unlinked expression"
        elif step > 0 and expression.event and index < expression.event.end:
            kind = "event"
        elif kind == "word" and 0 < index + step < len(spaced) and not _JOINING_CUES.isdisjoint(text.at(index)):
            further = index + step
            if other and other.start <= further < other.end:
                kind = "linked" if (other if step > 0 else expression).link else "word and expression"
            elif (beyond := kinds[spaced[further]]) not in ("word", "mark", "name", "break"):
                kind = f"word and {beyond}"
        elif is_joined or (step > 0 and kind != "mark" and not spaced[index][:1].isspace()):
            kind = f"joined {kind}"
        found.append((side, index, kind))
    return found


def _sort(draft: Draft) -> str:
    meaning, fields = draft.choice.best.meaning, draft.fields
    if "value" not in fields:
        return "no value"
    if isinstance(meaning, Duration):
        return (
            "vague length"
            if "X" in fields["value"]
            else "length from an event"
            if draft.expression.event
            else "length"
        )
    if isinstance(meaning, Fixed) or not draft.moment:
        return "series" if fields["type"] != "DATE" else "vague date"
    assert isinstance(meaning, Point)
    grain = "time" if meaning.hour is not None else "part of day" if draft.moment.time else draft.moment.grain
    if "X" in fields["value"]:
        return f"open {grain}"
    said = (
        "counted"
        if meaning.origin or meaning.shift
        else "stated"
        if meaning.year
        else "short"
        if meaning.short_year is not None
        else "placed"
    )
    return f"{said} {grain}"


def confidence_features(linked: Linked, draft: Draft, genre: str, unread_series: bool) -> list[Feature]:
    expression, locale, sort = draft.expression, linked.text.locale, _sort(draft)
    language = (
        "English"
        if locale.code == ENGLISH
        else "taught"
        if locale.cues["past"]
        else "CLDR alone"
    )
    features: list[Feature] = [
        ("sure",),
        ("sure", sort),
        ("sure", sort, genre if linked.now else "undated"),
        ("sure", language),
        ("sure", language, sort),
    ]
    features.append(("sure", "score", _SCORES(expression.score)))
    features += [("sure", "because", reason[0]) for reason in draft.reasons]
    if "mod" in draft.fields:
        features.append(("sure", "mod", draft.fields["mod"]))
    if len(expression.words) <= _LONGEST_NAMED:
        features.append(("sure", "words", _shape(expression.words)))
    family = sort.rpartition(" ")[2] if sort in ("stated year", "length") else "other"
    for side, _, kind in neighbours(linked, expression):
        features += ("sure", side, kind), ("sure", family, side, kind)
    if family != "other":
        features.append(
            (
                "sure",
                family,
                "after the word",
                linked.text.word(expression.start - 1) if expression.lead else "other",
            )
        )
    if unread_series:
        features.append(("sure", "unread words in its series"))
    if draft.choice.best.source and draft.choice.best.source.is_doubtful:
        features.append(("sure", "because", "doubtful"))
    return features


@lru_cache(maxsize=4096)
def _shape(words: tuple[str, ...]) -> str:
    return " ".join(PIECES[word].form for word in words)


def confidence(draft: Draft, features: list[Feature], weights: Weights) -> float:
    return round(draft.choice.probability / (1 + exp(-weights.total(features))), 3)
