"""Proposals to stop tagging: a rule, a class member, a kind of span, or a kind in one context."""

from collections import Counter
from collections.abc import Iterator

from ..patterns.elements import Form
from ..patterns.rules import VETO, RuleSet
from .proposals import Proposals
from .survey import BREAK, Part, Place, Survey

_MAX_PARTS = 5


def propose_removals(
    survey: Survey, proposals: Proposals, rule_set: RuleSet, learned_classes: set[str]
) -> None:
    """A span is the more doubtful, the lower its score and the more unusual its neighbours."""
    learned = {rule.id: rule for rule in rule_set.rules}
    own = {rule.id for rule in rule_set.corrections.rules}
    classes = rule_set.corrected_classes()
    members = {
        (f"<{name}>", str(member[0]))
        for name in learned_classes
        for member in classes[name]
        if len(member) == 1 and isinstance(member[0], Form)
    }
    shapes = {place: list(_shapes(survey, place)) for place in survey.spans}
    contexts = {place: list(_contexts(survey, place)) for place in survey.spans}
    shape_counts = Counter(shape for found in shapes.values() for shape in found)
    context_counts = Counter(context for found in contexts.values() for context in found)
    together = Counter((s, c) for place in survey.spans for s in shapes[place] for c in contexts[place])

    for place, span in survey.spans.items():
        if not survey.decided[place.text].isdisjoint(range(place.start, place.end)):
            continue
        chance = 0.03 + 0.4 * (1 - span.score) + 0.4 * max(0.6 - survey.fit(place), 0)
        for shape in shapes[place] if span.rule not in own else ():
            proposals.add("phrase", shape, proposals.rule(VETO, shape), place, chance, removes=True)
        for shape in shapes[place]:
            for context in contexts[place]:
                # A context that keeps to one kind of span, as "of age" does, may give it another meaning.
                special = together[shape, context] / (context_counts[context] + 1)
                special = max(special - shape_counts[shape] / len(survey.spans), 0.3 * special)
                if 1 < together[shape, context] < shape_counts[shape]:
                    line = proposals.rule(VETO, f"{context[0]} [{shape}] {context[1]}".strip())
                    proposals.add(
                        "context", str(context), line, place, special * (0.1 + chance), removes=True
                    )
        if span.rule in learned:
            line = f"off {learned[span.rule]}"
            proposals.add("rule", span.rule, line, place, 0.7 * chance, removes=True)
        for part in survey.parts[place]:
            word = _word_of(survey, place, part)
            if (part.symbol, word) in members:
                line = f"off {part.symbol} = {word}"
                proposals.add("member", part.symbol, line, place, chance, removes=True)


def _word_of(survey: Survey, place: Place, part: Part) -> str | None:
    word = survey.words[place.text][part.start]
    return word if part.end - part.start == 1 and not word.startswith("<") else None


def _shapes(survey: Survey, place: Place) -> Iterator[str]:
    """The span by its classes, and with each class of one word in turn narrowed to that word."""
    parts = survey.parts[place]
    if len(parts) <= _MAX_PARTS:
        symbols = [part.symbol for part in parts]
        yield " ".join(symbols)
        for number, part in enumerate(parts):
            word = _word_of(survey, place, part)
            if word and word != part.symbol:
                yield " ".join([*symbols[:number], word, *symbols[number + 1 :]])


def _contexts(survey: Survey, place: Place) -> Iterator[tuple[str, str]]:
    words = survey.words[place.text]
    for size in (1, 2):
        left, right = words[max(place.start - size, 0) : place.start], words[place.end : place.end + size]
        if BREAK not in left:
            yield " ".join(left), ""
        if BREAK not in right:
            yield "", " ".join(right)
