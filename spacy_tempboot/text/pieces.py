"""Pieces: the words, numbers and marks that patterns match.

They are cut from the text itself, so a pattern means the same under every tokenizer and finds an expression
inside a token, as in "expiry:2026-04-19". In scripts that need no spaces each character is a piece, so no
segmenter is needed.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import NamedTuple

from .annotation import Annotation
from .cache import Memo
from .markup import shown_text
from .shapes import shape_classes

# Thai, Lao, Myanmar, Khmer, kana and Han. Hangul too, because Korean joins its particles to the word before.
_UNSPACED = (
    r"\u0e01-\u0e4e\u0e81-\u0ece\u1000-\u103f\u1780-\u17d3\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff"
    r"\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff"
)
# The vowel and tone marks that are written on such a character.
_ATTACHED = (
    r"\u0e31\u0e33-\u0e3a\u0e47-\u0e4e\u0eb1\u0eb3-\u0ebc\u0ec8-\u0ece\u102b-\u103e\u17b4-\u17d3\u3099\u309a"
)
# Listing what is not a letter keeps combining marks, which `\w` leaves out, inside their words.
_NO_PART_OF_A_WORD = (
    r"\s\d\x00-\x40\x5b-\x60\x7b-\xac\xae-\xbf×÷،؛؟।॥\u2000-\u2bff\u3000-\u303f\ufe00-\ufe6f\ufeff"
    r"۔\u0f0b-\u0f14\u1361-\u1368\u30fb\uff01-\uff20\uff3b-\uff40\uff5b-\uff65\uffe0-\uffee\U0001f000-\U0001ffff"
    + _UNSPACED
)
_LETTER = rf"[^{_NO_PART_OF_A_WORD}]"
# A soft hyphen may stand in a word, but does not begin one.
_WORD = rf"(?!\xad){_LETTER}+"
# Zero-width spaces and marks of writing direction count as white space.
_BLANK = r"[\s\u200b\u200e\u200f\ufeff]"
_NEWLINE = r"(?:\r\n|\r(?!\n)|\n)"
_INDENT = r"[^\S\r\n]*"
_NUMBER = (
    r"\d{4}[-－]\d\d?[-－]\d\d?(?!\d)|\d\d?-\d\d?-(?:\d{4}|\d\d)(?![\d:])"
    # A time with milliseconds, as logs write it.
    r"|\d\d:\d\d:\d\d,\d\d\d(?!\d)"
    # Only a short number goes on in thousands, so a date ends at the comma after it in a line of CSV.
    r"|(?:\d{1,3}(?:,\d\d\d(?!\d))+|\d{1,3}(?:\.\d\d\d)+,\d+|\d+)"
    r"(?:[.:/．：／٫]\d+|(?<!,\d)(?<!\d\d\d),\d\d?(?![\d,:/]))*"
)
# Each piece carries the white space before it. A blank line, or the end of the text, is a piece of its own.
# The first line only takes the commonest pieces sooner.
_PIECE = re.compile(
    rf" ?[a-zA-Z]+{_LETTER}*|[,.'\"\u4e00-\u9fff-]"
    rf"|{_INDENT}{_NEWLINE}(?={_INDENT}{_NEWLINE})"
    rf"|{_BLANK}*(?:{_WORD}|{_NUMBER}|[{_UNSPACED}][{_ATTACHED}]*|://\S+|\S|\Z)"
)
_ONE_WORD = re.compile("[a-zà-öø-ɏα-ωά-ώа-џ]+")
"""Most members of classes are one such word, in which there is no markup to look for."""
_SPACE = re.compile(f"{_BLANK}*")
_DIGIT = re.compile(r"\d")
_OTHER_DIGIT = re.compile(r"[^\D0-9]")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_PLAIN = (
    str.maketrans("’‘´“”‐‑‒–—−〜。।۔።٫،፣؟", "'''\"\"------~.....,,?")
    # Text from a PDF has ligatures, and the capitals of ß and ı are those of ss and i.
    | str.maketrans({letter: letter.upper().lower() for letter in "ﬀﬁﬂﬃﬄßı"})
    # The full-width forms of ASCII.
    | {code + 0xFEE0: code for code in range(0x21, 0x7F)}
)

BREAK = "¶¶"
"""The form of a blank line, and of the start and the end of the text. No word or mark has this form."""


class Piece(NamedTuple):
    text: str
    lower: str
    """Lower case, with ASCII for typographic marks, ligatures, full-width forms and other scripts' digits."""
    form: str
    """`lower` with every digit written as 0."""
    shapes: frozenset[str]
    """The built-in classes that the piece is in."""


