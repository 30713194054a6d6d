"""Frames: paths with a gap inside, whose two ends vouch for the word that fills it."""

from collections import defaultdict

from ...patterns.elements import Class, Classes, Element, Phrase
from .sightings import Expression, Sighting

_GAP = Class("word")
_MIN_AT_EDGE, _SHARE_AT_START, _SHARE_AT_END = 3, 0.15, 0.08
_WRITTEN_GAP = Class("new-word")


def gapped(paths: list[Phrase], anchors: set[Element]) -> list[Phrase]:
    """Each path with any word in place of a modifier between its first element and its first anchor."""

    def is_modifier(element: Element) -> bool:
        is_word = element.name.startswith("like-") if isinstance(element, Class) else str(element).isalpha()
        return is_word and element not in anchors

    frames = (
        (*path[:place], _GAP, *path[place + 1 :])
        for path in paths
        for place in range(1, len(path) - 1)
        if all(map(is_modifier, path[: place + 1])) and not anchors.isdisjoint(path)
    )
    return list(dict.fromkeys(frames))


def open_frames(opening: Phrase) -> list[Phrase]:
    """Given an opener and a unit: any word after the two, and any word in the opener's place."""
    return [(*opening, _GAP), (_GAP, *opening[1:])] if opening else []


def is_vouched_for(frame: Phrase, word: str, found: dict[Expression, Sighting], everywhere: int) -> bool:
    """Any word can stand at a frame's edge, so one must be there in many of its uses, and by several units.

    "the second round" alone does not make "round" a part of expressions.
    """
    if _GAP not in (frame[0], frame[-1]):
        return True
    edge, unit, share = (0, 1, _SHARE_AT_START) if frame[0] == _GAP else (-1, -2, _SHARE_AT_END)
    own = {expression: sighting for expression, sighting in found.items() if expression[edge] == word}
    count = sum(sighting.count for sighting in own.values())
    return count >= max(_MIN_AT_EDGE, share * everywhere) and len({each[unit] for each in own}) > 1


def written_frames(classes: Classes) -> list[Phrase]:
    """A grammar's frames. In each, the gap stands just before the last piece."""
    return [frame for frame in classes.get("frame", ()) if frame[-2:-1] == (_WRITTEN_GAP,)]


def fillers(frame: Phrase, found: dict[Expression, Sighting]) -> dict[Expression, list[Sighting]]:
    """A frame's matches, by what fills its gap."""
    by_filler: dict[Expression, list[Sighting]] = defaultdict(list)
    for expression, sighting in found.items():
        if _GAP in frame:
            # Only words stand before the gap, so its place in the frame is its place in the match.
            filler: Expression = (expression[frame.index(_GAP)],)
        else:
            filler = expression[-4:-1] if expression[-3] == "-" else expression[-2:-1]
        by_filler[filler].append(sighting)
    return by_filler


def filled(frame: Phrase, filler: Phrase) -> Phrase:
    place = frame.index(_GAP if _GAP in frame else _WRITTEN_GAP)
    return frame[:place] + filler + frame[place + 1 :]
