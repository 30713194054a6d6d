"""What a rule set does in the user's text: counts and a few quotations, from one pass."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..patterns.tagger import Tagger, resolve
from ..runs.shards import Shard
from ..text.pieces import Pieces

QUOTES_PER_RULE = 4
_CONTEXT_PIECES = 8
_CONTEXT_CHARACTERS = 60
_JOINERS = "\u200c\u200d"
"""Invisible, but a part of the spelling in Persian and Indic scripts."""


class Quote(NamedTuple):
    before: str
    match: str
    after: str

    def __str__(self) -> str:
        return f"{self.before}[{self.match}]{self.after}"


def quote(pieces: Pieces, start: int, end: int) -> Quote:
    """The pieces `start:end` with some words around them, on one line."""
    first, last = pieces.characters(start, end)
    low = max(pieces.ends[max(start - _CONTEXT_PIECES, 0)], first - _CONTEXT_CHARACTERS, 0)
    high = min(pieces.ends[min(end + _CONTEXT_PIECES, len(pieces)) - 1], last + _CONTEXT_CHARACTERS)
    before, match, after = (
        one_line(pieces.text[a:b]) for a, b in ((low, first), (first, last), (last, high))
    )
    return Quote(before.lstrip(), match, after.rstrip())


def printable(line: str) -> str:
    """Without the control characters, which would act on a terminal."""
    return "".join(c if c.isprintable() or c in _JOINERS else " " for c in line)


def one_line(text: str) -> str:
    """Each run of white space becomes one space, at the two ends too."""
    return " ".join(f"|{printable(text)}|".split())[1:-1]


@dataclass
class Usage:
    """Its size follows the number of rules, and not that of the text."""

    counts: Counter[str] = field(default_factory=Counter)
    """By rule id: the spans that a `tag` rule gave, or the matches of any other."""
    quotes: dict[str, dict[str, Quote]] = field(default_factory=dict)
    """By rule id, then by the forms of the match, so that a rule's quotations differ."""
    seen: set[int] = field(default_factory=set)
    """The numbers of the seeds that occur."""

    def add(self, other: "Usage") -> None:
        self.counts.update(other.counts)
        self.seen |= other.seen
        for rule, quotes in other.quotes.items():
            kept = self.quotes.setdefault(rule, {})
            for forms, quoted in quotes.items():
                if len(kept) < QUOTES_PER_RULE:
                    kept.setdefault(forms, quoted)


def usage_in_shard(shard: Shard, tagger: Tagger, seeds: Tagger) -> Usage:
    return usage_in(shard.texts(), tagger, seeds)


def usage_in(texts: Iterable[Pieces], tagger: Tagger, seeds: Tagger) -> Usage:
    usage = Usage()
    for pieces in texts:
        for _, _, numbers in seeds.matcher(pieces):
            usage.seen.update(numbers)
        matches = tagger.match(pieces)
        others = matches.maybes + matches.vetoes + matches.edits + matches.disabled
        places = [(found.rule, found.start, found.end) for found in resolve(matches)]
        for rule, start, end in places + [(match.rule.id, match.start, match.end) for match in others]:
            usage.counts[rule] += 1
            quotes = usage.quotes.setdefault(rule, {})
            if len(quotes) < QUOTES_PER_RULE and (forms := " ".join(pieces.forms(start, end))) not in quotes:
                quotes[forms] = quote(pieces, start, end)
    return usage
