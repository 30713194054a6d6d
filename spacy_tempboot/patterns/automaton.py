"""The trie as an automaton whose states are built when the text first needs them.

After that, a step is one dict look-up, however many patterns there are.
"""

from .trie import OPEN, Node

_MAX_STATES = 50_000

NOTHING = frozenset({"past the end"})
"""The keys after the last piece. No edge takes them."""


class _Thread:
    """One way to be partly through a pattern. Equal threads are one object, so a set of them hashes fast."""

    __slots__ = ("node", "caller", "opened", "closed", "reach")

    def __init__(self, node: Node, caller: "_Thread | None", opened: int, closed: int) -> None:
        self.node = node
        self.caller = caller
        """Where to go on when the called trie that `node` is in has matched."""
        self.opened, self.closed = opened, closed
        """The pieces passed since the infix opened and since it closed, or -1 for a mark not passed."""
        self.reach: tuple[_Thread, ...] | None = None


class AutomatonState(dict[frozenset[str], "AutomatonState | None"]):
    """All that can still match after some pieces. It maps the next piece's keys to the next state."""

    __slots__ = ("automaton", "threads", "accepts", "wanted", "stuck")

    def __init__(self, automaton: "Automaton", threads: set[_Thread]) -> None:
        self.automaton = automaton
        self.threads: dict[str | None, list[_Thread]] = {}
        self.wanted: set[str] = set()
        accepts: dict[tuple[int, int], list[int]] = {}
        for thread in threads:
            node = thread.node
            if node.accepts:
                accepts.setdefault((thread.opened, max(thread.closed, 0)), []).extend(node.accepts)
            for key in node.edges:
                self.threads.setdefault(key, []).append(thread)
            self.wanted |= node.wanted
        self.accepts = [(*marks, tuple(sorted(set(numbers)))) for marks, numbers in sorted(accepts.items())]
        """The marks of each infix that matches here, with the numbers of its patterns."""
        # A state with a match always has a next one, so "no second step" also means "no match of one piece".
        self.stuck = automaton.last if accepts else None
        # This entry also makes the dict true.
        self[NOTHING] = self.stuck

    def __missing__(self, keys: frozenset[str]) -> "AutomatonState | None":
        relevant = keys & self.wanted
        if relevant not in self:
            thread_at = self.automaton.thread
            stepped = [
                thread_at(edge.target, t.caller, t.opened + (t.opened >= 0), t.closed + (t.closed >= 0))
                for key in (*relevant, None)
                for t in self.threads.get(key, ())
                for edge in t.node.edges[key]
                if edge.required <= relevant and edge.forbidden.isdisjoint(relevant)
            ]
            self[relevant] = self.automaton.state(frozenset(stepped)) if stepped else self.stuck
        state = self[keys] = self[relevant]
        return state


class Automaton:
    def __init__(self, root: Node) -> None:
        self._threads: dict[tuple[Node, _Thread | None, int, int], _Thread] = {}
        self._states: dict[frozenset[_Thread], AutomatonState] = {}
        self.last: AutomatonState = AutomatonState(self, set())
        self.start = self.state(frozenset({self.thread(root, None, -1, -1)}))
        # An empty infix is no match, so the start needs no next state.
        self.start[NOTHING] = self.start.stuck = None

    @property
    def is_full(self) -> bool:
        return len(self._states) > _MAX_STATES

    def thread(self, node: Node, caller: _Thread | None, opened: int, closed: int) -> _Thread:
        key = (node, caller, opened, closed)
        thread = self._threads.get(key)
        if thread is None:
            thread = self._threads[key] = _Thread(*key)
        return thread

    def state(self, threads: frozenset[_Thread]) -> AutomatonState:
        if threads not in self._states:
            self._states[threads] = AutomatonState(self, set().union(*map(self._reach, threads)))
        return self._states[threads]

    def _reach(self, first: _Thread) -> tuple[_Thread, ...]:
        """The threads that can take a piece or accept, among those that one leads to without a piece."""
        if not (first.node.calls or first.node.marks or first.node.returns):
            return (first,)
        if first.reach is None:
            reached, pending = {first}, [first]
            while pending:
                thread = pending.pop()
                node, caller, opened, closed = thread.node, thread.caller, thread.opened, thread.closed
                following = [
                    self.thread(inner, self.thread(after, caller, -1, -1), opened, closed)
                    for inner, after in node.calls
                ]
                for mark, after in node.marks.items():
                    following.append(
                        self.thread(after, caller, *((0, closed) if mark == OPEN else (opened, 0)))
                    )
                if node.returns and caller:
                    following.append(self.thread(caller.node, caller.caller, opened, closed))
                pending += (other for other in following if other not in reached)
                reached.update(following)
            first.reach = tuple([thread for thread in reached if thread.node.edges or thread.node.accepts])
        return first.reach
