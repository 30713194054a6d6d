"""A text with the matches of a rule set."""

from typing import NamedTuple

from ..patterns.tagger import Matches, Tagger
from ..text.pieces import Pieces
from ..text.spans import PieceSpan

SOFT = "soft"
"""Stands for the rule's id in a span that no rule gave."""


class MatchedText(NamedTuple):
    """A text with what a rule set says about it."""

    pieces: Pieces
    tagger: Tagger
    matches: Matches

    def with_rule_ids(self, spans: list[PieceSpan]) -> list[PieceSpan]:
        """The spans, each with the id of a rule that matches just there if there is one."""
        matches = reversed(self.matches.tags + self.matches.maybes)
        ids = {(match.start, match.end, match.rule.label): match.rule.id for match in matches}
        return [span._replace(rule=ids.get(span[:3], SOFT)) for span in spans]


def read(pieces: Pieces, tagger: Tagger) -> MatchedText:
    return MatchedText(pieces, tagger, tagger.match(pieces))
