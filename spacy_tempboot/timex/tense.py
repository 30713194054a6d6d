"""Whether the words around an expression speak of the past or the future. Only word lists are used."""

from functools import cache

from ..lang.vocabulary import language_folder
from ..text.cache import Memo
from ..text.pieces import BREAK, PIECES

PAST_TENSE, FUTURE_TENSE, PRESENT_TENSE, PLANNED = "past", "future", "present", "planned"
_STOP, _PARTICIPLE = "stop", "participle"
_REACH = 30


@cache
def _cues() -> dict[str, str]:
    lines = (language_folder("en") / "tense.txt").read_text(encoding="utf-8").splitlines()
    entries = (line.partition(" = ") for line in lines if not line.startswith("#"))
    return {word: kind for kind, _, words in entries for word in words.split()}


def _cue(spaced: str) -> str:
    piece = PIECES[spaced]
    word = piece.lower
    if word == BREAK or word in ".!?":
        return _STOP
    if word in _cues():
        # "Will" and "May" inside a sentence are a name and a month.
        return "" if word in ("will", "may") and piece.text.istitle() else _cues()[word]
    return _PARTICIPLE if len(word) > 3 and word.endswith("ed") and not word.endswith("eed") else ""


_CUE_OF: Memo[str, str] = Memo(_cue)


def ends_sentence(spaced: list[str], index: int) -> bool:
    """A full stop after a short capitalised word or a letter, as in "Nov." and "U.S.", ends nothing."""
    if _CUE_OF[spaced[index]] != _STOP:
        return False
    before = spaced[index - 1].strip()
    return spaced[index] != "." or not (
        before.isalpha() and (len(before) == 1 or len(before) < 5 and before.istitle())
    )


def tense_at(spaced: list[str], start: int, end: int) -> str:
    """The tense of the nearest verb before the pieces `start:end` in their sentence, or else after them."""
    for indices in range(start - 1, max(start - _REACH, 0), -1), range(end, min(end + _REACH, len(spaced))):
        for index in indices:
            cue = _CUE_OF[spaced[index]]
            if not cue:
                continue
            if cue == _STOP:
                if ends_sentence(spaced, index):
                    break
            elif cue in (_PARTICIPLE, PAST_TENSE):
                return _tense_of_participle(spaced, index)
            elif cue in (FUTURE_TENSE, PLANNED):
                return cue
            elif cue in (PRESENT_TENSE, "be", "have"):
                return _tense_of_participle(spaced, index, PRESENT_TENSE) if index < start else PRESENT_TENSE
    return ""


def _tense_of_participle(spaced: list[str], index: int, alone: str = PAST_TENSE) -> str:
    """ "Held" is past by itself, but not in "will be held" or "is being held"."""
    for before in range(index - 1, max(index - 4, 0), -1):
        cue = _CUE_OF[spaced[before]]
        if cue == FUTURE_TENSE:
            return cue
        if cue == "be":
            alone = PRESENT_TENSE
        elif cue:
            return PAST_TENSE if cue == PAST_TENSE and alone == PAST_TENSE else alone
    return alone
