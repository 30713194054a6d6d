"""Candidates for any label, described richly or by the paper's slots."""

import hashlib
import re
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any, ClassVar

import numpy as np

from ...patterns.rule_file import parse_rule_file
from ...text.pieces import Pieces
from ...text.spans import Extent
from ..examples import head_word
from ..families import family_numbers
from ..matched import MatchedText
from ..scorer import Scorer
from ..table import Table, numbered, tabulate
from .features import PhraseFeatures
from .layout import Layout, WordClasses
from .scorer import PhraseScorer
from .slots import slot_tokens
from .suggesters import propose
from .units import LEFT, RIGHT, Units

_CACHE_BYTES = 300_000_000
_WORD = re.compile(r"\w+")


class _TableCache(dict[tuple[str, bytes, int], Table]):
    """Learning reads the same texts again and again. Once full it takes no more, so that a pass over a large
    corpus still finds the first texts."""

    size = 0

    def offer(self, key: tuple[str, bytes, int], table: Table) -> None:
        if self.size < _CACHE_BYTES:
            self[key] = table
            self.size += table.hashes.nbytes + table.codes.nbytes + 100 * len(table.extents) + 1000


_TABLES = _TableCache()


@lru_cache(maxsize=8)
def _word_classes(classes: str, named: tuple[str, ...]) -> WordClasses:
    return WordClasses(parse_rule_file(classes, "The soft patterns' classes").added_members, named)


@dataclass(frozen=True)
class PhraseSource:
    scorer_class: ClassVar[type[Scorer]] = PhraseScorer
    kind: ClassVar[str] = "phrases"
    usual: ClassVar[tuple[str, ...]] = ("runs", "classes", "entities", "bare chunks")
    """The suggesters that it always has."""

    has_families: ClassVar[bool] = True

    generators: tuple[str, ...]
    """The names of its suggesters."""
    layers: tuple[str, ...]
    classes: str
    """Its word classes as in a rule file, so that it reads a text the same way in every release."""
    named: tuple[str, ...]
    """The classes whose matches are candidates and units."""
    window: int = 4
    lang: str = "en"

    def layout(self, pieces: Pieces) -> Layout:
        return Layout(pieces, _word_classes(self.classes, self.named), self.layers)

    def describe(self, matched: MatchedText) -> tuple[list[Extent], list[list[str]]]:
        layout = self.layout(matched.pieces)
        extents = propose(layout, self.generators)
        return extents, self._features(layout, extents)

    def _features(self, layout: Layout, extents: list[Extent]) -> list[list[str]]:
        return PhraseFeatures(layout, self.window)(extents)

    def table(self, matched: MatchedText, remember: bool = False) -> Table:
        if not remember and not _TABLES:
            return self._table(matched)
        pieces = matched.pieces
        text = hashlib.sha256(pieces.text.encode("utf-8", "surrogatepass")).digest()
        key = self._identity, text, hash(tuple(map(tuple, pieces.annotation or ())))
        table = _TABLES.get(key) or self._table(matched)
        if remember and key not in _TABLES:
            _TABLES.offer(key, table)
        return table

    def _table(self, matched: MatchedText) -> Table:
        extents, features = self.describe(matched)
        table = tabulate(extents, features)
        if not self.has_families:
            return table
        names = list(chain.from_iterable(features))
        places = np.zeros(len(table.hashes), int)
        places[table.codes] = np.arange(len(names))
        surfaces = [matched.pieces.surface(*extent).lower() for extent in extents]
        texts = numbered(" ".join(_WORD.findall(surface)) for surface in surfaces)
        return table._replace(
            families=family_numbers(map(names.__getitem__, places.tolist())),
            mentions=(texts, numbered(head_word(surface, self.lang) for surface in surfaces)),
        )

    @cached_property
    def _identity(self) -> str:
        return repr(self)

    def to_record(self) -> dict[str, Any]:
        return {"kind": self.kind, **asdict(self)}


class SlotSource(PhraseSource):
    """The substituted units of Table 1 in their slots, in the order that `SlotBigrams.v1` reads."""

    kind = "slots"
    usual = ("runs", "classes", "entities", "chunks")
    has_families = False

    def _features(self, layout: Layout, extents: list[Extent]) -> list[list[str]]:
        units, window = Units(layout), self.window
        features = []
        for start, end in extents:
            left, right = units.substituted(start, LEFT, window)[0], units.substituted(end, RIGHT, window)[0]
            tags = [*reversed(left), units.filler(start, end), *right]
            sides = (("left", left), ("right", right))
            features.append(
                [f"slot {slot:+d} {tag}" for slot, tag in enumerate(tags, -window)]
                + [f"{name} pair {a} {b}" for name, side in sides for a, b in zip(side, side[1:])]
                + [f"{name} pair {a}" for name, side in sides for a in side[:-1]]
            )
        return features


class SlotTokenSource(PhraseSource):
    """The words and tags in the paper's slots, for `SlotBigrams.v2`."""

    kind = "slot tokens"

    def _features(self, layout: Layout, extents: list[Extent]) -> list[list[str]]:
        return slot_tokens(layout, self.window, extents)


SOURCES = {source.kind: source for source in (PhraseSource, SlotSource, SlotTokenSource)}
