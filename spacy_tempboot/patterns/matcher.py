"""Finding every match of many patterns in one pass."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import compress, count, islice
from operator import getitem

from ..errors import TempbootError
from ..text.pieces import Pieces
from .automaton import Automaton, Ending, State
from .elements import COMPLETE_PHRASE, Classes, Pattern
from .keys import Lexicon
from .network import EVERY_PIECE, Network
from .stored_states import StateTable, StoredAutomaton, table_of
from .symbols import PAST_THE_END, Symbol, Symbols

MAX_MATCH_PIECES = 40
"""The longest prefix, infix or postfix. It keeps the time linear on text such as a page of month names."""
_ALWAYS_ALLOWED, _ALLOWED_PER_PIECE = 200_000, 12
"""How many matches a text may have. No real grammar comes near, and all of them are held in memory."""

Hit = tuple[int, int, tuple[int, ...]]
"""The start and end of an infix in pieces, and the numbers of the patterns that match there."""


class Matcher:
    def __init__(
        self, patterns: Sequence[Pattern], classes: Classes, stored: StateTable | None = None
    ) -> None:
        """`stored` holds states of just these patterns and classes, which then need not be built."""
        self._patterns = patterns
        self._completing = {n for n, pattern in enumerate(patterns) if COMPLETE_PHRASE in pattern.modifiers}
        self._network = cache(partial(Network, patterns, classes, stored.keys if stored else (EVERY_PIECE,)))
        self.lexicon = Lexicon(classes)
        self._automaton: Automaton | StoredAutomaton
        if stored:
            self._automaton, layers = StoredAutomaton(stored, self._network), set()
        else:
            self._automaton, layers = Automaton(self._network()), self._network().layers
        self.layers = layers | ({"chunk"} if self._completing else set())
        """The annotation layers that the patterns need."""
        self._symbols = Symbols(self._automaton.bits, self.lexicon)

    def state_table(self) -> StateTable:
        """The states that texts have needed so far."""
        assert isinstance(self._automaton, Automaton) and not self.layers
        return table_of(self._automaton)

    def __call__(self, pieces: Pieces) -> list[Hit]:
        """Every match, overlapping ones too. No infix holds a break or splits a run of letters and digits.

        Of the matches of one infix, those with a longer prefix come first, then those with a shorter postfix.
        """
        if self._automaton.is_full:
            self._automaton = Automaton(self._network())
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
        seconds: Iterator[State | None] = map(getitem, firsts, islice(symbols, 1, None))  # type: ignore
        hits: list[Hit] = []
        limit = max(_ALWAYS_ALLOWED, _ALLOWED_PER_PIECE * len(symbols))
        can_span, context = pieces.can_span, _Context(symbols)
        for start in compress(count(), seconds):
            state, end, plain = firsts[start], start + 1, symbols[start].is_plain
            while state is not None and end - start <= MAX_MATCH_PIECES:
                following = symbols[end]
                plain = plain and following.is_plain
                if state.ending:
                    accepts, postfixes, prefixes, _ = state.ending
                    if (prefixes and prefixes[symbols[start - 1]]) or (postfixes and postfixes[following]):
                        if (fitting := context.fitting(state.ending, start, end)) and (
                            plain or can_span(start, end)
                        ):
                            for numbers in fitting:
                                hits.append((start, end, numbers))
                    elif accepts and (plain or can_span(start, end)):
                        hits.append((start, end, accepts))
                state = state[following]
                end += 1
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
        return list(map(self._symbols.with_keys, symbols, layered))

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


class _Context:
    """Matches prefixes and postfixes in one text. However many infixes share one, it is walked once."""

    def __init__(self, symbols: list[Symbol]) -> None:
        self._symbols = symbols
        self._walked: dict[tuple[State, int], list[tuple[int, Ending]]] = {}

    def fitting(self, infixes: Ending, start: int, end: int) -> list[tuple[int, ...]]:
        """The numbers of the patterns whose context stands around `start:end`, in the order of the hits."""
        found = []
        endings = (
            [(0, infixes), *self._walk(infixes.postfixes, end, 1)] if infixes.postfixes else [(0, infixes)]
        )
        for after, (accepts, _, prefixes, _) in endings:
            if accepts:
                found.append((0, after, accepts))
            if prefixes:
                for before, ending in self._walk(prefixes, start - 1, -1):
                    found.append((-before, after, ending.accepts))
        found.sort()
        return [numbers for _, _, numbers in found]

    def _walk(self, first: State, position: int, step: int) -> list[tuple[int, Ending]]:
        """The contexts that match from a piece on, each with its length."""
        symbols = self._symbols
        state = first[symbols[position]]
        if state is None:
            return []
        found = self._walked.get((first, position))
        if found is None:
            found = self._walked[first, position] = []
            length = 1
            while state is not None and length <= MAX_MATCH_PIECES:
                if state.ending and not (found and found[-1][1].key == state.ending.key):
                    found.append((length, state.ending))
                # Left of the first piece, the index wraps round to the symbols past the end.
                state = state[symbols[position + step * length]]
                length += 1
        return found
