"""The keys of a piece: every simple element that matches it."""

from ..text.cache import Memo
from ..text.pieces import Piece, Pieces, split_phrase
from .elements import Chunk, Class, Classes, Exact, Form, Tagged
from .trie import END_KEYS


class Lexicon:
    """Looks up the classes that hold a piece as a member of its own, directly or through other classes."""

    def __init__(self, classes: Classes) -> None:
        self._holders: dict[str, list[str]] = {}
        for name, members in classes.items():
            for member in members:
                if len(member) == 1 and isinstance(member[0], Form | Exact | Class | Tagged):
                    self._holders.setdefault(str(member[0]), []).append(f"<{name}>")
        self._shape_keys: Memo[frozenset[str], frozenset[str]] = Memo(
            lambda shapes: self._with_holders([f"<{shape}>" for shape in shapes])
        )
        self._chunk_keys: Memo[tuple[str, str], frozenset[str]] = Memo(self._keys_of_chunk)

    def _with_holders(self, keys: list[str]) -> frozenset[str]:
        for key in keys:
            keys.extend(holder for holder in self._holders.get(key, ()) if holder not in keys)
        return frozenset(keys)

    def shape_keys(self, piece: Piece) -> frozenset[str]:
        return self._shape_keys[piece.shapes]

    def keys(self, piece: Piece) -> frozenset[str]:
        own = [piece.form] if piece.form.isalpha() else [str(Form(piece.form)), str(Exact(piece.lower))]
        return self._with_holders(own) | self._shape_keys[piece.shapes]

    def lists(self, word: str) -> bool:
        """Whether some class has this very word as a member."""
        return word in self._holders

    def classes(self, piece: Piece) -> list[str]:
        """The names of the piece's classes, the built-in ones included, in order."""
        return sorted(key[1:-1] for key in self.keys(piece) if key[0] == "<")

    def _keys_of_chunk(self, chunk: tuple[str, str]) -> frozenset[str]:
        kind, head = chunk
        holders = set(self._with_holders([str(Tagged("lemma", head))]))
        if len(pieces := split_phrase(head)) == 1:
            holders |= self.keys(pieces[0])
        general = [Chunk(kind, Class(key[1:-1])) for key in holders if key[0] == "<"]
        return frozenset(map(str, [Chunk(kind), Chunk(kind, head), *general]))

    def annotation_keys(self, pieces: Pieces, layers: set[str]) -> list[set[str]]:
        """For each piece, the tokens, chunks and entities that start or end there."""
        keys: list[set[str]] = [set() for _ in pieces.spaced]
        annotation = pieces.annotation
        assert annotation is not None

        def mark(start_char: int, end_char: int, layer: str, starting: frozenset[str] | list[str]) -> None:
            start, end = pieces.covering(start_char, end_char)
            if start < end:
                keys[start].update(starting)
                keys[end - 1].add(END_KEYS[layer])

        if "lemma" in layers or "pos" in layers:
            for start, end, lemma, pos in annotation.tokens:
                mark(
                    start, end, "lemma", [f"lemma:{lemma if lemma.isalpha() else Form(lemma)}", f"pos:{pos}"]
                )
        if "chunk" in layers:
            for start, end, kind, head in annotation.chunks:
                mark(start, end, "chunk", self._chunk_keys[kind, head])
        if "ent" in layers:
            for start, end, label in annotation.entities:
                mark(start, end, "ent", [str(Tagged("ent", label))])
        return keys
