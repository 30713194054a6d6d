"""Finding every match of many patterns in one pass."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import compress, count, islice
from operator import getitem

from ..errors import TempbootError
from ..text.cache import Memo
from ..text.pieces import PIECES, Pieces
from .automaton import NOTHING, Automaton
from .elements import COMPLETE_PHRASE, Classes, Pattern
from .keys import Lexicon
from .trie import Trie

MAX_MATCH_PIECES = 40
"""The longest match, context included. It keeps the time linear on text such as a page of month names."""

Hit = tuple[int, int, tuple[int, ...]]
"""The start and end of an infix in pieces, and the numbers of the patterns that match there."""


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
        self._named = self._trie.keys | self.lexicon.words
        self._unnamed: Memo[str, frozenset[str]] = Memo(
            lambda spaced: self._shared[self.lexicon.shape_keys(PIECES[spaced]) & self._trie.keys]
        )
        self._piece_keys: Memo[str, frozenset[str]] = Memo(self._keys_of)
        self._automaton = Automaton(self._trie.root)

    def _keys_of(self, spaced: str) -> frozenset[str]:
        # Most words of a text are new and named by no pattern, so they get the keys of a stand-in.
        word = spaced.lstrip()
        if word.isascii() and word.isalpha() and word.lower() not in self._named:
            stand_in = (
                "xx" if word.islower() else "Xx" if word.istitle() else "XX" if word.isupper() else word
            )
            return self._unnamed[spaced[: -len(word)] + stand_in]
        return self._shared[self.lexicon.keys(PIECES[spaced]) & self._trie.keys]

    def __call__(self, pieces: Pieces) -> list[Hit]:
        """Every match, overlapping ones too. No infix holds a break or splits a run of letters and digits."""
        if self._automaton.is_full:
            self._automaton = Automaton(self._trie.root)
        keys = list(map(self._piece_keys.__getitem__, pieces.spaced))
        if self.layers:
            keys = self._with_annotation(keys, pieces)
        # A walk that takes the last piece then finds nothing to go on with.
        keys += (NOTHING, NOTHING)
        # The first two steps from every piece are taken at C speed, and few walks outlast them.
        firsts = list(map(self._automaton.start.__getitem__, keys))
        seconds = map(getitem, filter(None, firsts), compress(islice(keys, 1, None), firsts))
        hits = []
        can_span = pieces.can_span
        for origin in compress(compress(count(), firsts), seconds):
            state, position = firsts[origin], origin + 1
            while state is not None and position - origin <= MAX_MATCH_PIECES:
                if state.accepts:
                    for opened, closed, numbers in state.accepts:
                        start = origin if opened < 0 else position - opened
                        if can_span(start, position - closed):
                            hits.append((start, position - closed, numbers))
                state = state[keys[position]]
                position += 1
        return self._complete_phrases(hits, pieces) if self._completing else hits

    def _with_annotation(self, keys: list[frozenset[str]], pieces: Pieces) -> list[frozenset[str]]:
        if not pieces.text.strip():
            return keys
        missing = self.layers.difference(pieces.annotation.layers if pieces.annotation else ())
        if missing:
            raise TempbootError(
                f"The rules need {' and '.join(sorted(missing))} annotation, which the pipeline lacks. "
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
