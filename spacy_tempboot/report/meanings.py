"""The English that a span was read as, for people to check."""

from ..lang.locale import Locale
from ..patterns.translation import UNKNOWN_WORD
from ..text.pieces import Pieces
from ..timex.phrase.spans import english_meaning


def english_of(text: str, rule_id: str, locale: Locale) -> str:
    """What the meanings of rules make of a span. Empty if it is read as it stands."""
    phrases = locale.translator(Pieces(text).spaced[1:-1], rule_id)
    english = next((each for each in phrases if UNKNOWN_WORD not in each and english_meaning(each)), "")
    return english if english.lower().split() != text.lower().split() else ""
