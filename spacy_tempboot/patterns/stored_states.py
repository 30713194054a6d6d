"""The common states of an automaton as plain data, so that a new process need not build them.

Where a text leaves the stored states, the real state is built by the path that first led to it.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from ..text.cache import Memo
from .automaton import Automaton, Ending, State
from .network import Network, bits_of
from .symbols import Symbol

_NONE, _POSTFIXES, _PREFIXES = -1, -2, -3


class _Row(NamedTuple):
    """A state. Masks, endings and states are given by their numbers in the table."""

    firsts: int
    tested: int
    ending: int
    parent: int
    step: int
    """The mask that leads here from the parent, or the context of the parent that starts here."""
    masks: tuple[int, ...]
    targets: tuple[int, ...]


class StateTable(NamedTuple):
    keys: tuple[str, ...]
    """In the order of their bits."""
    masks: tuple[bytes, ...]
    endings: tuple[tuple[Any, ...], ...]
    rows: tuple[tuple[Any, ...], ...]
    """The start comes first."""


def table_of(automaton: Automaton) -> StateTable:
    masks: dict[int, int] = {}
    endings: dict[tuple[Any, ...], int] = {}
    numbers, reached = {automaton.start: 0}, [(automaton.start, _NONE, _NONE)]

    def of_mask(mask: int) -> int:
        return masks.setdefault(mask, len(masks))

    def of_state(state: State | None, parent: int, step: int) -> int:
        if state and state not in numbers:
            numbers[state] = len(reached)
            reached.append((state, parent, step))
        return numbers[state] if state else _NONE

    rows = []
    for number, (state, parent, step) in enumerate(reached):
        steps = [(of_mask(mask), state[mask]) for mask in sorted(key for key in state if type(key) is int)]
        ending = _NONE
        if state.ending:
            accepts, postfixes, prefixes, key = state.ending
            contexts = of_state(postfixes, number, _POSTFIXES), of_state(prefixes, number, _PREFIXES)
            ending = endings.setdefault((accepts, *contexts, key), len(endings))
        targets = tuple(of_state(target, number, mask) for mask, target in steps)
        taken = tuple(mask for mask, _ in steps)
        rows.append(_Row(of_mask(state.firsts), of_mask(state.tested), ending, parent, step, taken, targets))
    packed = tuple(mask.to_bytes((mask.bit_length() + 7) // 8, "little") for mask in masks)
    return StateTable(tuple(automaton.bits), packed, tuple(endings), tuple(rows))


class _StoredState(State):
    __slots__ = ("_stored", "_row", "_targets", "_real")

    def __init__(self, stored: "StoredAutomaton", row: _Row) -> None:
        self._stored, self._row = stored, row
        self._real: State | None = None
        self._targets = dict(zip(map(stored.masks.__getitem__, row.masks), row.targets))
        self.firsts, self.tested = stored.masks[row.firsts], stored.masks[row.tested]
        self.ending = stored.endings[row.ending] if row.ending != _NONE else None
        # As in a built state, this entry keeps it truthy. No symbol is equal to it.
        self[0] = None

    def __missing__(self, symbol: Symbol) -> State | None:
        mask = symbol.mask
        target = self._targets.get(mask & self.tested if mask & self.firsts else 0)
        state = self[symbol] = self.real()[symbol] if target is None else self._stored.states[target]
        return state

    def real(self) -> State:
        stored, row = self._stored, self._row
        if self._real is None and row.parent == _NONE:
            self._real = stored.built.start
        elif self._real is None:
            parent: Any = stored.states[row.parent]
            if row.step in (_POSTFIXES, _PREFIXES):
                ending = parent.real().ending
                self._real = ending.postfixes if row.step == _POSTFIXES else ending.prefixes
            else:
                mask = stored.masks[row.step]
                self._real = parent.real()[Symbol(tuple(stored.keys_in(mask)), mask, False)]
        assert self._real is not None
        return self._real


class StoredAutomaton:
    def __init__(self, table: StateTable, network: Callable[[], Network]) -> None:
        self._table, self._network = table, network
        self.bits = bits_of(table.keys)
        self.masks: Memo[int, int] = Memo(lambda number: int.from_bytes(table.masks[number], "little"))
        self.endings: Memo[int, Ending] = Memo(self._ending)
        self.states: Memo[int, State | None] = Memo(
            lambda number: None if number == _NONE else _StoredState(self, _Row._make(table.rows[number]))
        )
        self.start: State = self.states[0]  # type: ignore[assignment]

    def _ending(self, number: int) -> Ending:
        accepts, postfixes, prefixes, key = self._table.endings[number]
        return Ending(accepts, self.states[postfixes], self.states[prefixes], key)

    def keys_in(self, mask: int) -> Iterator[str]:
        while mask:
            place = mask.bit_length() - 1
            yield self._table.keys[place]
            mask ^= 1 << place

    @cached_property
    def built(self) -> Automaton:
        return Automaton(self._network())

    @property
    def is_full(self) -> bool:
        return "built" in vars(self) and self.built.is_full
