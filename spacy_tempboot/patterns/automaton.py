"""The network as a deterministic automaton, whose states are built when a text first needs them.

After that, a step is one dict look-up, however many patterns there are. Most of the time goes into building,
so little is built twice: each class has states of its own, which all the patterns that call it share.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..text.cache import Memo
from .network import ACCEPT, CALL, FORK, POSTFIX, PREFIX, RETURN, STEP, Cell, Network
from .symbols import Symbol

_MAX_STATES = 100_000


class _Node:
    """The epsilon closure of the cells that one element leads to."""

    __slots__ = ("automaton", "steps", "calls", "firsts", "tested", "returns", "ends", "known")

    def __init__(self, automaton: "Automaton", cells: Iterable[Cell]) -> None:
        self.automaton = automaton
        self.returns = False
        """Whether a class is complete."""
        steps: dict[str, list[Cell]] = {}
        calls: dict[Cell, list[Cell]] = {}
        ends, pending, tested = [], list(cells), 0
        # Only a fork can lead back to a cell.
        seen: set[Cell] = set()
        for cell in pending:
            kind = cell.kind
            if kind == STEP:
                steps.setdefault(cell.key, []).append(cell)
                if cell.required or cell.forbidden:
                    tested |= cell.required | cell.forbidden
            elif kind == FORK:
                if cell not in seen:
                    seen.add(cell)
                    pending += cell.options
            elif kind == CALL:
                calls.setdefault(cell.called, []).append(cell.next)
                if automaton.starts[cell.called].returns:
                    pending.append(cell.next)
            elif kind == RETURN:
                self.returns = True
            else:
                ends.append(cell)
        self.steps, self.ends = steps, tuple(ends)
        self.calls: list[_Call] = [
            (automaton.starts[fork], frozenset(after)) for fork, after in calls.items()
        ]
        firsts = sum(map(automaton.bits.__getitem__, steps))
        for called, _ in self.calls:
            firsts |= called.firsts
            tested |= called.tested
        self.firsts: int = firsts
        """The FIRST set, as a bitmask."""
        self.tested: int = tested | firsts
        """Bitmask of all the keys that its transitions test."""
        self.known: dict[int, list[_Part]] = {}

    def after(self, symbol: Symbol) -> "list[_Part]":
        mask = symbol.mask
        parts = self.known.get(relevant := mask & self.tested)
        if parts is None:
            parts, steps = [], self.steps
            for key in symbol.keys:
                if key in steps:
                    taken = [
                        c.next
                        for c in steps[key]
                        if c.required & mask == c.required and not c.forbidden & mask
                    ]
                    if taken:
                        parts.append(self.automaton.nodes[frozenset(taken)])
            if self.calls:
                self.automaton.go_on(self.calls, symbol, parts)
            # Only once it is complete, as another thread may read it.
            self.known[relevant] = parts
        return parts


_Call = tuple["State", frozenset[Cell]]
"""A class being matched: its own state, and the cells to return to."""
_Part = _Node | _Call


class Ending(NamedTuple):
    """The patterns whose infix ends at a state."""

    accepts: tuple[int, ...]
    """The numbers of those that have no context to check."""
    postfixes: "State | None"
    prefixes: "State | None"
    """The start states for the contexts of the others."""
    key: tuple[tuple[int, int], ...]
    """Equal for equal endings, whether they were built or stored."""


class State(dict[Symbol | int, "State | None"]):
    """A state of the automaton. It maps the next piece's symbol to the next state."""

    __slots__ = ("automaton", "nodes", "calls", "firsts", "tested", "returns", "ending")
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__  # type: ignore[assignment]

    def __init__(self, automaton: "Automaton", parts: Iterable[_Part]) -> None:
        self.automaton = automaton
        self.returns = False
        nodes, calls = [], []
        firsts = tested = 0
        ends: tuple[Cell, ...] = ()
        for part in parts:
            if isinstance(part, tuple):
                calls.append(part)
                firsts |= part[0].firsts
                tested |= part[0].tested
            else:
                nodes.append(part)
                if part.firsts:
                    firsts |= part.firsts
                    tested |= part.tested
                if part.returns:
                    self.returns = True
                ends += part.ends
        self.nodes, self.calls = nodes, calls or ()
        self.ending = ending = automaton.endings[frozenset(ends)] if ends else None
        if ending and ending.postfixes:
            firsts |= ending.postfixes.firsts
            tested |= ending.postfixes.tested
        self.firsts: int = firsts
        self.tested: int = tested
        # Where a piece leads that nothing takes. This entry also keeps the dict non-empty, so that a state is
        # truthy.
        self[0] = automaton.last if ending and (ending.accepts or ending.prefixes) else None

    def __missing__(self, symbol: Symbol) -> "State | None":
        mask = symbol.mask
        relevant = mask & self.tested if mask & self.firsts else 0
        if relevant in self:
            state = self[symbol] = self[relevant]
            return state
        automaton, ending = self.automaton, self.ending
        parts: list[_Part] = []
        for node in self.nodes:
            if node.firsts & mask:
                parts += node.after(symbol)
        if self.calls:
            automaton.go_on(self.calls, symbol, parts)
        if parts:
            key = frozenset(parts)
            state = automaton.states.get(key) or automaton.states.setdefault(key, State(automaton, key))
        else:
            state = automaton.last if ending and ending.postfixes and ending.postfixes[symbol] else self[0]
        self[symbol] = self[relevant] = state
        return state


class Automaton:
    def __init__(self, network: Network) -> None:
        self.bits = network.bits
        self.states: dict[frozenset[_Part], State] = {}
        self.nodes: Memo[frozenset[Cell], _Node] = Memo(lambda cells: _Node(self, cells))
        self.starts: Memo[Cell, State] = Memo(lambda fork: self._state_at(fork.options))
        self.endings: Memo[frozenset[Cell], Ending] = Memo(self._ending)
        self.last = State(self, ())
        """Follows a state that may yield a match, but cannot go on. So no next state means no match."""
        self.start = State(self, [_Node(self, [network.start])])
        # An empty infix is no match. A first step always leads somewhere, so that a second can follow it.
        self.start.ending, self.start[0] = None, self.last

    @property
    def is_full(self) -> bool:
        return len(self.states) > _MAX_STATES

    def _state_at(self, cells: Iterable[Cell]) -> State:
        key: frozenset[_Part] = frozenset([self.nodes[frozenset(cells)]])
        return self.states.get(key) or self.states.setdefault(key, State(self, key))

    def go_on(self, calls: Sequence[_Call], symbol: Symbol, parts: list[_Part]) -> None:
        """Advance the calls over one piece, and add the results to `parts`."""
        mask = symbol.mask
        for called, following in calls:
            if called.firsts & mask and (further := called[symbol]) is not None:
                if further.firsts:
                    parts.append((further, following))
                if further.returns:
                    parts.append(self.nodes[following])

    def _ending(self, reached: frozenset[Cell]) -> Ending:
        cells, contexts = set(reached), []
        for kind in (POSTFIX, PREFIX):
            following = frozenset(cell.next for cell in cells if cell.kind == kind)
            contexts.append(self._state_at(following) if following else None)
            # A context may match nothing at all.
            cells.update(self.nodes[following].ends)
        accepts = tuple(sorted(cell.number for cell in cells if cell.kind == ACCEPT))
        key = tuple(sorted((cell.number, cell.kind) for cell in reached))
        return Ending(accepts, contexts[0], contexts[1], key)
