"""How probable it is that a record is right: its choice's probability, times that of all the rest."""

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
_JOINING_CUES = {
    **dict.fromkeys(("after-event", "before-event", "from-event"), "after"),
    **{"same-day": "on", "recurring-on": "on", "range": "to", "pair": "and", "owner": "of", "article": "the"},
}
"""What each kind of cue is called where it joins a span to a further word."""
_JOINING = frozenset((*_JOINING_CUES.values(), "comma", "short word"))
_GOVERNING = frozenset(("starting", "notice", "after-event", "before-event"))
_PLAIN = frozenset(("word", "mark", "name", "break", *_JOINING))
_STEM, _SHORT_WORD = 4, 3
"""In letters."""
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
def word_kinds(locale: Locale) -> Memo[str, str]:
    """What each entry of `Pieces.spaced` is, as the neighbour of a span."""
    listed = dict.fromkeys(locale.cues["time-word"], "pointer")
    joining = {word: name for kind, name in _JOINING_CUES.items() for word in locale.cues[kind]}
    for kind, names in _TIME_CLASSES.items():
        for member in (member for name in names for member in locale.known_rules.classes.get(name, ())):
            if len(member) == 1 and isinstance(member[0], Form | Exact):
                listed.setdefault(member[0].form if isinstance(member[0], Form) else member[0].lower, kind)

    for word in locale.cues["also-a-word"]:
        listed.pop(word, None)
    # Where only CLDR's forms are known, a word that starts like one of them is likely another form of it.
    stems = (
        {word[:_STEM]: kind for word, kind in listed.items() if len(word) >= _STEM}
        if locale.code != ENGLISH
        else {}
    )

    def kind_of(spaced: str) -> str:
        piece = PIECES[spaced]
        if piece.lower == BREAK:
            return "break"
        if piece.lower[0].isdecimal():
            return "digits"
        if "mark" in piece.shapes:
            return "sign" if piece.lower in _SIGNS else "comma" if piece.lower == "," else "mark"
        is_short = len(piece.lower) <= _SHORT_WORD and locale.code != ENGLISH
        plain = "short word" if is_short else "word" if "lower" in piece.shapes else "name"
        return joining.get(piece.lower) or listed.get(piece.lower) or stems.get(piece.lower[:_STEM]) or plain

    return Memo(kind_of)


def neighbours(linked: Linked, expression: Expression) -> list[tuple[str, int, str]]:
    """On each side of a span, the piece that touches it and what that is."""
    return [("before", *_neighbour(linked, expression, -1)), ("after", *_neighbour(linked, expression, 1))]


def _neighbour(linked: Linked, expression: Expression, step: int) -> tuple[int, str]:
    text, position = linked.text, expression.index + step
    spaced, kinds = text.spaced, word_kinds(text.locale)
    index = expression.end if step > 0 else expression.start - 1
    kind, space = kinds[spaced[index]], spaced[index + (step < 0)][:1]
    other = linked.expressions[position] if 0 <= position < len(linked.expressions) else None
    if other and (other if step > 0 else expression).link:
        return index, "linked"
    if kind == "break" or "\n" in spaced[index + (step < 0)]:
        return index, "break"
    if step > 0 and expression.event and index < expression.event.end:
        return index, "event"
    if other and other.start <= index < other.end:
        return index, "unlinked expression"
    if kind == "pointer" and (_GOVERNING.intersection(expression.lead if step < 0 else text.at(index))):
        return index, "word"
    if kind == "word" and space == " ":
        return index, kind
    if step > 0 and "possessive" in text.at(index):
        return index, "word"
    is_tight = not space.isspace() and not spaced[index + (step > 0)][:1].isspace()
    if kind not in _JOINING and not (spaced[index].strip() in _JOINERS and is_tight):
        return index, kind if space.isspace() or kind == "mark" else f"joined {kind}"
    # The neighbour of "third-to-last" and of "the first of May" is one piece further, or two past an article.
    further = index + step
    further += step * (kinds[spaced[further]] == "the" and not (other and other.start == further))
    beyond = "expression" if other and other.start <= further < other.end else kinds[spaced[further]]
    if kind in _JOINING:
        return index, ("mark" if kind == "comma" else "word") if beyond in _PLAIN else f"{kind} and {beyond}"
    return further, "mark" if beyond in ("break", "mark") else f"joined {beyond}"


def is_unread(kind: str) -> bool:
    """Whether a neighbour of this kind may be a part of the expression that no stage used."""
    return kind.removeprefix("joined ") in (*_TIME_CLASSES, "digits", "sign")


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
    language = "English" if locale.code == ENGLISH else "taught" if locale.knows_tenses else "CLDR alone"
    features: list[Feature] = [
        ("sure",),
        ("sure", sort),
        ("sure", sort, genre),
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
        # The expressions of a typed phrase are put together later.
        kind = "linked" if linked.prefer and "expression" in kind else kind
        features += ("sure", side, kind), ("sure", family if language == "English" else language, side, kind)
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
