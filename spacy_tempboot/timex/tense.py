"""Whether the words around an expression speak of the past or the future. Only word lists are used."""

from functools import cache

from ..lang.vocabulary import language_folder
from ..text.cache import Memo
from ..text.pieces import BREAK, PIECES

PAST_TENSE, FUTURE_TENSE, PRESENT_TENSE, PLANNED = "past", "future", "present", "planned"
POSSIBLE = "possible"
_STOP, _PARTICIPLE = "stop", "participle"
_CLOSE, _PLAN_REACH, _REACH = 6, 8, 30

Tense = tuple[str, bool]
"""The tense, and whether its verb is close enough to be trusted."""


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
    if _cues().get(word, "detached") not in ("detached", "subject"):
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


def tense_at(spaced: list[str], start: int, end: int) -> Tense:
    """The tense of the nearest verb before the pieces `start:end` in their sentence, or else after them."""
    for index in range(start - 1, max(start - _REACH, 0), -1):
        cue = _CUE_OF[spaced[index]]
        if cue == "contracted":
            cue = "be" if _cues().get(PIECES[spaced[index - 2]].lower) == "subject" else ""
        if not cue:
            continue
        if cue == _STOP:
            if ends_sentence(spaced, index):
                break
        elif cue != PLANNED or start - index <= _PLAN_REACH:
            # In "agreed to sell in June", the date goes with the selling.
            close = start - index <= _CLOSE and " to" not in spaced[index:start]
            # "Set a Jan. 14 deadline" and "booked for Friday" are past, and their dates need not be.
            close = close and _cues().get(spaced[start - 1].strip()) != "detached"
            kind = _with_auxiliaries(spaced, index, cue)
            return kind, close or (kind in (FUTURE_TENSE, PLANNED) and start - index <= _PLAN_REACH)
    for index in range(end, min(end + _REACH, len(spaced))):
        cue = _CUE_OF[spaced[index]]
        if cue == _STOP and ends_sentence(spaced, index):
            break
        if cue in (PAST_TENSE, FUTURE_TENSE, _PARTICIPLE):
            return _with_auxiliaries(spaced, index, cue), index - end <= _CLOSE
    return "", False


def _with_auxiliaries(spaced: list[str], index: int, cue: str) -> str:
    """ "Held" is past by itself, but not in "will be held" or "is being held"."""
    if cue in (FUTURE_TENSE, PLANNED, POSSIBLE):
        return cue
    tense = PAST_TENSE if cue in (PAST_TENSE, _PARTICIPLE) else PRESENT_TENSE
    for before in range(index - 1, max(index - 4, 0), -1):
        cue = _CUE_OF[spaced[before]]
        if cue in (FUTURE_TENSE, POSSIBLE):
            return cue
        if cue == "be":
            tense = PRESENT_TENSE
        elif cue:
            break
    return tense
