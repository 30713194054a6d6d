"""Finding every match of many patterns in one pass.

The trie is walked as an automaton whose states are built when the text first needs them. After that, a step
is one dict look-up, however many patterns there are.
"""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import compress, count

from ..errors import TempbootError
from ..text.cache import Memo
from ..text.pieces import PIECES, Pieces
from .elements import COMPLETE_PHRASE, Classes, Pattern
from .keys import Lexicon
from .trie import OPEN, Node, Trie

MAX_MATCH_PIECES = 40
"""The longest match, context included. It keeps the time linear on text such as a page of month names."""
_MAX_STATES = 50_000

Hit = tuple[int, int, tuple[int, ...]]
"""The start and end of an infix in pieces, and the numbers of the patterns that match there."""

# A place in the trie: a node, and the places to return to from the tries it was called through.
Place = tuple[Node, "Place | None"]
# A place, and the pieces passed since the infix opened and since it closed (-1 for a mark not passed).
Thread = tuple[Node, Place | None, int, int]


class _State(dict[frozenset[str], "_State | None"]):
    """All that can still match after some pieces. It maps the next piece's keys to the next state."""

    __slots__ = ("matcher", "threads", "accepts", "wanted")
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, matcher: "Matcher", threads: set[Thread]) -> None:
        self.matcher = matcher
        self.threads: dict[str | None, list[Thread]] = {}
        self.wanted: set[str] = set()
        accepts: dict[tuple[int, int], list[int]] = {}
        for thread in threads:
            node, _, opened, closed = thread
            if node.accepts:
                accepts.setdefault((opened, max(closed, 0)), []).extend(node.accepts)
            for key in node.edges:
                self.threads.setdefault(key, []).append(thread)
            self.wanted |= node.wanted
        self.accepts = [(*marks, tuple(sorted(numbers))) for marks, numbers in sorted(accepts.items())]

    def __bool__(self) -> bool:
        return True

    def __missing__(self, keys: frozenset[str]) -> "_State | None":
        relevant = keys & self.wanted
        if relevant not in self:
            self[relevant] = self.matcher._state(
                frozenset(
                    (edge.target, caller, opened + (opened >= 0), closed + (closed >= 0))
                    for key in (*relevant, None)
                    for node, caller, opened, closed in self.threads.get(key, ())
                    for edge in node.edges[key]
                    if edge.required <= relevant and edge.forbidden.isdisjoint(relevant)
                )
            )
        state = self[keys] = self[relevant]
        return state


class Matcher:
    def __init__(self, patterns: Sequence[Pattern], classes: Classes) -> None:
        self._trie = Trie(classes)
        for number, pattern in enumerate(patterns):
            self._trie.add(pattern, number)
        self._completing = {n for n, pattern in enumerate(patterns) if COMPLETE_PHRASE in pattern.modifiers}
        self.layers = self._trie.layers | ({"chunk"} if self._completing else set())
        """The annotation layers that the patterns need."""
        self.lexicon = Lexicon(classes)
        # Pieces with equal keys share one set, so that the states' look-ups compare by identity.
        self._shared: Memo[frozenset[str], frozenset[str]] = Memo(lambda keys: keys)
        self._relevant: Memo[frozenset[str], frozenset[str]] = Memo(
            lambda keys: self._shared[keys & self._trie.keys]
        )
        self._piece_keys: Memo[str, frozenset[str]] = Memo(self._keys_of)
        self._reset()

    def _reset(self) -> None:
        self._states: dict[frozenset[Thread], _State] = {}
        self._start = _State(self, _closure(frozenset({(self._trie.root, None, -1, -1)})))

    def _keys_of(self, spaced: str) -> frozenset[str]:
        piece = PIECES[spaced]
        if piece.form.isalpha() and piece.form not in self._trie.keys and not self.lexicon.lists(piece.form):
            return self._relevant[self.lexicon.shape_keys(piece)]
        return self._shared[self.lexicon.keys(piece) & self._trie.keys]

    def _state(self, threads: frozenset[Thread]) -> _State | None:
        if threads and threads not in self._states:
            self._states[threads] = _State(self, _closure(threads))
        return self._states.get(threads)

    def __call__(self, pieces: Pieces) -> list[Hit]:
        """Every match, overlapping ones too. No infix holds a break or splits a run of letters and digits."""
        if len(self._states) > _MAX_STATES:
            self._reset()
        keys = list(map(self._piece_keys.__getitem__, pieces.spaced))
        if self.layers:
            keys = self._with_annotation(keys, pieces)
        hits = []
        size = len(keys)
        firsts = list(map(self._start.__getitem__, keys))
        for origin in compress(count(), firsts):
            state = firsts[origin]
            position = origin + 1
            limit = min(origin + MAX_MATCH_PIECES, size)
            while state is not None:
                for opened, closed, numbers in state.accepts:
                    hits.append((origin if opened < 0 else position - opened, position - closed, numbers))
                if position == limit:
                    break
                state = state[keys[position]]
                position += 1
        hits = [hit for hit in hits if pieces.can_span(hit[0], hit[1])]
        return self._complete_phrases(hits, pieces) if self._completing else hits

    def _with_annotation(self, keys: list[frozenset[str]], pieces: Pieces) -> list[frozenset[str]]:
        if not pieces.text.strip():
            return keys
        missing = self.layers.difference(pieces.annotation.layers if pieces.annotation else ())
        if missing:
            raise TempbootError(
                f"The rules need {' and '.join(sorted(missing))} annotation, which the pipeline does not supply. "
                "Run them after the components of a trained pipeline such as en_core_web_sm."
            )
        layered = self.lexicon.annotation_keys(pieces, self.layers)
        return [self._shared[own | (more & self._trie.keys)] for own, more in zip(keys, layered)]

    def _complete_phrases(self, hits: list[Hit], pieces: Pieces) -> list[Hit]:
        assert pieces.annotation is not None or not hits
        chunks = pieces.annotation.chunks if pieces.annotation else []
        starts = [chunk[0] for chunk in chunks]

        def chunk_at(character: int) -> tuple[int, int] | None:
            index = bisect_right(starts, character) - 1
            return (
                pieces.covering(*chunks[index][:2]) if index >= 0 and character < chunks[index][1] else None
            )

        completed: list[Hit] = []
        for start, end, numbers in hits:
            first, last = pieces.characters(start, end)
            whole = (
                min(start, (chunk_at(first) or (start, end))[0]),
                max(end, (chunk_at(last - 1) or (start, end))[1]),
            )
            rounded = tuple(n for n in numbers if n in self._completing) if pieces.can_span(*whole) else ()
            if rounded:
                completed.append((*whole, rounded))
            if len(rounded) < len(numbers):
                completed.append((start, end, tuple(n for n in numbers if n not in rounded)))
        return completed


def _closure(threads: frozenset[Thread]) -> set[Thread]:
    """The threads, and all that they lead to without passing a piece."""
    reached = set(threads)
    pending = list(threads)
    while pending:
        node, caller, opened, closed = pending.pop()
        following: list[Thread] = [(inner, (after, caller), opened, closed) for inner, after in node.calls]
        for mark, after in node.marks.items():
            following.append((after, caller, 0, closed) if mark == OPEN else (after, caller, opened, 0))
        if node.returns and caller:
            following.append((*caller, opened, closed))
        for thread in following:
            if thread not in reached:
                reached.add(thread)
                pending.append(thread)
    return reached
