"""How far a seed without a meaning is generalised."""

from collections import Counter
from collections.abc import Collection, Sequence

from ...patterns.elements import Class, Classes, Element, Filter, Form, Pattern, Phrase, exact, literal
from ...patterns.keys import Lexicon
from ...patterns.syntax import parse_members
from ...text.pieces import PIECES, split_phrase
from ...timex.meanings import Point
from ..meanings.english import sense_of
from .paths import NUMERAL, Generaliser, listed_classes, plain_path

_AMBIGUOUS = Class("also-a-word")
_NUMBERS = {NUMERAL, *map(Class, ("count", "number", "ordinal", "fraction"))}
_FUNCTION_WORDS = {"<article>", "<preposition>", "<of>"}
_DEPENDENT = {"<unit>", "<units>", "<last-next>"}
"""Such a word is mostly a part of a longer phrase, unless it ends a clause."""
_CLAUSE_END = parse_members(r"(. | , | ; | \? | \! | <break>)")[0]
_SMALL_NUMBER = 12
_OUTWEIGHED = 3
"""A seed is an exception if this many times as many seeds of its kind lack its preposition or article."""


class Widths:
    def __init__(
        self, seeds: Sequence[str], classes: Classes, is_time: bool, stop_words: Collection[str] = ()
    ) -> None:
        """A seed that is one of the `stop_words` has too many other uses to be tagged everywhere."""
        self._stop_words = stop_words
        always = listed_classes(classes, "general")
        self._is_time, self._named = is_time, classes.keys()
        self._careful = Generaliser(always, classes)
        bold = Generaliser(always + listed_classes(classes, "general-if-repeated"), classes)
        self._lexicon = Lexicon(classes)
        self._bold = {seed: bold(seed) for seed in seeds}
        self._support = Counter({plain_path(seed): path for seed, path in self._bold.items()}.values())

    def widest(self, seed: str) -> Phrase:
        return self._bold[seed]

    def safe(self, seed: str, has_judge: bool) -> Pattern:
        """As general as the written classes and the other seeds allow, with no corpus to check on.

        Where a soft model judges a lone unit, the rule for one leaves most of its uses to that model.
        """
        path, (first, *rest) = self._bold[seed], split_phrase(seed)
        if self.lacks_time_word(path):
            return self.narrowest(seed)
        if str(_AMBIGUOUS) in self._lexicon.keys(first) and not rest:
            cased = Filter((Form(first.form),), (Class("lower"),))
            return (
                Pattern(literal(seed), postfix=_CLAUSE_END) if "lower" in first.shapes else Pattern((cased,))
            )
        is_dependent = has_judge and not _DEPENDENT.isdisjoint(self._lexicon.keys(first))
        if not rest and (is_dependent or first.form in self._stop_words) and self._is_time:
            return Pattern(literal(seed), postfix=_CLAUSE_END)
        if self._has_stray_edge(path):
            return Pattern(exact(seed), postfix=() if self._is_glue(path[0]) else _CLAUSE_END)
        if rest or not first.text.isalpha():
            return Pattern(path if self._support[path] > 1 else self._careful(seed))
        if self._support[path] > 1 and isinstance(path[0], Class):
            return Pattern((Filter((path[0],), (_AMBIGUOUS,)),) if _AMBIGUOUS.name in self._named else path)
        return Pattern(literal(seed))

    def narrowest(self, seed: str) -> Pattern:
        """The very phrase. A number as common as "5" or "first" counts things, unless it ends a clause."""
        words = [
            piece for piece in split_phrase(seed) if _FUNCTION_WORDS.isdisjoint(self._lexicon.keys(piece))
        ]
        # The ending of "7th" is no word of its own.
        words = words[:1] + [
            piece for piece in words[1:] if "glued" not in piece.shapes or not piece.text.isalpha()
        ]
        if len(words) != 1 or not self.lacks_time_word(self._bold[seed]):
            return Pattern(exact(seed))
        point = (sense_of(words[0].lower) or (None,))[0]
        value = (point.number or point.day or 0) if isinstance(point, Point) else 0
        is_common = "digits" in words[0].shapes or value <= _SMALL_NUMBER
        return Pattern(exact(seed), postfix=_CLAUSE_END if is_common else ())

    def lacks_time_word(self, path: Phrase) -> bool:
        return self._is_time and all(self._is_number(element) or self._is_glue(element) for element in path)

    def _is_number(self, element: Element) -> bool:
        return element in _NUMBERS or (isinstance(element, Form) and element.form[0].isdecimal())

    def _is_glue(self, element: Element) -> bool:
        """Whether it is a mark, an article or a preposition."""
        if not isinstance(element, Form):
            return False
        keys = self._lexicon.keys(PIECES[element.form])
        return "<mark>" in keys or not _FUNCTION_WORDS.isdisjoint(keys)

    def _has_stray_edge(self, path: Phrase) -> bool:
        """Whether a known kind of phrase has what may be a slip at its edge: "Feb. 4.", "Friday's"."""
        if len(path) < 2:
            return False
        if self._is_glue(path[0]) and _OUTWEIGHED * self._support[path] < self._support[path[1:]]:
            return True
        ending = path[1:]
        is_clitic = len(ending) == 2 and ending[0] == Form("'")
        is_mark = len(ending) == 1 and self._is_glue(ending[0])
        is_phrase = isinstance(path[0], Class) and path[0].name in self._named
        return is_phrase and (is_clitic or is_mark) and self._support[path] <= max(self._support[path[:1]], 1)
