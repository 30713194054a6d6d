"""The line that reverses one verdict, and leaves common right spans alone."""

from collections.abc import Iterable, Iterator, Sequence

from ..errors import TempbootError
from ..patterns.elements import Class, Exact, Form, Pattern, Phrase
from ..patterns.rules import TAG, VETO, Rule
from ..patterns.tagger import Matches
from ..report.matches import printable
from ..text.pieces import Pieces, is_unspaced
from ..text.spans import PieceSpan
from .common_spans import CommonSpans
from .trial_model import TrialModel

_MOST_PIECES = 20
_MOST_CONTEXT = 4


class Fixes:
    """All offsets are in pieces."""

    def __init__(
        self, model: TrialModel, pieces: Pieces, spans: Sequence[PieceSpan], matches: Matches
    ) -> None:
        self._model, self._pieces, self._spans, self._matches = model, pieces, spans, matches
        self._common = CommonSpans(model)

    def to_stop(self, span: PieceSpan) -> str | None:
        start, end = span[:2]
        # Words that have a value are right in most places, so only their context can single them out.
        is_idle = self._model.normalizer and not self._model.meaning(self._pieces, span)
        is_plain = is_idle and all(map(str.isalpha, self._pieces.forms(start, end)))
        patterns = [self._pattern(start, end, 0, 0)] if is_plain else []
        return self._first_safe([*patterns, *self.narrow(start, end)], VETO, span.label, start, end)

    def to_tag(self, start: int, end: int, label: str) -> str | None:
        rivals = [span for span in self._spans if span.start < end and start < span.end]
        # The user's `tag` outranks every other match, so it would also win where the rival is right.
        cuts = any(span.start < start or end < span.end or self._is_weighed(start, end) for span in rivals)
        patterns = [] if cuts else [self._pattern(start, end, *self._needed_context(start, end))]
        return self._first_safe([*patterns, *self.narrow(start, end)], TAG, label, start, end)

    def _is_weighed(self, start: int, end: int) -> bool:
        matches = self._matches
        return any(m[:2] == (start, end) for m in matches.tags + matches.maybes + matches.disabled)

    def _needed_context(self, start: int, end: int) -> tuple[int, int]:
        """Without it a line would undo a veto where that is right, or tag every number or every "may"."""
        matches, forms = self._matches, self._pieces.forms(start, end)
        vetoes = [m for m in matches.vetoes if m.start < end and start < m.end]
        before = any(m.start < start or m.rule.pattern.prefix for m in vetoes)
        after = any(m.end > end or m.rule.pattern.postfix for m in vetoes)
        if (
            not (before or after)
            and len(forms) == 1
            and (self._is_weighed(start, end) or not forms[0].isalpha())
        ):
            before = bool(self._pieces[start - 1].text)
            after = not before
        return int(before), int(after)

    def narrow(self, start: int, end: int) -> Iterator[Pattern]:
        """Ever more context: up to a word that singles the place out, and then all that is near."""
        left = self._outwards(range(start - 1, -1, -1))
        right = self._outwards(range(end, len(self._pieces)))
        before, after = self._reach(left), self._reach(right)
        if after == 1:
            # The word after a number, as in "2000 ml", says the same of any other number.
            yield self._pattern(start, end, 0, 1)
        reaches = [(before, 0)] * bool(before) + [(0, after)] * bool(after)
        for sizes in [*sorted(reaches, key=sum), (len(left), len(right))]:
            yield self._pattern(start, end, *sizes, exact=True)

    def _outwards(self, positions: range) -> list[int]:
        """The nearest of these pieces, up to and with a break."""
        near = positions[:_MOST_CONTEXT]
        breaks = (count for count, at in enumerate(near, 1) if not self._pieces[at].text)
        return list(near[: next(breaks, None)])

    def _reach(self, positions: list[int]) -> int:
        """How many of the pieces it takes to hold a distinctive word, or 0 if they have none."""
        for count, at in enumerate(positions, 1):
            piece = self._pieces[at]
            if not piece.text or piece.text in ".!?。":
                break
            if self._common.is_distinctive(piece.form) and not any(
                s.start <= at < s.end for s in self._spans
            ):
                # One character of an unspaced script is seldom a whole word.
                return min(max(count, 1 + is_unspaced(piece.form)), len(positions))
        return 0

    def _pattern(self, start: int, end: int, before: int, after: int, exact: bool = False) -> Pattern:
        def phrase(first: int, last: int) -> Phrase:
            return tuple(
                Class("break") if not p.text else Exact(p.lower) if exact and "0" in p.form else Form(p.form)
                for p in map(self._pieces.__getitem__, range(first, last))
            )

        return Pattern(phrase(start, end), phrase(start - before, start), phrase(end, end + after))

    def _first_safe(
        self, patterns: Iterable[Pattern], action: str, label: str, start: int, end: int
    ) -> str | None:
        if end - start > _MOST_PIECES:
            return None
        for pattern in dict.fromkeys(patterns):
            rule = Rule(pattern, action, label)
            line = str(rule)
            if printable(line) != line or rule.id in self._model.tagger.rule_set.corrections.disabled:
                continue
            try:
                corrected = self._model.corrected(line)
            except TempbootError:
                continue
            is_tagged = any(span[:2] == (start, end) for span in corrected(self._pieces))
            if is_tagged == (action == TAG) and not self._common.broken_by(line, corrected):
                return line
        return None