def is_unspaced(text: str) -> bool:
    """Whether a text starts in a script whose characters are pieces of their own."""
    return _IS_UNSPACED.match(text) is not None


def _plain(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = _OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text)
    visible = text[:1] + text[1:].replace("\xad", "")
    # Python lowers the Turkish İ to an i and a second dot.
    return unicodedata.normalize("NFC", visible.lower().replace("i\u0307", "i")).translate(_PLAIN)


def _describe(spaced: str) -> Piece:
    text = spaced[1:] if spaced[:1] == " " else spaced
    if text.isascii() and text.isalpha():
        lower = form = text.lower()
    else:
        text = spaced[_SPACE.match(spaced).end() :]  # type: ignore[union-attr]
        lower = _plain(text) or BREAK
        form = _DIGIT.sub("0", lower)
    space_before = spaced[: len(spaced) - len(text)]
    return Piece(text, lower, form, shape_classes(lower if text[:1].isdecimal() else text, space_before))


def _run_together(left: str, right: str) -> bool:
    return left[-1:].isalnum() and not (is_unspaced(right) or is_unspaced(left[-1]))


PIECES: Memo[str, Piece] = Memo(_describe)
"""The piece for each entry of `Pieces.spaced`."""


class Pieces:
    """A text cut into pieces. The first and the last piece are breaks, so every word has two neighbours.

    Markup makes no pieces, and offsets count it all the same.
    """

    __slots__ = ("text", "annotation", "spaced", "ends", "shown", "_shown_ends")

    def __init__(self, text: str, annotation: Annotation | None = None) -> None:
        self.text = text
        self.annotation = annotation
        self.shown = shown = shown_text(text)
        # The added newline makes the first word start a line like any other.
        self.spaced: list[str] = _PIECE.findall("\n" + (shown.text if shown else text))
        if not PIECES[self.spaced[-2]].text:
            # White space at the end was a break already.
            self.spaced.pop()
        self.ends = self._shown_ends = list(accumulate(map(len, self.spaced), initial=-1))
        if shown:
            self.ends = [*map(shown.source_end, self.ends[:-1]), len(text)]
        self.spaced.insert(0, "")

    def __len__(self) -> int:
        return len(self.spaced)

    def __getitem__(self, index: int) -> Piece:
        return PIECES[self.spaced[index]]

    def all(self) -> list[Piece]:
        return list(map(PIECES.__getitem__, self.spaced))

    def forms(self, start: int = 0, end: int | None = None) -> list[str]:
        return [PIECES[spaced].form for spaced in self.spaced[start:end]]

    def lowered(self) -> list[str]:
        """The words without the breaks around them."""
        return [PIECES[spaced].lower for spaced in self.spaced[1:-1]]

    def characters(self, start: int, end: int) -> tuple[int, int]:
        """The character offsets of the pieces `start:end`."""
        first = self._shown_ends[start] - len(PIECES[self.spaced[start]].text)
        return self.shown.source_start(first) if self.shown and first >= 0 else first, self.ends[end - 1]

    def covering(self, start_char: int, end_char: int) -> tuple[int, int]:
        """The pieces that the characters `start_char:end_char` touch."""
        start = bisect_right(self.ends, start_char)
        end = min(bisect_left(self.ends, end_char), len(self.ends) - 1)
        return start, end + (self.characters(end, end + 1)[0] < end_char)

    def can_span(self, start: int, end: int) -> bool:
        """Whether `start:end` holds pieces but no break, and splits no run of letters and digits ("B12")."""
        spaced = self.spaced
        return (
            0 < start < end < len(spaced)
            and not (spaced[start][:1].isalnum() and _run_together(spaced[start - 1], spaced[start]))
            and not (spaced[end][:1].isalnum() and _run_together(spaced[end - 1], spaced[end]))
            and not any(map(str.isspace, spaced[start:end]))
        )

    def surface(self, start: int, end: int) -> str:
        """The pieces `start:end` as the text has them, without markup."""
        first = self._shown_ends[start] - len(PIECES[self.spaced[start]].text)
        return (self.shown.text if self.shown else self.text)[first : self._shown_ends[end - 1]]


def split_phrase(phrase: str) -> list[Piece]:
    """The pieces of a short phrase, without breaks."""
    if _ONE_WORD.fullmatch(phrase):
        return [PIECES["\n" + phrase]]
    return [piece for piece in Pieces(phrase).all() if piece.text]
