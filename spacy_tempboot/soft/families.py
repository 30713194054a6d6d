"""The families of phrase features. Each feature's name begins with its family and a colon."""

from collections.abc import Iterable, Mapping

import numpy as np

_CONTENT = ("word", "head", "child", "type", "shape")
_CONTEXT = ("adjacent", "window", "frame", "key", "line", "place", "role", "link", "topic")
FAMILIES = (*_CONTENT, "edge", *_CONTEXT)
_NUMBERS = {family: number for number, family in enumerate(FAMILIES)}

Profile = Mapping[str, float]
"""How far each family's weights may stray from their prior, as a variance. A family not named has 1."""

LAYOUT: Profile = {
    "word": 2,
    "child": 0.5,
    "shape": 0.5,
    "place": 0.3,
    "role": 0.5,
    "link": 0.3,
    "topic": 0.05,
}
"""For fields of announcements and forms, which show in their place on the page."""
PROSE: Profile = {
    **dict.fromkeys(("frame", "key", "line"), 0.01),
    **dict.fromkeys(("shape", "edge", "place"), 0.03),
    **dict.fromkeys(("child", "type", "adjacent", "window", "link", "topic"), 0.1),
    "word": 0.3,
}
"""For roles in running text, which show in their head word and its verb."""


def views(profile: Profile) -> list[Profile]:
    """The profile restricted to a span's content, and to its context. Both see where it begins and ends."""
    return [
        {family: 0 if family in hidden else 2 * profile.get(family, 1) for family in FAMILIES}
        for hidden in (_CONTEXT, _CONTENT)
    ]


def in_families(numbers: np.ndarray | None, *names: str) -> np.ndarray:
    return np.isin(np.asarray(numbers), [_NUMBERS[name] for name in names])


def family_numbers(names: Iterable[str]) -> np.ndarray:
    return np.array([_NUMBERS[name[: name.index(":")]] for name in names], np.uint8)


def variances(profile: Profile) -> np.ndarray:
    """By family number."""
    return np.array([profile.get(family, 1) for family in FAMILIES], float)
