"""A text with its language's cue words: which of them stand where, and where its sentences end."""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import compress, count
from typing import NamedTuple

from ...lang.locale import Locale
from ...text.cache import Memo
from ...text.pieces import BREAK, PIECES, Pieces

_MARKS = {
    "range": ("-", "~", "〜", "- -"),
    "list": (",", "、", "/", "&"),
    "same-day": ("@", "(", ")"),
    "clock-time": ("@",),
    "aside": ("-", "("),
    "apposition": (",", "("),
    "new-clause": (",", "、", ";", ":", "-", "(", ")"),
    "question": ("?", "¿", "؟"),
}
"""The cues that every language has."""
_COLONS = (":", "：")
_MAY_PART = frozenset(("", *".!?؟。．！？।[>", *_COLONS))
"""The pieces at which a sentence may end or a field start. A blank line is the empty one."""
_SMALL_WORDS = frozenset(
    ("function-word", "determiner", "be", "possible", "future", "asker", "planned", "request", "past")
)
_LONGEST_LABEL = 3
_LONGEST_SENTENCE = 60
"""How far a sentence is followed to either side, in pieces."""


class Cue(NamedTuple):
    size: int
    """In pieces."""
    meaning: str
    """Its own words, if it was given no meaning."""


Kinds = Mapping[str, Cue]
"""The longest cue of each kind at one place."""


class _Node(NamedTuple):
    """A step in a trie of cues, read from one of their ends."""

    kinds: dict[str, Cue]
    """Those of all the cues that the pieces so far complete."""
    longer: dict[str, "_Node"]


_NO_CUES: Kinds = {}


class CueIndex:
    """A language's cues, by their first and their last piece."""

    def __init__(self, locale: Locale) -> None:
        self.locale = locale
        self.phrases: dict[str, dict[str, Cue]] = {}
        for kind, marks in _MARKS.items():
            self._add(kind, dict.fromkeys(marks, ""))
        for kind, meanings in locale.cue_meanings.items():
            self._add(kind, meanings)
        self.by_first, self.by_last = self._index(1), self._index(-1)
        self.meanings: Memo[str, frozenset[str]] = Memo(
            lambda kind: frozenset(kinds[kind].meaning for kinds in self.phrases.values() if kind in kinds)
        )
        self.first_words: Memo[str, frozenset[str]] = Memo(
            lambda kind: frozenset(cue.split(" ")[0] for cue, kinds in self.phrases.items() if kind in kinds)
        )
        self.first_words_of_any: Memo[tuple[str, ...], frozenset[str]] = Memo(
            lambda kinds: frozenset().union(*map(self.first_words.__getitem__, kinds))
        )
        self.longest_words: Memo[str, frozenset[str]] = Memo(
            lambda kind: frozenset(
                max(cue.split(" "), key=len) for cue, kinds in self.phrases.items() if kind in kinds
            )
        )
        endings = tuple(locale.cue_meanings.get("event-ending", ()))
        events = self.first_words["event"]
        self.may_start_event: Memo[str, bool] = Memo(
            lambda spaced: LOWER[spaced] in events or LOWER[spaced].endswith(endings)
        )
        self.has_postpositions = bool(locale.cues["postposition"])

    def _add(self, kind: str, meanings: Mapping[str, str]) -> None:
        for phrase, meaning in meanings.items():
            self.phrases.setdefault(phrase, {})[kind] = Cue(phrase.count(" ") + 1, meaning or phrase)

    def _index(self, step: int) -> dict[str, _Node]:
        root = _Node({}, {})
        for phrase in sorted(self.phrases, key=lambda phrase: phrase.count(" ")):
            node = root
            for word in phrase.split(" ")[::step]:
                node = node.longer.get(word) or node.longer.setdefault(word, _Node(dict(node.kinds), {}))
            node.kinds.update(self.phrases[phrase])
        return root.longer


@lru_cache(maxsize=8)
def cue_index(locale: Locale) -> CueIndex:
    return CueIndex(locale)


def lower_case(spaced: str) -> str:
    word = spaced.lstrip()
    return word.lower() if word.isascii() and word.isalpha() else PIECES[spaced].lower


