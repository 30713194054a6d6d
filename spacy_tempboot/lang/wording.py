"""How the pieces of another language go into English where no meaning covers them."""

import re
from functools import partial

from ..patterns.translation import UNKNOWN_WORD, Wording
from ..text.pieces import Piece

_SILENT_CLASSES = frozenset({"article", "preposition", "of"})
_THOUSANDS_WITH_DOTS = re.compile(r"[1-9]\d{0,2}(?:\.\d{3})+(?:,\d+)?")
_DECIMAL_COMMA = re.compile(r"\d+,\d+")
# The class that took "15.03" says what it is.
_SEPARATORS = {"dotted-clock": ":", "dotted-day": "/"}


def _english_of(decimal_comma: bool, piece: Piece, shape: str) -> str:
    text = piece.lower
    if "word" in piece.shapes:
        # German "fast" and Dutch "of" are not the English words.
        return UNKNOWN_WORD
    if shape in _SEPARATORS:
        return text.replace(".", _SEPARATORS[shape])
    if decimal_comma and (_THOUSANDS_WITH_DOTS.fullmatch(text) or _DECIMAL_COMMA.fullmatch(text)):
        return text.replace(".", "").replace(",", ".")
    return text


def foreign_wording(decimal_comma: bool) -> Wording:
    return Wording(partial(_english_of, decimal_comma), _SILENT_CLASSES)
