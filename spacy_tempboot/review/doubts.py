"""Proposals to stop tagging: a rule, a class member, a kind of span, or a kind in one context."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from ..patterns.elements import Form
from ..patterns.rules import VETO, RuleSet
from ..soft.table import SOFT
from ..text.pieces import split_phrase
from .proposals import Proposals
from .survey import BREAK, Part, Place, Survey

_MAX_PARTS = 5


def propose_removals(
    survey: Survey, proposals: Proposals, rule_set: RuleSet, learned_classes: set[str]
) -> None:
    """Lines that remove a kind of span everywhere. None may remove a seed, which the user has vouched for."""
    learned = {rule.id: rule for rule in rule_set.rules}
    seeds = {
        tuple(p.form for p in split_phrase(str(r.stats["seed"]))) for r in rule_set.rules if "seed" in r.stats
    }
    seed_words = {word for seed in seeds for word in seed}
    classes = rule_set.corrected_classes()
    guessed_members = {
        (f"<{name}>", str(member[0]))
        for name in learned_classes
        for member in classes[name]
        if len(member) == 1 and isinstance(member[0], Form) and member[0].form not in seed_words
    }
    against_seeds = set()
    for place, chance in _chances(survey).items():
        lines = []
        if rule := learned.get(survey.spans[place].rule):
            lines.append(("rule", rule.id, f"off {rule}", 0.7 * chance))
        if rule or survey.spans[place].rule == SOFT:
            lines += [
                ("phrase", shape, proposals.rule(VETO, shape), chance) for shape in _shapes(survey, place)
            ]
        for part in survey.parts[place]:
            if (part.symbol, word := _word_of(survey, place, part)) in guessed_members:
                lines.append(("member", part.symbol, f"off {part.symbol} = {word}", 0.1 + chance))
        for kind, topic, line, gain in lines:
            proposals.add(kind, topic, line, place, gain, removes=True)
            if tuple(survey.texts[place.text].forms(place.start, place.end)) in seeds:
                against_seeds.add(line)
    for line in against_seeds:
        del proposals[line]


def propose_contexts(survey: Survey, proposals: Proposals) -> None:
    """A context that keeps to one kind of span, as "of age" does, may give it another meaning."""
    chances = _chances(survey)
    shapes = {place: list(_shapes(survey, place)) for place in chances}
    contexts = {place: list(_contexts(survey, place)) for place in chances}
    shape_counts = Counter(shape for found in shapes.values() for shape in found)
    context_counts = Counter(context for found in contexts.values() for context in found)
    together = Counter(pair for place in chances for pair in product(shapes[place], contexts[place]))
    for place, chance in chances.items():
        for shape, context in product(shapes[place], contexts[place]):
            if 1 < together[shape, context] < shape_counts[shape]:
                share = together[shape, context] / (context_counts[context] + 1)
                special = max(share - shape_counts[shape] / len(chances), 0.3 * share)
                line = proposals.rule(VETO, f"{context[0]} [{shape}] {context[1]}".strip())
                proposals.add("context", str(context), line, place, special * (0.1 + chance), removes=True)


def _chances(survey: Survey) -> dict[Place, float]:
    """That each span is wrong: from its score, its neighbours and how often its last word is vetoed."""
    vetoed = Counter(
        survey.words[text][at]
        for text, found in enumerate(survey.matches)
        for at in {veto.end - 1 for veto in found.vetoes}
    )
    tagged = Counter(survey.words[text][end - 1] for text, _, end in survey.spans)
    chances = {}
    for place, span in survey.spans.items():
        if survey.decided[place.text].isdisjoint(range(place.start, place.end)):
            last = survey.words[place.text][place.end - 1]
            suspect = vetoed[last] / (vetoed[last] + tagged[last])
            chances[place] = 0.03 + 0.4 * (1 - span.score + max(0.6 - survey.fit(place), 0) + suspect)
    return chances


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
