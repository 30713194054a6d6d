"""Patterns stored as a trie. Classes, choices and repeats are smaller tries that an edge calls."""

from typing import NamedTuple

from .elements import (
    Choice,
    Chunk,
    Class,
    Classes,
    Element,
    Exact,
    Filter,
    Form,
    Pattern,
    Phrase,
    Repeat,
    Tagged,
)

# A piece is described by a set of keys, and each simple element is one key: its own syntax.
END_KEYS = {"lemma": "end:token", "pos": "end:token", "chunk": "end:chunk", "ent": "end:ent"}

OPEN, CLOSE = "[", "]"


class Edge(NamedTuple):
    """A step over one piece."""

    required: frozenset[str]
    forbidden: frozenset[str]
    target: "Node"


class Node:
    __slots__ = ("children", "edges", "wanted", "calls", "marks", "returns", "accepts")

    def __init__(self) -> None:
        self.children: dict[Element, Node] = {}
        self.edges: dict[str | None, list[Edge]] = {}
        """By one key that the piece must have, or None if the edge only forbids."""
        self.wanted: set[str] = set()
        """Every key that the edges ask about."""
        self.calls: list[tuple[Node, Node]] = []
        """A trie to match, and where to go on afterwards."""
        self.marks: dict[str, Node] = {}
        """Where the infix opens or closes."""
        self.returns = False
        self.accepts: list[int] = []


class Trie:
    def __init__(self, classes: Classes) -> None:
        self.root = Node()
        self.classes = classes
        self.keys: set[str] = set()
        """Every key that some edge asks about."""
        self.layers: set[str] = set()
        """The annotation layers that the patterns need."""
        self._called: dict[Element, Node | None] = {}

    def add(self, pattern: Pattern, number: int) -> None:
        node = self.root
        if pattern.prefix:
            node = self._path(node, pattern.prefix).marks.setdefault(OPEN, Node())
        node = self._path(node, pattern.infix)
        if pattern.postfix:
            node = self._path(node.marks.setdefault(CLOSE, Node()), pattern.postfix)
        node.accepts.append(number)

    def _path(self, node: Node, phrase: Phrase) -> Node:
        for element in phrase:
            if element not in node.children:
                node.children[element] = Node()
                self._link(node, element, node.children[element])
            node = node.children[element]
        return node

    def _link(self, node: Node, element: Element, target: Node) -> None:
        if isinstance(element, Form | Exact | Class):
            self._edge(node, [str(element)], [], target)
        elif isinstance(element, Filter):
            self._edge(node, list(map(str, element.required)), list(map(str, element.forbidden)), target)
        if element not in self._called:
            self._called[element] = self._inner_trie(element)
        if inner := self._called[element]:
            node.calls.append((inner, target))

    def _edge(self, node: Node, required: list[str], forbidden: list[str], target: Node) -> None:
        self.keys.update(required, forbidden)
        node.wanted.update(required, forbidden)
        edge = Edge(frozenset(required), frozenset(forbidden), target)
        node.edges.setdefault(required[0] if required else None, []).append(edge)

    def _inner_trie(self, element: Element) -> Node | None:
        match element:
            case Class(name):
                # Members of one plain piece need no trie: such a piece has the class among its keys.
                longer = [member for member in self.classes.get(name, ()) if not self._is_key(member)]
                return self._alternatives(longer) if longer else None
            case Choice(options):
                return self._alternatives(list(options))
            case Repeat(inner, times):
                start = self._alternatives([(inner,)])
                start.returns = times != "+"
                if times != "?":
                    self._link(start.children[inner], inner, start.children[inner])
                return start
            case Tagged(layer, _):
                return self._unit(str(element), layer)
            case Chunk():
                return self._unit(str(element), "chunk")
        return None

    def _is_key(self, member: Phrase) -> bool:
        if len(member) == 1 and isinstance(member[0], Class):
            return all(map(self._is_key, self.classes.get(member[0].name, ())))
        return len(member) == 1 and isinstance(member[0], Form | Exact | Filter)

    def _alternatives(self, phrases: list[Phrase]) -> Node:
        start = Node()
        for phrase in phrases:
            self._path(start, phrase).returns = True
        return start

    def _unit(self, key: str, layer: str) -> Node:
        """From the piece that starts a token, chunk or entity to the piece that ends it."""
        self.layers.add(layer)
        start, inside, done = Node(), Node(), Node()
        done.returns = True
        end = END_KEYS[layer]
        self._edge(start, [key, end], [], done)
        self._edge(start, [key], [end], inside)
        self._edge(inside, [end], [], done)
        self._edge(inside, [], [end], inside)
        return start
