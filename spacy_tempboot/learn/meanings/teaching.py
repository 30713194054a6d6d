"""From seeds with meanings to rules that give every one of them its meaning."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from ...files.seed_files import Seed
from ...lang.locale import Locale, own_rules
from ...patterns.elements import Class, Exact, Form, Pattern, Phrase
from ...patterns.meaning import SLOT
from ...patterns.rules import DEFAULT_LABEL, TAG, VETO, Rule, RuleSet, merge_classes
from ...patterns.tagger import Tagger
from ...patterns.translation import PhraseParse
from ...text.pieces import Pieces
from ..seed_check import SeedCheck
from .checks import check_meanings, described
from .classes import GrowingClasses
from .compounds import siblings
from .english import (
    STANDALONE,
    Sense,
    agree,
    closed_class,
    is_relative,
    phrase_class_names,
    recurs_yearly,
    sense_of,
    spaced,
)
from .slots import Generalisation, generalise, narrowest
from .words import Word, is_expression, learn_words


class Taught(NamedTuple):
    rules: RuleSet
    warnings: tuple[str, ...]


class _Proposal(NamedTuple):
    seed: Seed
    rule: Generalisation
    class_name: str | None = None
    member: Generalisation | None = None
    is_needed: bool = True
    """If not, the start already has the seed right, and it only counts against a rule that disagrees."""


def teach(seeds: Sequence[Seed], start: RuleSet, locale: Locale, judged: Container[str] = ()) -> Taught:
    """`judged` has the ids of the rules that a soft model may overrule."""
    check_meanings(seeds)
    start = with_shared_grammar(start, locale.code)
    expressions = sorted(filter(is_expression, seeds), key=_size)
    check = SeedCheck((seed.phrase for seed in expressions), DEFAULT_LABEL)
    overruled = check.contradicting(start)
    start = start.with_rules(rule for rule in start.rules if rule not in overruled)
    before = check.senses(start, locale)

    classes = GrowingClasses(locale, start)
    leftovers = learn_words(seeds, classes)
    vetoes = list(_lone_word_vetoes(leftovers, classes))
    compounds = _compounds(seeds, classes, locale)
    for compound in compounds:
        if name := classes.existing(phrase_class_names(sense_of(compound.meaning))):
            classes.join(name, *narrowest(compound.phrase, compound.meaning)[:2])
    proposals: list[_Proposal] = []
    # Short seeds come first, so that a longer one can have them in its slots.
    for _, group in groupby(expressions, _size):
        found = [_propose(seed, classes, leftovers.get(seed), before[seed.phrase]) for seed in group]
        proposals += found
        for proposal in found:
            if proposal.class_name and proposal.member:
                classes.join(proposal.class_name, proposal.member.pattern, proposal.member.meaning)
        classes.refresh()

    rules, warnings = _settled(proposals, classes, locale)
    # A rule without slots is spare if a class does its work, and no soft model can undo that.
    rules = [rule for rule in rules if SLOT.search(rule.meaning)] + vetoes
    rule_set = classes.rule_set(rules)
    after, rule_ids = check.senses(rule_set, locale), check.tagging(rule_set)
    needed = {proposal.seed for proposal in proposals if proposal.is_needed}
    spelt_out = [
        _rule(seed, narrowest(seed.phrase, seed.meaning))
        for seed in expressions
        if after[seed.phrase] != sense_of(seed.meaning)
        or (seed in needed and rule_ids[seed.phrase] in judged)
    ]
    return Taught(classes.finished([*spelt_out, *rules]), tuple(warnings))


def with_shared_grammar(start: RuleSet, lang: str) -> RuleSet:
    """A language that CLDR lacks gets the forms that all languages share, for its seeds to fill."""
    if "calendar-date" in start.classes or own_rules(lang) is not None:
        return start
    # Imported here because it loads Babel, which English has no need of.
    from ...lang.cldr import wordless_rules

    shared = wordless_rules()
    return replace(
        start.with_rules(start.rules + shared.rules), classes=merge_classes(shared.classes, start.classes)
    )


def _compounds(seeds: Sequence[Seed], classes: GrowingClasses, locale: Locale) -> list[Seed]:
    """The siblings of the seeds that are compounds, apart from those that already have a meaning."""
    found = {sibling.phrase: sibling for seed in seeds for sibling in siblings(seed, classes)}
    given = {seed.phrase.lower() for seed in seeds}
    known = SeedCheck(found, DEFAULT_LABEL).senses(classes.rule_set(), locale) if found else {}
    return [sibling for phrase, sibling in found.items() if not known[phrase] and phrase not in given]


def _size(seed: Seed) -> int:
    return len(spaced(seed.phrase))


def _rule(seed: Seed, learned: Generalisation) -> Rule:
    return Rule(Pattern(learned.pattern), TAG, DEFAULT_LABEL, {"seed": seed.phrase}, learned.meaning)


def _propose(seed: Seed, classes: GrowingClasses, word: Word | None, before: Sense) -> _Proposal:
    """`before` is what the start made of the seed."""
    sense = sense_of(seed.meaning)
    if before != sense and agree(before, sense):
        # "9 Uhr => 9am" settles the half of the day for that hour alone.
        return _Proposal(seed, narrowest(seed.phrase, seed.meaning))
    # The rule spells out the word that the seed is about: `<count> sleeps`.
    rule = generalise(seed, classes, spelt_out=word.leftover if word else None)
    names, parse = phrase_class_names(sense, rule.is_counted), classes.parse(seed.phrase)
    if not rule.covered and recurs_yearly(seed.meaning):
        names = ("holiday", *names)
    elif not rule.covered and names == ("a-day",) and is_relative(sense):
        names = ("today", *names)
    name = classes.existing(names)
    is_member = any(_meaning_in(parse, each) == sense for each in (*names, *STANDALONE))
    if before == sense and (is_member or not rule.covered or sense_of(seed.phrase) == sense):
        return _Proposal(seed, rule, is_needed=False)
    if is_member or not name:
        return _Proposal(seed, rule)
    return _Proposal(seed, rule, name, generalise(seed, classes, member_of=name))


def _meaning_in(parse: PhraseParse, name: str) -> Sense:
    whole = parse.of_class(name, 0).get(len(parse.keys))
    return sense_of(whole.english) if whole else ()


def _settled(
    proposals: list[_Proposal], classes: GrowingClasses, locale: Locale
) -> tuple[list[Rule], list[str]]:
    """One rule for each pattern, the more specific first, and a warning for seeds that disagree on one."""
    by_pattern: dict[Phrase, list[_Proposal]] = {}
    for proposal in proposals:
        by_pattern.setdefault(proposal.rule.pattern, []).append(proposal)
    translator = locale.with_rules(classes.rule_set([_rule(p.seed, p.rule) for p in proposals])).translator

    def reproduces(proposal: _Proposal, seed: Seed) -> bool:
        parse = PhraseParse(translator, spaced(seed.phrase))
        whole = parse.of_rule(_rule(proposal.seed, proposal.rule), 0).get(len(parse.keys))
        return bool(whole and agree(sense_of(whole.english), sense_of(seed.meaning)))

    rules, warnings = [], []
    for rivals in by_pattern.values():
        distinct = {rival.rule.meaning: rival for rival in reversed(rivals)}.values()
        support = {each: [r for r in rivals if reproduces(each, r.seed)] for each in distinct}
        best = max(support, key=lambda each: len(support[each]))
        has_majority = 2 * len(support[best]) > len(rivals)
        if has_majority and any(rival.is_needed for rival in support[best]):
            rules.append(_rule(best.seed, best.rule))
        dissenting = [rival for rival in rivals if rival not in support[best]]
        if support[best] and dissenting:
            outcome = "The first is an exception" if has_majority else "Neither is generalised"
            warnings += [
                f"{described(rival.seed)} contradicts {described(best.seed)}, which has "
                f"the same form. {outcome}."
                for rival in dissenting
                if rival is not best
            ]
        if any(len(agreeing) < len(rivals) for agreeing in support.values()):
            _rejoin(rivals, best if has_majority else None, classes)
    return sorted(rules, key=_generality), warnings


def _rejoin(rivals: list[_Proposal], best: _Proposal | None, classes: GrowingClasses) -> None:
    """Replace the class members of seeds that disagree by the winner's, and by each seed's very words."""
    for rival in rivals:
        if rival.class_name and rival.member:
            classes.leave(rival.class_name, rival.member.pattern)
    if best and best.class_name and best.member:
        classes.join(best.class_name, best.member.pattern, best.member.meaning)
    for seed, rule, name, *_ in rivals:
        if name and (not best or rule.meaning != best.rule.meaning):
            classes.join(name, *narrowest(seed.phrase, seed.meaning)[:2])


def _generality(rule: Rule) -> tuple[int, int]:
    infix = rule.pattern.infix
    return -sum(isinstance(element, Form | Exact) for element in infix), -sum(
        isinstance(e, Class) for e in infix
    )


def _lone_word_vetoes(words: dict[Seed, Word], classes: GrowingClasses) -> Iterator[Rule]:
    """The seed "2 sleeps" makes "sleeps" a unit, but says nothing of "the baby sleeps"."""
    tagger = Tagger(classes.rule_set())
    for seed, (phrase, meaning, *_) in words.items():
        is_dependent = closed_class(meaning) not in STANDALONE or closed_class(meaning) == "day-part"
        if is_dependent and len(phrase) == 1 and isinstance(phrase[0], Form) and not tagger.matcher.layers:
            matches = tagger.match(Pieces(phrase[0].form))
            if matches.tags or matches.maybes:
                yield Rule(Pattern(phrase), VETO, DEFAULT_LABEL, {"seed": seed.phrase})
