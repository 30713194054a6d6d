"""Rules for the tagged spans that no rule of the start proposes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...patterns.elements import Class, Form, Pattern, Phrase, with_meaning
from ...patterns.rules import MAYBE, TAG, TRIM, Rule, RuleSet, merge_classes
from ...patterns.tagger import Tagger, resolve
from ...soft.examples import LabelledText
from ...soft.matched import MatchedText, read
from ...soft.phrases.suggesters import MAX_CANDIDATE_PIECES
from ...soft.training import FEW_DOCUMENTS, MIN_PLACES

_TAG_PRECISION, _MAYBE_PRECISION = 0.7, 0.25
_ORIGIN = {"seed": "labelled documents"}
"""As with any seed's rule, a span that cannot be read whole keeps the value of the known phrase in it."""


def with_missing_rules(tagger: Tagger, examples: Sequence[LabelledText], label: str) -> RuleSet:
    """The tagger's rules, and before them those that would find what they miss in several documents."""
    rule_set = tagger.rule_set
    known = Class(f"{'-'.join(filter(str.isalnum, label.lower().split('_'))) or 'known'}-phrase")
    plain = [
        r for r in rule_set.rules if (r.action, r.label, r.pattern) == (TAG, label, Pattern(r.pattern.infix))
    ]
    members = [with_meaning(r.pattern.infix, r.meaning) for r in plain if known not in r.pattern.infix]
    classes = merge_classes(rule_set.classes, {known.name: tuple(members)} if members else {})
    support: Counter[Rule] = Counter()
    for example in examples:
        proposed = list(_proposals(read(example.pieces, tagger), example, label, known if members else None))
        support.update(proposed if len(examples) <= FEW_DOCUMENTS else list(dict.fromkeys(proposed)))
    existing = set(rule_set.rules)
    recurring = [
        rule for rule, count in support.most_common() if count >= MIN_PLACES and rule not in existing
    ]
    added = [rule for rule in recurring if rule.action == TRIM and _always_left_out(rule, examples)]
    added += _precise(RuleSet(tuple(rule for rule in recurring if rule.action == TAG), classes), examples)
    if any(known in rule.pattern.infix for rule in added):
        rule_set = replace(rule_set, classes=classes)
    return rule_set.with_rules([*added, *rule_set.rules])


def _proposals(
    matched: MatchedText, example: LabelledText, label: str, known: Class | None
) -> Iterator[Rule]:
    pieces, matches = matched.pieces, matched.matches
    proposed = {match[:2] for match in matches.tags + matches.maybes if match.rule.label == label}
    found = [span[:2] for span in resolve(matches) if span.label == label]

    def words(start: int, end: int) -> Phrase:
        return tuple(map(Form, pieces.forms(start, end)))

    for start, end, name in example.spans:
        if name != label or (start, end) in proposed or (start, end) in found:
            continue
        if end - start > MAX_CANDIDATE_PIECES or not pieces.can_span(start, end):
            continue
        inside = [(first, last) for first, last in found if start <= first and last <= end]
        origin = _ORIGIN if len(inside) == 1 else {}
        yield Rule(Pattern(words(start, end)), TAG, label, origin)
        if known and inside:
            edges = [start, *(edge for extent in inside for edge in extent), end]
            gaps = [words(first, last) for first, last in zip(edges[::2], edges[1::2])]
            yield Rule(Pattern(gaps[0] + sum(((known, *gap) for gap in gaps[1:]), ())), TAG, label, origin)
        for first, last in found:
            if first < start and last == end:
                yield Rule(Pattern(words(first, start)), TRIM, label)
            elif first == start and end < last:
                yield Rule(Pattern(words(end, last)), TRIM, label)


def _always_left_out(rule: Rule, examples: Sequence[LabelledText]) -> bool:
    forms = [element.form for element in rule.pattern.infix if isinstance(element, Form)]
    spans = (
        e.pieces.forms(start, end) for e in examples for start, end, name in e.spans if name == rule.label
    )
    return not any(forms in (span[: len(forms)], span[-len(forms) :]) for span in spans)


def _precise(proposals: RuleSet, examples: Sequence[LabelledText]) -> Iterator[Rule]:
    """Each proposal as a `tag` or a `maybe` rule, by how often it is right where no longer span is."""
    right: Counter[Rule] = Counter()
    matched: Counter[Rule] = Counter()
    tagger = Tagger(proposals)
    for example in examples if proposals.rules else ():
        wanted = set(example.spans)
        covered = {position for start, end, _ in wanted for position in range(start, end)}
        for start, end, rule, _ in tagger.match(example.pieces).tags:
            hit = (start, end, rule.label) in wanted
            right[rule] += hit
            matched[rule] += hit or not covered.issuperset(range(start, end))
    for rule in proposals.rules:
        if right[rule] and right[rule] >= _MAYBE_PRECISION * matched[rule]:
            yield replace(rule, action=TAG if right[rule] >= _TAG_PRECISION * matched[rule] else MAYBE)
