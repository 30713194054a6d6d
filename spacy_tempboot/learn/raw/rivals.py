"""Counter-training (Yangarber 2003): rival readings of a number compete for the words beside it.

Each reading has its own numbers. People are 37 years old, while things last 3 years or 20. So a word that
stands by many numbers of one reading, and few of its rival's, is a cue for that reading. The uses of an
accepted cue then leave the contest, so that the words which only stood near it gain nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...lang.locale import ENGLISH
from ...lang.spacy_languages import stop_words
from ...patterns.rule_file import parse_rule_file
from ...patterns.rules import DEFAULT_LABEL, merge_classes
from ...registry import part
from ...runs.shards import Shard
from ...text.pieces import PIECES, is_unspaced
from ..loop import Progress, State
from ..seed_check import SeedCheck
from ..seeds.sightings import SYMBOLS
from .known_words import KnownWords
from .sample import Sample

_LINKS = frozenset("-.'")
_SHORT = 3
_MIN_NUMBERS = 3
_MIN_MEAN_ODDS, _MIN_LOYALTY = 0.4, 0.3


def _numbers(first: int, last: int, step: int = 1) -> str:
    return " | ".join(f'"{number}"' for number in range(first, last + 1, step))


_CLASSES = f"""
<whole-decade> = {_numbers(1100, 2090, 10)}
<century-digits> = {_numbers(11, 21)}
<century-number> = <roman>&!<lower>
<century-number> = <century-digits> => <century-digits>th
<likely-age> = 00&!"10"&!"11"&!"12"
"""


class Use(NamedTuple):
    number: int
    before: tuple[str, ...]
    """The symbols from the number outwards."""
    after: tuple[str, ...]
    has_ending: bool


class Cue(NamedTuple):
    words: tuple[str, ...]
    """From the number outwards."""
    follows: bool

    def around(self, number: str) -> str:
        return " ".join((number, *self.words) if self.follows else (*reversed(self.words), number))


Vote = tuple[float, list[Cue]]
"""The log-odds that a use gives to a reading against its rival, and the cues that it speaks for."""


def _near(use: Use) -> list[Cue]:
    """The word on each side, which may stand beyond a mark or an ending: "19-го століття"."""
    cues = []
    for words, follows in ((use.before, False), (use.after, True)):
        for size, word in enumerate(words, 1):
            if word[0].isalpha():
                cues.append(Cue(words[:size], follows))
            if word not in _LINKS and not (word[0].isalpha() and len(word) <= _SHORT):
                break
    return cues


class _Readings:
    """Each method gives a use's vote on one reading, or None if that reading is not open to it."""

    def __init__(self, known: KnownWords, stops: frozenset[str]) -> None:
        self._stops, self._units = stops, known.units
        self.years = known.words_of("year-word", "year-words")
        self._centuries = known.words_of("century-word", "century-words")
        self._others = known.time_words.keys() - self._centuries.keys()

    def age(self, use: Use) -> Vote | None:
        place = next((at for at, word in enumerate(use.after[:2]) if word in self._units), None)
        if place is None or use.number > 110:
            return None
        cues = [cue for cue in _near(use) if not cue.follows]
        cues += [Cue(use.after[place + 1 : place + 2], True)] * use.after[place + 1][0].isalpha()
        if use.after[place] not in self.years:
            return -3.0, cues
        return (-1.5 if use.number <= 10 else -0.3 if use.number % 5 == 0 else 1.5), cues

    def amount(self, use: Use) -> Vote | None:
        word = use.after[0]
        if use.number < 100 or not word[0].isalpha() or word in self._units or word in self._stops:
            return None
        return (-3.0 if 1000 < use.number < 2100 and use.number % 100 else 1.0), [Cue((word,), True)]

    def decade(self, use: Use) -> Vote | None:
        if not 1100 <= use.number < 2100:
            return None
        is_telling = use.number % 100 or use.after[0] in _LINKS
        return (-4.0 if use.number % 10 else 1.8 if is_telling else 0.0), _near(use)

    def century(self, use: Use) -> Vote | None:
        # An ending by itself only makes an ordinal.
        ending = Cue(use.after[:1], True) if use.has_ending and use.after[0] not in self._centuries else None
        cues = [cue for cue in _near(use) if cue != ending and cue.words[-1] not in self._others]
        return (-4.0 if use.number > 21 else 1.5 if use.number >= 12 else -0.4), cues


@dataclass
class Rivals(Progress):
    lines: list[str] = field(default_factory=list)


