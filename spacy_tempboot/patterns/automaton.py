"""The network as a deterministic automaton, whose states are built when a text first needs them.

After that, a step is one dict look-up, however many patterns there are. Most of the time goes into building,
so little is built twice: each class has states of its own, which all the patterns that call it share.
"""

from collections.abc import Iterable

from .network import ACCEPT, CALL, CLOSE, FORK, OPEN, STEP, Cell, Network
from .symbols import Symbol

_MAX_STATES = 100_000


class _Node:
    """The cells that the same element leads to, with all that they reach without taking a piece."""

    __slots__ = ("steps", "calls", "firsts", "tested", "returns", "ends", "known")

    def __init__(self, automaton: "Automaton", cells: Iterable[Cell], at_start: bool = False) -> None:
        steps: dict[str, list[Cell]] = {}
        calls: dict[str, list[Cell]] = {}
        self.ends: list[Cell] = []
        """The cells that end a prefix, an infix or a pattern."""
        self.returns = False
        tested = 0
        pending = list(cells)
        # Only a fork or a class that matches nothing can lead back to a cell.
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
                calls.setdefault(cell.key, []).append(cell.next)
                if automaton.start_of(cell.key).returns:
                    pending.append(cell.next)
            elif kind == OPEN and at_start:
                pending.append(cell.next)
            elif kind in (OPEN, CLOSE, ACCEPT):
                self.ends.append(cell)
            else:
                self.returns = True
        self.steps = steps
        self.calls = [(automaton.start_of(name), frozenset(after)) for name, after in calls.items()]
        firsts = sum(map(automaton.network.bits.__getitem__, steps))
        for called, _ in self.calls:
            firsts |= called.firsts
            tested |= called.tested
        self.firsts = firsts
        """The keys of which a piece needs one, to be taken."""
        self.tested = tested | firsts
        """All the keys that bear on where it leads."""
        self.known: dict[int, list[_Part]] = {}

    def after(self, symbol: Symbol) -> "list[_Part]":
        mask = symbol.mask
        parts = self.known.get(relevant := mask & self.tested)
        if parts is None:
            parts = self.known[relevant] = []
            steps = self.steps
            for key in symbol.keys:
                if key in steps:
                    taken = [
                        c.next
                        for c in steps[key]
                        if c.required & mask == c.required and not c.forbidden & mask
                    ]
                    if taken:
                        parts.append(frozenset(taken))
            if self.calls:
                _go_on(self.calls, symbol, parts)
        return parts


_Cells = frozenset[Cell]
_Call = tuple["State", _Cells]
"""How far a class has matched, and where to go on when it is complete."""
_Part = _Cells | _Call


def _go_on(calls: list[_Call], symbol: Symbol, parts: list[_Part]) -> None:
    mask = symbol.mask
    for called, following in calls:
        if called.firsts & mask and (further := called[symbol]) is not None:
            if further.firsts:
                parts.append((further, following))
            if further.returns:
                parts.append(following)


class State(dict[Symbol | int, "State | None"]):
    """All that can still match after some pieces. It maps the next piece's symbol to the next state."""

    __slots__ = (
        "automaton",
        "nodes",
        "calls",
        "firsts",
        "tested",
        "returns",
        "accepts",
        "infixes",
        "postfixes",
        "ends",
    )
    firsts: int
    tested: int
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__  # type: ignore[assignment]

    def __init__(self, automaton: "Automaton", nodes: list[_Node], calls: list[_Call]) -> None:
        self.automaton, self.nodes, self.calls = automaton, nodes, calls
        firsts = tested = 0
        ends: list[Cell] = []
        self.returns = False
        for node in nodes:
            firsts |= node.firsts
            tested |= node.tested
            if node.returns:
                self.returns = True
            if node.ends:
                ends += node.ends
        for called, _ in calls:
            firsts |= called.firsts
            tested |= called.tested
        self.ends = bool(ends)
        """Whether any of the next three is there."""
        self.accepts: tuple[int, ...] = ()
        """The numbers of the patterns that are complete."""
        self.infixes: State | None = None
        """The start of the infixes whose prefix is complete."""
        self.postfixes: State | None = None
        """The start of the postfixes whose infix is complete."""
        if ends:
            self.accepts, self.infixes, self.postfixes = automaton.endings(frozenset(ends))
            for part in (self.infixes, self.postfixes):
                if part is not None:
                    firsts |= part.firsts
                    tested |= part.tested
        self.firsts, self.tested = firsts, tested
        # This entry also keeps the dict non-empty, so that a state is truthy.
        self[0] = automaton.last if self.accepts else None

    def __missing__(self, symbol: Symbol) -> "State | None":
        mask = symbol.mask
        relevant = mask & self.tested if mask & self.firsts else 0
        if relevant in self:
            state = self[symbol] = self[relevant]
            return state
        parts: list[_Part] = []
        for node in self.nodes:
            if node.firsts & mask:
                parts += node.after(symbol)
        if self.calls:
            _go_on(self.calls, symbol, parts)
        if parts:
            state = self.automaton.state(frozenset(parts))
        elif (
            self.accepts
            or (self.infixes and self.infixes[symbol])
            or (self.postfixes and self.postfixes[symbol])
        ):
            state = self.automaton.last
        else:
            state = None
        self[symbol] = self[relevant] = state
        return state


class Automaton:
    def __init__(self, network: Network) -> None:
        self.network = network
        self._nodes: dict[_Cells, _Node] = {}
        self._states: dict[frozenset[_Part], State] = {}
        self._starts: dict[str, State] = {}
        self._endings: dict[_Cells, tuple[tuple[int, ...], State | None, State | None]] = {}
        self.last = State(self, [], [])
        """Follows a state that may yield a match, but cannot go on. So no next state means no match."""
        self.start = State(self, [_Node(self, network.starts, at_start=True)], [])
        # An empty infix is no match.
        self.start[0], self.start.accepts, self.start.postfixes = None, (), None

    @property
    def is_full(self) -> bool:
        return len(self._states) > _MAX_STATES

    def start_of(self, class_name: str) -> State:
        if class_name not in self._starts:
            self._starts[class_name] = self._state_at(self.network.members[class_name])
        return self._starts[class_name]

    def _state_at(self, cells: Iterable[Cell]) -> State:
        return self.state(frozenset((frozenset(cells),)))

    def state(self, parts: frozenset[_Part]) -> State:
        state = self._states.get(parts)
        if state is None:
            nodes, calls = [], []
            for part in parts:
                if isinstance(part, tuple):
                    calls.append(part)
                elif part in self._nodes:
                    nodes.append(self._nodes[part])
                else:
                    nodes.append(self._nodes.setdefault(part, _Node(self, part)))
            state = self._states[parts] = State(self, nodes, calls)
        return state

    def endings(self, cells: _Cells) -> tuple[tuple[int, ...], State | None, State | None]:
        """The `accepts`, `infixes` and `postfixes` of a state with these cells."""
        if cells not in self._endings:
            numbers = {cell.number for cell in cells if cell.kind == ACCEPT}
            infixes, postfixes = (
                self._state_at(following)
                if (following := [c.next for c in cells if c.kind == kind])
                else None
                for kind in (OPEN, CLOSE)
            )
            # A postfix may match nothing at all.
            numbers.update(postfixes.accepts if postfixes else ())
            self._endings[cells] = tuple(sorted(numbers)), infixes, postfixes
        return self._endings[cells]
