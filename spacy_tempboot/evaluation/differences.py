"""What two models tag differently in one text."""

from collections.abc import Iterator
from typing import Any, NamedTuple

Span = dict[str, Any]
_ATTRIBUTES = ("type", "value", "mod", "quant", "freq", "anchor", "offset", "when", "rrule")


class Difference(NamedTuple):
    """Spans that overlap each other, from the old model and from the new."""

    old: list[Span]
    new: list[Span]

    @property
    def kind(self) -> str:
        if not self.old or not self.new:
            return "added" if self.new else "removed"
        return "value" if list(map(_position, self.old)) == list(map(_position, self.new)) else "changed"


def attributes(span: Span) -> list[str]:
    """Its type and value, and then by name the fields that qualify them."""
    bare = [span[name] for name in _ATTRIBUTES[:2] if name in span]
    return bare + [f"{name}={span[name]}" for name in _ATTRIBUTES[2:] if name in span]


def _position(span: Span) -> tuple[int, int, str]:
    return span["start"], span["end"], span["label"]


def differences(old: list[Span], new: list[Span], values: bool) -> Iterator[Difference]:
    """In text order. With `values`, an equal span with another type or value differs too."""

    def key(span: Span) -> tuple[Any, ...]:
        return *_position(span), *(span.get(name) for name in _ATTRIBUTES if values)

    shared = set(map(key, old)) & set(map(key, new))
    odd = [(span, side) for side, spans in enumerate((old, new)) for span in spans if key(span) not in shared]
    group, reach = Difference([], []), 0
    for span, side in sorted(odd, key=lambda pair: _position(pair[0])):
        if reach and span["start"] >= reach:
            yield group
            group = Difference([], [])
        group[side].append(span)
        reach = max(reach, span["end"])
    if reach:
        yield group
