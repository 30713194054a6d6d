"""Proposals to stop tagging: a rule, a class member, a kind of span, or a kind in one context."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from ..patterns.elements import Form, meaning_of
from ..patterns.rules import VETO, RuleSet
from ..soft.matched import SOFT
from ..text.pieces import split_phrase
from .proposals import Proposals
from .survey import BREAK, Part, Survey
from .tagged_texts import Passage

_MAX_PARTS = 5
_MIN_CHANCE_IF_TRUSTED = 0.25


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
        if name.startswith("like-") or not meaning_of(member)
        if member not in rule_set.corrections.added_members.get(name, ())
    }
    against_seeds = set()
    for passage, chance in _chances(survey).items():
        lines = []
        rule = learned.get(survey.spans[passage].rule)
        if passage in survey.trusted:
            # Its rule and its classes are right elsewhere, so only its very words may go.
            words = survey.words[passage.text][passage.start : passage.end]
            if rule and chance >= _MIN_CHANCE_IF_TRUSTED and all(map(str.isalpha, words)):
                lines.append(("phrase", " ".join(words), proposals.rule(VETO, " ".join(words)), 0.8 * chance))
        elif rule or survey.spans[passage].rule == SOFT:
            if rule and rule.id not in survey.model.bundled_ids:
                lines.append(("rule", rule.id, f"off {rule}", 0.7 * chance))
            lines += [
                ("phrase", shape, proposals.rule(VETO, shape), chance) for shape in _shapes(survey, passage)
            ]
        for part in survey.parts[passage]:
            if (part.symbol, word := _word_of(survey, passage, part)) in guessed_members:
                lines.append(("member", part.symbol, f"off {part.symbol} = {word}", 0.1 + chance))
        for kind, topic, line, gain in lines:
            proposals.add(kind, topic, line, passage, gain, removes=True)
            if tuple(survey.texts[passage.text].forms(passage.start, passage.end)) in seeds:
                against_seeds.add(line)
    for line in against_seeds:
        del proposals[line]


def propose_contexts(survey: Survey, proposals: Proposals) -> None:
    """A context that keeps to one kind of span, as "of age" does, may give it another meaning."""
    chances = _chances(survey)
    shapes = {passage: list(_shapes(survey, passage)) for passage in chances}
    contexts = {passage: list(_contexts(survey, passage)) for passage in chances}
    shape_counts = Counter(shape for found in shapes.values() for shape in found)
    context_counts = Counter(context for found in contexts.values() for context in found)
    together = Counter(pair for passage in chances for pair in product(shapes[passage], contexts[passage]))
    for passage, chance in chances.items():
        is_trusted = passage in survey.trusted
        for shape, context in product(shapes[passage], contexts[passage]):
            if is_trusted and not any(map(survey.common.is_distinctive, " ".join(context).split())):
                continue
            if 1 < together[shape, context] < shape_counts[shape]:
                share = together[shape, context] / (context_counts[context] + 1)
                special = max(share - shape_counts[shape] / len(chances), 0.3 * share)
                line = proposals.rule(VETO, f"{context[0]} [{shape}] {context[1]}".strip())
                gain = chance if is_trusted else special * (0.1 + chance)
                proposals.add("context", str(context), line, passage, gain, removes=True)


def _chances(survey: Survey) -> dict[Passage, float]:
    """That each span is wrong: from its score, its neighbours and how often its last word is vetoed."""
    vetoed = Counter(
        survey.words[text][at]
        for text, found in enumerate(survey.matches)
        for at in {veto.end - 1 for veto in found.vetoes}
    )
    tagged = Counter(survey.words[text][end - 1] for text, _, end in survey.spans)
    chances = {}
    for passage, span in survey.spans.items():
        if survey.decided[passage.text].isdisjoint(range(passage.start, passage.end)):
            last = survey.words[passage.text][passage.end - 1]
            suspect = vetoed[last] / (vetoed[last] + tagged[last])
            by_context = 0.03 + 0.4 * (max(0.6 - survey.fit(passage), 0) + suspect)
            if passage in survey.trusted:
                is_number = span.end - span.start == 1 and last.startswith("<")
                chances[passage] = 1 - span.score + by_context * (survey.novelty if is_number else 0.05)
            else:
                chances[passage] = 0.4 * (1 - span.score) + by_context
    return chances


def _word_of(survey: Survey, passage: Passage, part: Part) -> str | None:
    word = survey.words[passage.text][part.start]
    return word if part.end - part.start == 1 and not word.startswith("<") else None


def _shapes(survey: Survey, passage: Passage) -> Iterator[str]:
    """The span by its classes, and with each class of one word in turn narrowed to that word."""
    parts = survey.parts[passage]
    if len(parts) <= _MAX_PARTS:
        symbols = [part.symbol for part in parts]
        yield " ".join(symbols)
        for number, part in enumerate(parts):
            word = _word_of(survey, passage, part)
            if word and word != part.symbol:
                yield " ".join([*symbols[:number], word, *symbols[number + 1 :]])


def _contexts(survey: Survey, passage: Passage) -> Iterator[tuple[str, str]]:
    words = survey.words[passage.text]
    for size in (1, 2):
        left, right = (
            words[max(passage.start - size, 0) : passage.start],
            words[passage.end : passage.end + size],
        )
        if BREAK not in left:
            yield " ".join(left), ""
        if BREAK not in right:
            yield "", " ".join(right)
