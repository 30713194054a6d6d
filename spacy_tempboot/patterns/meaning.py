"""What stands after `=>`: an English phrase, whose slots name classes of the pattern before it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ..errors import TempbootError
from .elements import Choice, Class, Element, Filter, Phrase, Repeat
from .syntax import CLASS_NAME

SLOT = re.compile(rf"<({CLASS_NAME}?)(?::(\d+))?>")
"""`<day>`, or `<day:2>` for the second `<day>` that the match took."""


def is_action(meaning: str) -> bool:
    """The English grammar alone builds values, with actions in braces."""
    return meaning.startswith("{")


def slot_name(element: Element) -> str | None:
    """The class by which a meaning refers to an element. `<month>&!<lower>` fills the slot `<month>`."""
    first = element.required[0] if isinstance(element, Filter) and element.required else element
    return first.name if isinstance(first, Class) else None


def slot_names(phrase: Phrase) -> Iterator[str]:
    for element in phrase:
        if isinstance(element, Choice):
            for option in element.options:
                yield from slot_names(option)
        elif isinstance(element, Repeat):
            yield from slot_names((element.element,))
        elif name := slot_name(element):
            yield name


def check_meaning(meaning: str, phrase: Phrase) -> None:
    available = Counter(slot_names(phrase) if "<" in meaning else ())
    for name, position in slots(meaning):
        if available[name] <= position:
            written = f"<{name}:{position + 1}>" if position else f"<{name}>"
            raise TempbootError(f"the meaning has the slot {written}, which the words before => do not fill")


def slots(meaning: str) -> list[tuple[str, int]]:
    """Each slot's class, and which use of that class it takes. Slots without a number take them in turn."""
    seen: Counter[str] = Counter()
    found = []
    for name, number in SLOT.findall(meaning.lower()):
        found.append((name, max(int(number), 1) - 1 if number else seen[name]))
        seen[name] += not number
    return found


def fill(meaning: str, fillers: Sequence[tuple[str, str]]) -> str:
    """The meaning with the text of each class in its slot. A slot whose class was left out stays empty."""
    wanted = iter(slots(meaning))

    def filler(_: re.Match[str]) -> str:
        name, position = next(wanted)
        texts = [text for filled, text in fillers if filled == name]
        return texts[position] if position < len(texts) else ""

    return " ".join(SLOT.sub(filler, meaning).split())