@part("CounterTrain.v1")
@dataclass
class CounterTrain:
    """Learns the words that make a number an age or an amount, a decade or a century."""

    min_odds: float = 6.0
    """The log-odds that a cue's numbers must give to its reading."""

    def __call__(self, state: State) -> None:
        task, rules = state.task, state.rules
        # It fills the classes of the shared grammar. The English one has these readings written out.
        is_open = task.locale.code != ENGLISH and {"year-words", "roman", "decade"} <= rules.classes.keys()
        if not task.corpus.shards or task.label != DEFAULT_LABEL or not is_open:
            return
        sample, known = state.derived(Sample), KnownWords(rules, task.seeds)
        romans = {word: int(english[:-2]) for word, english in known.words_of("roman").items()}
        passes = sample.corpus.map(_uses_in_shard, romans, description="Comparing numbers")
        uses = [use for found in passes for use in found]
        readings = _Readings(known, frozenset(stop_words(task.locale.code)))

        def winners(vote: Callable[[Use], Vote | None], min_loyalty: float = 0.0) -> Iterator[Cue]:
            votes = [(use.number, *cast) for use in uses if (cast := vote(use))]
            return self._winners(votes, sample.vocabulary.counts, min_loyalty)

        years = "<number> <word>? (<year-word> | <year-words>)"
        lines = [f"veto {cue.around(f'[{years}]')}" for cue in winners(readings.age)]
        lines += (f"<measure> = {cue.words[0]}" for cue in winners(readings.amount))
        for cue in winners(readings.decade, _MIN_LOYALTY):
            lines.append(f"<decade> = {cue.around('<whole-decade>')} => the <whole-decade>s")
        for cue in winners(readings.century, _MIN_LOYALTY):
            lines.append(f"<century> = {cue.around('<century-number>')} => the <century-number> century")
        state.figures["cues of rival readings"] = len(lines)
        if new := sorted(readings.years.keys() - KnownWords(state.start).units):
            # Many languages say "years old" with a form of "year", and a corpus may be too small to show it.
            lines += (f"<new-year-word> = {' | '.join(new)}", "veto [<likely-age> <new-year-word>]")
        lines += _CLASSES.splitlines() if lines else ()
        stated = parse_rule_file("\n".join(lines), "")
        rules = replace(rules, classes=merge_classes(rules.classes, stated.added_members))
        harmful = SeedCheck(task.seeds, task.label).contradicting(rules.with_rules(stated.rules))
        vetoes = [rule for rule in stated.rules if rule not in harmful]
        state.rules = rules.with_rules([*vetoes, *rules.rules])
        state.progress(Rivals).lines = lines

    def _winners(
        self, votes: list[tuple[int, float, list[Cue]]], counts: dict[str, int], min_loyalty: float
    ) -> Iterator[Cue]:
        """Loyalty is the share of a word's uses that are as this cue."""
        places: dict[Cue, list[int]] = defaultdict(list)
        odds: dict[Cue, float] = defaultdict(float)
        for place, (_, weight, cues) in enumerate(votes):
            for cue in cues:
                places[cue].append(place)
                odds[cue] += weight
        taken: set[int] = set()
        for cue in sorted(odds, key=lambda cue: (-odds[cue], not cue.follows, len(cue.words), cue)):
            own = [votes[place] for place in places[cue] if place not in taken]
            # One character of an unspaced script is a part of many words.
            everywhere = 0 if is_unspaced(cue.words[-1]) and cue.words[1:] else counts.get(cue.words[-1], 0)
            if (
                sum(weight for _, weight, _ in own) >= max(self.min_odds, _MIN_MEAN_ODDS * len(own))
                and len({number for number, weight, _ in own if weight > 0}) >= _MIN_NUMBERS
                and all(word in counts for word in cue.words)
                and len(own) >= min_loyalty * everywhere
            ):
                taken.update(places[cue])
                yield cue


def _uses_in_shard(shard: Shard, romans: dict[str, int]) -> list[Use]:
    uses = []
    for pieces in shard.texts():
        spaced = ["", "", *pieces.spaced, "", ""]
        symbols = list(map(SYMBOLS.__getitem__, spaced))
        for at, symbol in enumerate(symbols):
            if symbol in ("<numeral>", "<year>") or symbol in romans:
                piece = PIECES[spaced[at]]
                is_whole = piece.lower.isdecimal() and len(piece.lower) < 9
                if number := int(piece.lower) if is_whole else "upper" in piece.shapes and romans.get(symbol):
                    before, after = symbols[at - 1 : at - 3 : -1], symbols[at + 1 : at + 4]
                    uses.append(Use(number, tuple(before), tuple(after), spaced[at + 1][:1].isalpha()))
    return uses
