"""Whether the words around an expression speak of the past or the future. Only word lists are used."""

from ...text.cache import Memo
from ...text.pieces import BREAK, PIECES
from ..cues import CUES

PAST_TENSE, FUTURE_TENSE, PRESENT_TENSE, PLANNED = "past", "future", "present", "planned"
POSSIBLE = "possible"
_STOP, _PARTICIPLE, _REQUEST = "stop", "participle", "request"
_CLOSE, _PLAN_REACH, _REACH = 6, 8, 30
_KINDS = (_REQUEST, PAST_TENSE, FUTURE_TENSE, POSSIBLE, PLANNED, PRESENT_TENSE, "be", "contracted", "have")
_KIND_OF = {word: kind for kind in _KINDS for word in CUES[kind]}
_PARTICIPLE_ENDINGS, _OTHER_ENDINGS = tuple(CUES["participle-ending"]), tuple(CUES["other-ending"])

Tense = tuple[str, bool]
"""The tense, and whether its verb is close enough to be trusted."""


def _cue(spaced: str) -> str:
    text = spaced.lstrip()
    word = text.lower() if text.isascii() and text.isalpha() else PIECES[spaced].lower
    if word in _KIND_OF:
        return "" if word in CUES["name"] and text.istitle() else _KIND_OF[word]
    if word.endswith(_PARTICIPLE_ENDINGS):
        return _PARTICIPLE if len(word) > 3 and not word.endswith(_OTHER_ENDINGS) else ""
    return _STOP if word == BREAK or word in ".!?" else ""


_CUE_OF: Memo[str, str] = Memo(_cue)


def ends_sentence(spaced: list[str], index: int) -> bool:
    """A full stop after a short capitalised word or a letter, as in "Nov." and "U.S.", ends nothing."""
    if _CUE_OF[spaced[index]] != _STOP:
        return False
    before = spaced[index - 1].strip()
    return spaced[index] != "." or not (
        before.isalpha() and (len(before) == 1 or len(before) < 5 and before.istitle())
    )


def same_clause(spaced: list[str], start: int, end: int) -> bool:
    """Whether the pieces `start:end` hold no verb, conjunction or stop."""
    return not any(_CUE_OF[piece] or PIECES[piece].lower in CUES["new-clause"] for piece in spaced[start:end])


def _words(spaced: list[str], start: int, end: int) -> list[str]:
    return [PIECES[piece].lower for piece in spaced[max(start, 0) : end]]


def tense_at(spaced: list[str], start: int, end: int) -> Tense:
    """The tense of the nearest verb before the pieces `start:end` in their sentence, or else after them."""
    word_before = PIECES[spaced[start - 1]].lower
    if word_before in CUES["goal"] and not CUES["moving"].isdisjoint(_words(spaced, start - _CLOSE, start)):
        return PLANNED, True
    # "Set a Jan. 14 deadline" and "booked for Friday" are past, and their dates need not be.
    attached = word_before not in CUES["detached"]
    for index in range(start - 1, max(start - _REACH, 0), -1):
        cue = _CUE_OF[spaced[index]]
        if not cue:
            continue
        if cue == _STOP:
            if ends_sentence(spaced, index):
                break
        elif cue == _REQUEST:
            asks = _CUE_OF[spaced[index - 1]] == _STOP or PIECES[spaced[index - 1]].lower in CUES["asker"]
            if asks and _with_auxiliaries(spaced, index, cue) != PAST_TENSE:
                return PLANNED, True
        elif cue == PLANNED:
            if start - index <= _PLAN_REACH:
                lapsed = not CUES["lapsed"].isdisjoint(_words(spaced, index - 4, index))
                return POSSIBLE if lapsed else PLANNED, True
        elif cue == PRESENT_TENSE and _is_farewell(spaced, index):
            return PLANNED, True
        elif cue != "contracted" or PIECES[spaced[index - 2]].lower in CUES["subject"]:
            kind, distance = _with_auxiliaries(spaced, index, cue), start - index
            if kind == FUTURE_TENSE:
                return kind, distance <= _PLAN_REACH
            close = attached and distance <= _CLOSE
            return kind, close and CUES["infinitive"].isdisjoint(_words(spaced, index + 1, start))
    for index in range(end, min(end + _REACH, len(spaced))):
        cue = _CUE_OF[spaced[index]]
        if cue == _STOP and ends_sentence(spaced, index):
            break
        if cue in (PAST_TENSE, FUTURE_TENSE, _PARTICIPLE):
            kind = _with_auxiliaries(spaced, index, cue)
            return kind, index - end <= _CLOSE and (attached or kind != PAST_TENSE)
    return "", False


def _is_farewell(spaced: list[str], index: int) -> bool:
    verb, whom = _words(spaced, index, index + 2)
    return verb in CUES["farewell"] and whom in CUES["addressee"]


def _with_auxiliaries(spaced: list[str], index: int, verb: str) -> str:
    """ "Held" is past by itself, but not in "will be held" or "is being held"."""
    if verb in (FUTURE_TENSE, POSSIBLE):
        return verb
    tense = PAST_TENSE if verb in (PAST_TENSE, _PARTICIPLE) else PRESENT_TENSE
    for before in range(index - 1, max(index - 4, 0), -1):
        cue = _CUE_OF[spaced[before]]
        if cue in (FUTURE_TENSE, POSSIBLE):
            return cue
        if cue == "be":
            tense = PRESENT_TENSE
        elif cue == PAST_TENSE and verb == _REQUEST:
            # "Did I call" asks for nothing.
            return cue
        elif cue and cue != _REQUEST:
            break
    return tense