LOWER: Memo[str, str] = Memo(lower_case)
"""As `PIECES[spaced].lower`, but quicker for a plain word that has not been met before."""


class CuedText:
    """Every index is that of a piece."""

    def __init__(self, pieces: Pieces, locale: Locale) -> None:
        self.pieces, self.spaced = pieces, pieces.spaced
        self.locale, self.index = locale, cue_index(locale)
        self.inside_spans: set[int] = set()
        """The stops inside an expression, such as that of "3. März", which end no sentence."""
        self._last = len(self.spaced) - 1
        self._is_ascii = pieces.text.isascii()
        self._starts: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        self._anywhere: dict[str, bool] = {}

    def word(self, index: int) -> str:
        return LOWER[self.spaced[index]] if 0 <= index <= self._last else BREAK

    def words(self, start: int, end: int) -> list[str]:
        return [*map(LOWER.__getitem__, self.spaced[max(start, 0) : end])]

    def lowered(self, start: int, end: int) -> Iterator[str]:
        """Like `words`, but quick for words that are seldom met. A blank line may be an empty string here."""
        spaced = self.spaced[max(start, 0) : end]
        return map(str.lower, map(str.strip, spaced)) if self._is_ascii else map(LOWER.__getitem__, spaced)

    @cached_property
    def all_lowered(self) -> list[str]:
        return [*self.lowered(0, len(self.spaced))]

    @cached_property
    def lower_text(self) -> str:
        return self.pieces.text.lower()

    def is_capitalised(self, index: int) -> bool:
        return self.spaced[index].lstrip()[:1].isupper()

    def starts_line(self, index: int) -> bool:
        return index >= self._last or "\n" in self.spaced[index] or not self.spaced[index]

    def before(self, index: int) -> Kinds:
        """The cues that end where this piece starts."""
        kinds, longer, spaced = _NO_CUES, self.index.by_last, self.spaced
        while longer and index > 0 and (word := LOWER[spaced[index - 1]]) in longer:
            kinds, longer = longer[word]
            index -= 1
        return kinds

    def at(self, index: int) -> Kinds:
        """The cues that start with this piece."""
        kinds, longer, spaced = _NO_CUES, self.index.by_first, self.spaced
        while longer and 0 <= index < self._last and (word := LOWER[spaced[index]]) in longer:
            kinds, longer = longer[word]
            index += 1
        return kinds

    def leading(self, start: int, end: int) -> Kinds:
        """The cues that govern the pieces `start:end`: those before them, and postpositions after them."""
        kinds = self.before(start)
        if self.index.has_postpositions and (postposition := self.at(end).get("postposition")):
            return {**kinds, **self.index.phrases[" ".join(self.words(end, end + postposition.size))]}
        return kinds

    def exactly(self, start: int, end: int) -> Kinds:
        """The cues that are just these pieces."""
        return self.index.phrases.get(" ".join(self.words(start, end)), {})

    def holds(self, kind: str, start: int, end: int) -> bool:
        """Whether a cue of this kind starts in `start:end`."""
        firsts = self.index.first_words[kind]
        if not firsts or firsts.isdisjoint(self.lowered(start, end)):
            return False
        return any(
            kind in self.at(index) for index in range(max(start, 0), end) if self.word(index) in firsts
        )

    def kinds_within(self, kinds: tuple[str, ...], start: int, end: int) -> list[str]:
        """Those of the kinds that have a cue which starts in `start:end`."""
        firsts, start = self.index.first_words_of_any[kinds], max(start, 0)
        likely = compress(count(start), map(firsts.__contains__, self.lowered(start, end)))
        found = {kind for index in likely for kind in self.at(index)}
        return [kind for kind in kinds if kind in found] if found else []

    def is_question(self, first: int, last: int) -> bool:
        return any(
            "question" in kinds for kinds in (self.before(last), self.before(last - 1), self.at(first))
        )

    def places(self, kind: str) -> list[int]:
        """Where the cues of a kind start."""
        if self._is_ascii and not any(map(self.lower_text.__contains__, self.index.longest_words[kind])):
            return []
        likely = compress(count(), map(self.index.first_words[kind].__contains__, self.all_lowered))
        return [index for index in likely if kind in self.at(index)]

    def holds_anywhere(self, kind: str) -> bool:
        if kind not in self._anywhere:
            self._anywhere[kind] = bool(self.places(kind))
        return self._anywhere[kind]

    def skip(self, index: int, *kinds: str, marks: str = "") -> int:
        """The first piece from here that is in no cue of these kinds, and is none of the marks."""
        while True:
            here = self.at(index)
            size = max((here[kind].size for kind in kinds if kind in here), default=0)
            if not size and (self.word(index) not in marks or index >= self._last):
                return index
            index += size or 1

    def sentence(self, start: int, end: int) -> tuple[int, int]:
        """The sentence, or the field of a form, around `start:end`. It includes its closing mark."""
        return self.sentence_start(start), self.sentence_end(end)

    def sentence_start(self, start: int) -> int:
        if start not in self._starts:
            self._starts[start] = self._find_sentence_start(start)
        return self._starts[start]

    def sentence_end(self, end: int) -> int:
        if end not in self._ends:
            self._ends[end] = self._find_sentence_end(end)
        return self._ends[end]

    def _find_sentence_start(self, start: int) -> int:
        earliest = max(start - _LONGEST_SENTENCE, 1)
        for index in self._marks(range(start, earliest - 1, -1)):
            if 0 < (first := self._start_by(index)) <= start:
                return first
        return earliest

    def _find_sentence_end(self, end: int) -> int:
        latest = min(end + _LONGEST_SENTENCE, self._last)
        for index in self._marks(range(end - 1, latest)):
            if (last := self._start_by(index)) >= end:
                return last
        return latest

    def stops_between(self, start: int, end: int) -> int:
        """How many sentences end in `start:end`. A run of marks and blank lines counts once."""
        starts = {
            first for index in self._marks(range(start, end)) if (first := self._start_by(index)) >= start
        }
        return sum(first - 1 not in starts for first in starts)

    def _marks(self, indices: range) -> Iterator[int]:
        return compress(
            indices, map(_MAY_PART.__contains__, map(str.strip, map(self.spaced.__getitem__, indices)))
        )

    def _start_by(self, index: int) -> int:
        """Where the sentence, field or message starts that a mark gives away. 0 if it gives none."""
        spaced, mark = self.spaced, self.spaced[index].strip()
        if mark in _COLONS:
            labels = range(max(index - _LONGEST_LABEL, 1), index)
            return next((at for at in labels if "\n" in spaced[at] and self.label_end(at) == index), 0)
        if mark in ("[", ">"):
            return index if "\n" in spaced[index] else 0
        return index + 1 if spaced[index] != "." or self._ends_sentence(index) else 0

    def _ends_sentence(self, index: int) -> bool:
        spaced = self.spaced
        before, after = spaced[index - 1].strip(), spaced[index + 1]
        if index in self.inside_spans or (after[:1].isalnum() and after.isascii()):
            return False
        # "Nov." and "p.m." end a sentence only if a small word with a capital follows.
        if before.isalpha() and (len(before) == 1 or len(before) < 5 and before.istitle()):
            following = self.at(index + 1)
            return self.is_capitalised(index + 1) and not _SMALL_WORDS.isdisjoint(following)
        return True

    def is_quoted(self, index: int) -> bool:
        """Whether the nearest quotation mark before a piece, in its paragraph, opens a quotation."""
        for before in range(index - 1, max(index - 2 * _LONGEST_SENTENCE, 0), -1):
            if self.word(before) in ('"', BREAK):
                return self.word(before) != BREAK and not self.spaced[before + 1][:1].isspace()
        return False

    def label_end(self, index: int) -> int:
        """The colon after a label such as "Start time" at this piece, or 0."""
        for colon in range(index + 1, index + _LONGEST_LABEL + 1):
            if not self.word(colon - 1).isalpha() or self.starts_line(colon):
                break
            if self.word(colon) == ":":
                return colon
        return 0

    def line(self, start: int, end: int) -> tuple[int, int]:
        """The line around `start:end`, as far as a sentence is followed."""
        first, last = start, end
        while not self.starts_line(first) and start - first < _LONGEST_SENTENCE:
            first -= 1
        while not self.starts_line(last) and last - end < _LONGEST_SENTENCE:
            last += 1
        return first, last
