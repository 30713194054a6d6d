"""The keys of a piece: every simple element that matches it."""

from ..text.cache import Memo
from ..text.pieces import Piece, Pieces, split_phrase
from .elements import Chunk, Class, Classes, Exact, Filter, Form, Tagged, classes_used

END_KEYS = {"lemma": "end:token", "pos": "end:token", "chunk": "end:chunk", "ent": "end:ent"}
"""The key of the last piece of a token, chunk or entity."""


def _own_keys(piece: Piece) -> tuple[str, ...]:
    form = piece.form
    # Only marks need escaping.
    if form.isalnum():
        return (form,) if form.isalpha() else (form, f'"{piece.lower}"')
    return str(Form(form)), str(Exact(piece.lower))


class Lexicon:
    """Looks up the classes that hold a piece as a member of its own, directly or through other classes."""

    def __init__(self, classes: Classes) -> None:
        self._holders: dict[str, list[str]] = {}
        self._filters: list[tuple[str, set[str], set[str]]] = []
        for name, members in classes.items():
            for element in (member[0] for member in members if len(member) == 1):
                if isinstance(element, Form | Exact | Class | Tagged):
                    self._holders.setdefault(str(element), []).append(f"<{name}>")
                elif isinstance(element, Filter):
                    self._filters.append(
                        (name, {*map(str, element.required)}, {*map(str, element.forbidden)})
                    )
                    for part in element.required + element.forbidden:
                        self._holders.setdefault(str(part), [])
        # A class uses more classes than any that it uses, so each filter is tried after those it rests on.
        self._filters.sort(key=lambda each: len(classes_used((Class(each[0]),), classes)))
        self.words = self._holders.keys()
        self._held: Memo[str, frozenset[str]] = Memo(self._with_holders)
        """A key, with the classes that hold it."""
        self._shape_keys: Memo[frozenset[str], frozenset[str]] = Memo(self._keys_of_shapes)
        self._class_keys: Memo[tuple[tuple[str, ...], frozenset[str]], frozenset[str]] = Memo(self._keys)
        self._chunk_keys: Memo[tuple[str, str], frozenset[str]] = Memo(self._keys_of_chunk)

    def _with_holders(self, key: str) -> frozenset[str]:
        return frozenset((key,)).union(*map(self._held.__getitem__, self._holders.get(key, ())))

    def _keys_of_shapes(self, shapes: frozenset[str]) -> frozenset[str]:
        return frozenset().union(*(self._held[f"<{shape}>"] for shape in shapes))

    def _keys(self, piece: tuple[tuple[str, ...], frozenset[str]]) -> frozenset[str]:
        own, shapes = piece
        keys = self._shape_keys[shapes].union(*map(self._held.__getitem__, own))
        for name, required, forbidden in self._filters:
            if required <= keys and forbidden.isdisjoint(keys):
                keys |= self._held[f"<{name}>"]
        return keys

    def shape_keys(self, piece: Piece) -> frozenset[str]:
        """The keys of a word that no class lists, apart from the word itself."""
        return self._class_keys[(), piece.shapes]

    def keys(self, piece: Piece) -> frozenset[str]:
        own = _own_keys(piece)
        return self._class_keys[tuple(filter(self.words.__contains__, own)), piece.shapes].union(own)

    def class_keys(self, piece: Piece) -> frozenset[str]:
        """Its keys without those that no class lists, so that many pieces share one set."""
        return self._class_keys[tuple(filter(self.words.__contains__, _own_keys(piece))), piece.shapes]

    def lists(self, word: str) -> bool:
        """Whether some class names this very word as a member, or as no member."""
        return word in self._holders

    def classes(self, piece: Piece) -> list[str]:
        """The names of the piece's classes, the built-in ones included, in order."""
        return sorted(key[1:-1] for key in self.keys(piece) if key[0] == "<")

    def _keys_of_chunk(self, chunk: tuple[str, str]) -> frozenset[str]:
        kind, head = chunk
        holders = self._held[str(Tagged("lemma", head))]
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
