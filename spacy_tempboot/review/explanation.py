"""Why each span of a text was given, why a near miss was not, and the line that would change it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..patterns.rules import ALSO, DEFAULT_LABEL, MAYBE, TAG, TRIM, VETO, Rule
from ..patterns.tagger import Match, Vetoes
from ..soft.scorer import Explanation
from ..text.pieces import Pieces
from ..text.shapes import BUILT_IN_CLASSES, NUMBER_CLASSES
from ..text.spans import Extent, PieceSpan
from .fixes import Fixes
from .trial_model import TrialModel

FEATURES_SHOWN = 5


class Verdict(NamedTuple):
    start: int
    end: int
    label: str
    tagged: bool
    meaning: str
    """The English that the span is read as, unless that is its own words."""
    reasons: list[str]
    fix: str | None
    """A line for corrections.txt that reverses the verdict. It has been tried on this text."""


class Explainer:
    """All offsets are in pieces."""

    def __init__(self, model: TrialModel, pieces: Pieces) -> None:
        self.model, self.pieces = model, pieces
        self.spans = model(pieces)
        self._matches = model.tagger.match(pieces)
        self._fixes = Fixes(model, pieces, self.spans, self._matches)
        self._rules = model.rules
        self._own = model.tagger.rule_set.corrections.rules

    def verdict(self, start: int, end: int) -> Verdict:
        span = next((span for span in self.spans if span[:2] == (start, end)), None)
        label = span.label if span else self._likely_label(start, end)
        if not span:
            reasons = list(self._why_not(start, end))
            return Verdict(start, end, label, False, "", reasons, self._fixes.to_tag(start, end, label))
        meaning = self.model.english(self.pieces.surface(start, end), span.rule)
        reasons = [*self._why(span), *self._idle_vetoes(span)]
        return Verdict(start, end, label, True, meaning, reasons, self._fixes.to_stop(span))

    def near_misses(self) -> list[Extent]:
        """The longest refused matches and candidates that are not just a part of a span."""
        matches = self._matches
        proposed = [*matches.tags, *matches.maybes, *matches.disabled]
        extents = {match[:2] for match in proposed if match.rule.action in (TAG, ALSO, MAYBE)}
        # A soft model may weigh nearly every phrase, so only those that came close are of interest.
        soft = self.model.soft
        candidates = soft.candidates(self.pieces, self.model.tagger)
        extents.update(found[:2] for found in candidates if found.score >= soft.threshold(found.label) / 3)
        spans = [(span.start, span.end) for span in self.spans]
        kept: list[Extent] = []
        for start, end in sorted(extents, key=lambda extent: (extent[0] - extent[1], extent)):
            if not any(other[0] <= start and end <= other[1] for other in spans + kept):
                kept.append((start, end))
        return sorted(kept)

    def classes(self, start: int, end: int) -> str:
        """Each piece with the classes that it is in."""
        lexicon = self.model.tagger.matcher.lexicon
        telling = self.model.tagger.rule_set.classes_in_use() - (BUILT_IN_CLASSES - NUMBER_CLASSES)
        return ", ".join(
            " ".join([piece.text, *(f"<{name}>" for name in lexicon.classes(piece) if name in telling)])
            for piece in map(self.pieces.__getitem__, range(start, end))
            if piece.text
        )

    def _why(self, span: PieceSpan) -> Iterator[str]:
        matches = self._matches
        own = [m for m in matches.tags + matches.maybes if m.rule.id == span.rule and _overlap(m, span)]
        # Extend and trim rules may have moved the edges of what the rule matched.
        origin = min(own, key=lambda m: abs(m.start - span.start) + abs(m.end - span.end), default=span)
        if span.rule in self._rules:
            yield f"given by {self._describe(self._rules[span.rule])}"
        for edit in matches.edits if origin[:2] != span[:2] else ():
            inside, outside = (origin, span) if edit.rule.action == TRIM else (span, origin)
            if inside.start <= edit.start and edit.end <= inside.end and not _overlap(edit, outside):
                verb = "dropped" if edit.rule.action == TRIM else "taken in"
                yield f"{self._quoted(edit)} {verb} by {self._describe(edit.rule)}"
        rule = self._rules.get(span.rule)
        judged = any(span.rule in scorer.judged for scorer in self.model.soft.scorers)
        if not rule or rule.action == MAYBE or (judged and rule not in self._own):
            for explanation in self._soft(origin.start, origin.end, span.label)[:1]:
                yield self._soft_reason(explanation)
                if explanation.score < explanation.threshold and rule and rule.action == TAG:
                    yield "it passes together with the candidates that overlap it"

    def _idle_vetoes(self, span: PieceSpan) -> Iterator[str]:
        """The vetoes that match a part of a span, and why it stands all the same."""
        off = [match for match in self._matches.disabled if match.rule.action == VETO]
        for veto in self._matches.vetoes + off:
            if not _overlap(veto, span):
                continue
            if veto in off:
                why = "it is switched off"
            elif veto.rule.label != span.label:
                why = f"it is for the label {veto.rule.label}"
            elif span.start <= veto.start and veto.end <= span.end and veto[:2] != span[:2]:
                why = "the span holds all of that and more"
            elif any(m.rule.id == span.rule and m.rank > veto.rank for m in self._matches.tags):
                why = "your later `tag` rule outranks it" if veto.rank else "your `tag` rule outranks it"
            else:
                why = "the span got these edges after the vetoes were applied"
            yield f"not vetoed by {self._describe(veto.rule)}\n  it matches {self._quoted(veto)}, but {why}"

    def _why_not(self, start: int, end: int) -> Iterator[str]:
        matches = self._matches
        here = [m for m in matches.tags + matches.maybes if m[:2] == (start, end)][:1]
        off = [m for m in matches.disabled if m[:2] == (start, end) and m.rule.action in (TAG, ALSO, MAYBE)]
        soft = self._soft(start, end)[:1]
        rivals = [span for span in self.spans if span.start < end and start < span.end]
        yield from (f"matched by {self._describe(match.rule)}" for match in here)
        yield from (f"switched off: {self._describe(match.rule)}" for match in off)
        if not (here or off or soft):
            yield "no rule matches just this"
            yield f"classes: {self.classes(start, end)}"
        label, rank = self._likely_label(start, end), here[0].rank if here else 0
        if veto := Vetoes(matches.vetoes).against(start, end, label, rank):
            yield f"vetoed by {self._describe(veto.rule)}"
        elif soft:
            yield self._soft_reason(soft[0])
        elif here and here[0].rule.action == MAYBE:
            yield "a `maybe` rule only proposes a span to a soft model, and none judges this one"
        for rival in rivals:
            if here and rival.rule == here[0].rule.id and self._edited(rival):
                yield f"an extend or trim rule made it {self._quoted(rival)}"
            elif here or soft:
                longer = "longer " * (rival.end - rival.start > end - start)
                yield f"lost to the {longer}span {self._quoted(rival)}"
            else:
                yield f"overlaps the span {self._quoted(rival)}"

    def _edited(self, span: PieceSpan) -> bool:
        return all(match[:2] != span[:2] for match in self._matches.tags + self._matches.maybes)

    def _soft(self, start: int, end: int, label: str | None = None) -> list[Explanation]:
        explanations = self.model.soft.explain(self.pieces, start, end, self.model.tagger)
        return [explanation for explanation in explanations if label in (None, explanation.label)]

    def _likely_label(self, start: int, end: int) -> str:
        matches = self._matches
        labels = [
            m.rule.label for m in matches.tags + matches.maybes + matches.disabled if m[:2] == (start, end)
        ]
        labels += [explanation.label for explanation in self._soft(start, end)]
        known = [*self.model.soft.labels, *(rule.label for rule in self._rules.values())]
        return (labels or known or [DEFAULT_LABEL])[0]

    def _describe(self, rule: Rule) -> str:
        owner = "your rule" if rule in self._own else "rule"
        seed = f' (from the seed "{rule.stats["seed"]}")' if "seed" in rule.stats else ""
        return f"{owner} {rule.id}{seed}: {rule}"

    def _quoted(self, place: PieceSpan | Match) -> str:
        return '"' + " ".join(self.pieces.surface(place.start, place.end).split()) + '"'

    @staticmethod
    def _soft_reason(explanation: Explanation) -> str:
        side = "under" if explanation.score < explanation.threshold else "over"
        features = "".join(
            f"\n  {weight:+.2f}  {name}" for name, weight in explanation.features[:FEATURES_SHOWN]
        )
        return (
            f"soft score {explanation.score:.2f}, {side} the threshold {explanation.threshold:.2f}{features}"
        )


def _overlap(one: PieceSpan | Match, other: PieceSpan | Match) -> bool:
    return one.start < other.end and other.start < one.end
