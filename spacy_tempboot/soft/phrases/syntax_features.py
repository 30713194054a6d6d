"""Features from a dependency parse: what a span's head word does in its sentence."""

from collections import defaultdict
from collections.abc import Iterator

from ...text.cache import Memo
from .layout import Layout

_MAX_STEPS = 6
_NEARBY = 12
_MAX_MENTIONS = 6


class Syntax:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._children: dict[int, list[int]] = defaultdict(list)
        self._namesakes: dict[str, list[int]] = defaultdict(list)
        for index, (_, head) in enumerate(layout.links):
            if head != index:
                self._children[head].append(index)
            self._namesakes[layout.tokens[index].lemma].append(index)
        self._roles: Memo[int, list[str]] = Memo(self._roles_of)
        self._features: Memo[int, list[str]] = Memo(self._features_of)

    def features(self, start: int, end: int) -> list[str]:
        last = self.layout.token_at[end - 1]
        if last is None or not self.layout.links:
            return []
        governor = self.layout.tokens[self.layout.links[last][1]]
        return [] if start <= governor.start < self.layout.tokens[last].start else self._features[last]

    def _roles_of(self, index: int) -> list[str]:
        """Such as "object of kill" or "by kidnap". A conjunct or an apposition shares its partner's."""
        links, tokens = self.layout.links, self.layout.tokens
        for _ in range(_MAX_STEPS):
            if links[index][0] not in ("conj", "appos"):
                break
            index = links[index][1]
        relation, head = links[index]
        if tokens[head].pos == "ADP":
            relation, head = tokens[head].lemma, links[head][1]
        # A passive's subject is its active's object.
        relation = "dobj" if relation in ("nsubjpass", "nsubj:pass", "obj") else relation
        roles = [
            f"link: as {relation}",
            f"role: {relation} {tokens[head].lemma}",
            f"role: under {tokens[head].lemma}",
        ]
        for _ in range(2):
            if links[head][1] != head:
                head = links[head][1]
                roles.append(f"topic: far under {tokens[head].lemma}")
        return roles

    def _paths(self, index: int) -> Iterator[str]:
        """The verbs and nouns above a token, each with the way to it."""
        links, tokens = self.layout.links, self.layout.tokens
        path = ""
        for _ in range(_MAX_STEPS):
            relation, head = links[index]
            if head == index:
                return
            if relation not in ("conj", "appos", "pobj"):
                path += f" {tokens[index].lemma if tokens[index].pos == 'ADP' else relation}"
            if tokens[head].pos in ("VERB", "NOUN"):
                yield from (f"link: path{path} {tokens[head].lemma}", f"link: below {tokens[head].lemma}")
            index = head

    def _features_of(self, index: int) -> list[str]:
        links, tokens = self.layout.links, self.layout.tokens
        token = tokens[index]
        names = [
            f"head: {token.lemma}",
            f"type: head pos {token.pos}",
            f"link: {links[index][0]}",
            *self._roles[index],
        ]
        for child in self._children[index][:_MAX_STEPS]:
            names += [f"child: {links[child][0]}", f"child: {tokens[child].lemma}"]
        for other in self._namesakes[token.lemma][:_MAX_MENTIONS]:
            if other != index:
                names.append(f"{self._roles[other][1]}, elsewhere")
        nearby = tokens[max(index - _NEARBY, 0) : index + _NEARBY + 1]
        names += [f"topic: nearby {other.lemma}" for other in nearby if other.pos in ("VERB", "NOUN")]
        names += self._paths(index)
        names += [f"word: ending {token.lemma[-3:]}"]
        return list(dict.fromkeys(names))
