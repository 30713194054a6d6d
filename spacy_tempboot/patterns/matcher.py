"""Finding every match of many patterns in one pass."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import compress, count, islice
from operator import getitem

from ..errors import TempbootError
from ..text.pieces import Pieces
from .automaton import Automaton, State
from .elements import COMPLETE_PHRASE, Classes, Pattern
from .keys import Lexicon
from .network import Network
from .symbols import PAST_THE_END, Symbol, Symbols

MAX_MATCH_PIECES = 40
"""The longest prefix, infix or postfix. It keeps the time linear on text such as a page of month names."""
_ALWAYS_ALLOWED, _ALLOWED_PER_PIECE = 200_000, 12
"""How many matches a text may have. No real grammar comes near, and all of them are held in memory."""

Hit = tuple[int, int, tuple[int, ...]]
"""The start and end of an infix in pieces, and the numbers of the patterns that match there."""


class Matcher:
    def __init__(self, patterns: Sequence[Pattern], classes: Classes) -> None:
        self._patterns = patterns
        self._network = network = Network(patterns, classes)
        self._completing = {n for n, pattern in enumerate(patterns) if COMPLETE_PHRASE in pattern.modifiers}
        self.layers = network.layers | ({"chunk"} if self._completing else set())
        """The annotation layers that the patterns need."""
        self.lexicon = Lexicon(classes)
        self._symbols = Symbols(network, self.lexicon)
        self._automaton = Automaton(network)

    def __call__(self, pieces: Pieces) -> list[Hit]:
        """Every match, overlapping ones too. No infix holds a break or splits a run of letters and digits.

        Of the matches of one infix, those with a longer prefix come first, then those with a shorter postfix.
        """
        if self._automaton.is_full:
            self._automaton = Automaton(self._network)
        symbols = list(map(self._symbols.__getitem__, pieces.spaced))
        if self.layers:
            symbols = self._with_annotation(symbols, pieces)
        # A walk that takes the last piece then finds nothing to go on with.
        symbols += (PAST_THE_END, PAST_THE_END)
        hits = self._walk(symbols, pieces)
        return self._complete_phrases(hits, pieces) if self._completing else hits

    def _walk(self, symbols: list[Symbol], pieces: Pieces) -> list[Hit]:
        # The first two steps from every piece are taken at C speed, and few walks outlast them.
        firsts = list(map(self._automaton.start.__getitem__, symbols))
        seconds = map(getitem, filter(None, firsts), compress(islice(symbols, 1, None), firsts))
        hits: list[Hit] = []
        limit = max(_ALWAYS_ALLOWED, _ALLOWED_PER_PIECE * len(symbols))
        can_span = pieces.can_span
        # However many ways lead to an infix or a postfix, it is walked once.
        begun: set[tuple[int, State]] = set()
        waiting: list[tuple[int, State]] = []
        postfixes: dict[tuple[int, State], list[tuple[int, ...]]] = {}
        for start in compress(compress(count(), firsts), seconds):
            state, end = firsts[start], start + 1
            while True:
                while state is not None and end - start <= MAX_MATCH_PIECES:
                    following = symbols[end]
                    if state.ends:
                        if state.accepts and can_span(start, end):
                            hits.append((start, end, state.accepts))
                        if state.infixes and (step := state.infixes[following]) and (end, step) not in begun:
                            begun.add((end, step))
                            waiting.append((end, step))
                        if state.postfixes and (step := state.postfixes[following]) and can_span(start, end):
                            if (end, step) not in postfixes:
                                postfixes[end, step] = _accepted_after(step, symbols, end + 1)
                            hits += [(start, end, numbers) for numbers in postfixes[end, step]]
                    state = state[following]
                    end += 1
                if not waiting:
                    break
                start, state = waiting.pop()
                end = start + 1
            if len(hits) > limit:
                raise self._too_many(hits)
        return hits

    def _too_many(self, hits: list[Hit]) -> TempbootError:
        [(number, _)] = Counter(number for hit in hits[-10_000:] for number in hit[2]).most_common(1)
        return TempbootError(
            f"The pattern `{self._patterns[number]}` matches nearly every stretch of a text. "
            "Give it a word to look for, or fewer repeats."
        )

    def _with_annotation(self, symbols: list[Symbol], pieces: Pieces) -> list[Symbol]:
        if not pieces.text.strip():
            return symbols
        missing = self.layers.difference(pieces.annotation.layers if pieces.annotation else ())
        if missing:
            raise TempbootError(
                f"The rules need {' and '.join(sorted(missing))} annotation, which the pipeline lacks. "
                "Run them after the components of a trained pipeline such as en_core_web_sm."
            )
        layered = self.lexicon.annotation_keys(pieces, self.layers)
        return [self._symbols.with_keys(more.union(own.keys)) for own, more in zip(symbols, layered)]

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


def _accepted_after(state: State | None, symbols: list[Symbol], position: int) -> list[tuple[int, ...]]:
    """The patterns that a postfix completes, from its state after one piece."""
    accepted = []
    for following in symbols[position : position + MAX_MATCH_PIECES]:
        if state is None:
            break
        if state.accepts and state.accepts not in accepted:
            accepted.append(state.accepts)
        state = state[following]
    return accepted
