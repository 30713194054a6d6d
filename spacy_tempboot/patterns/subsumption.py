"""Theoretical subsumption: telling from two patterns alone that one matches wherever the other does."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..text.cache import Memo
from .elements import Chunk, Class, Classes, Element, Form, Pattern, Phrase, Tagged, literal

TokenTags = tuple[str, str, str]
"""A one-piece token's form, lemma and part of speech."""


class Generality:
    """The order FORM < LEMMA < class, FORM < POS and chunk < generalised chunk.

    Which lemma a form has is a fact about the text, so the order holds for text whose tokens keep to
    `readings`. A form with two lemmas is below neither.
    """

    def __init__(self, classes: Classes, readings: Iterable[TokenTags] = ()) -> None:
        self._holders: dict[Element, list[Class]] = {}
        for name, members in classes.items():
            for member in members:
                if len(member) == 1:
                    self._holders.setdefault(member[0], []).append(Class(name))
        self._tags: dict[Element, set[Element]] = {}
        self._forms: dict[Element, list[Form]] = {}
        for form, lemma, pos in readings:
            tags: set[Element] = {Tagged("lemma", lemma), Tagged("pos", pos)}
            self._tags[Form(form)] = self._tags.get(Form(form), tags) & tags
            self._forms.setdefault(Tagged("lemma", lemma), []).append(Form(form))
        self.above: Memo[Element, set[Element]] = Memo(self._above)
        """The elements that match all that a given one does, itself included."""

    def _with_holders(self, element: Element) -> set[Element]:
        found = [element]
        for held in found:
            found.extend(holder for holder in self._holders.get(held, ()) if holder not in found)
        return set(found)

    def _above(self, element: Element) -> set[Element]:
        above = self._with_holders(element)
        for tag in self._tags.get(element, ()):
            above |= self._with_holders(tag)
        if element in self._forms:
            shared = set.intersection(*map(self._with_holders, self._forms[element]))
            above.update(holder for holder in shared if isinstance(holder, Class))
        if isinstance(element, Chunk) and element.head:
            above.add(Chunk(element.kind))
            heads = [Tagged("lemma", element.head)] if isinstance(element.head, str) else []
            spelling = literal(element.head) if isinstance(element.head, str) else (element.head,)
            for head in (*heads, *spelling) if len(spelling) == 1 else heads:
                above.update(Chunk(element.kind, c) for c in self._with_holders(head) if isinstance(c, Class))
        return above


class _Node(dict[Element | str, "_Node"]):
    pattern: Pattern | None = None


class PatternIndex:
    """Finds the patterns that subsume a given one, without comparing it with each."""

    def __init__(self, generality: Generality, patterns: Iterable[Pattern] = ()) -> None:
        self._above = generality.above
        self._roots: dict[tuple[str, ...], _Node] = {}
        for pattern in patterns:
            self.add(pattern)

    def add(self, pattern: Pattern) -> None:
        node = self._roots.setdefault(pattern.modifiers, _Node())
        # Each context is stored from the infix outwards, so that a shorter one is a shorter path.
        for step in (*pattern.infix, "prefix", *pattern.prefix[::-1], "postfix", *pattern.postfix):
            node = node.setdefault(step, _Node())
        node.pattern = pattern

    def subsumers(self, pattern: Pattern) -> Iterator[Pattern]:
        """Those with no more context, and elements that are no less general. An equal pattern is one."""
        nodes = [self._roots.get(pattern.modifiers, _Node())]
        for element in pattern.infix:
            nodes = self._step(nodes, element)
        nodes = self._within(nodes, "prefix", pattern.prefix[::-1])
        for node in self._within(nodes, "postfix", pattern.postfix):
            if node.pattern:
                yield node.pattern

    def _step(self, nodes: list[_Node], element: Element) -> list[_Node]:
        return [node[general] for node in nodes for general in self._above[element] if general in node]

    def _within(self, nodes: list[_Node], side: str, context: Phrase) -> list[_Node]:
        reached = nodes = [node[side] for node in nodes if side in node]
        for element in context:
            nodes = self._step(nodes, element)
            reached = reached + nodes
        return reached


def subsumes(general: Pattern, specific: Pattern, generality: Generality) -> bool:
    return any(PatternIndex(generality, [general]).subsumers(specific))


def most_general(patterns: Sequence[Pattern], generality: Generality) -> list[Pattern]:
    """The patterns that no other subsumes. Of two that subsume each other, the first stays."""
    kept = list(patterns)
    # A pattern is only ever dropped for one that is still there: first for an earlier one, then a later one.
    for _ in range(2):
        index = PatternIndex(generality)
        survivors = []
        for pattern in kept:
            if not any(index.subsumers(pattern)):
                index.add(pattern)
                survivors.append(pattern)
        kept = survivors[::-1]
    return kept


def select_unsubsumed(ranked: Iterable[Pattern], limit: int, generality: Generality) -> list[Pattern]:
    """Take the best patterns and drop the subsumed ones, until `limit` are left or there are no more."""
    waiting = iter(ranked)
    selected: list[Pattern] = []
    while more := list(islice(waiting, limit - len(selected))):
        selected = most_general(selected + more, generality)
    return selected
