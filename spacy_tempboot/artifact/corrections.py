"""Reading a user's own rules, and saying which of their lines do nothing."""

import warnings
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from ..errors import TempbootError, TempbootWarning
from ..lang.knowledge import written_knowledge
from ..lang.locale import CUE_PREFIX, ENGLISH, locale_of
from ..patterns.rule_checks import Problem, RuleChecker
from ..patterns.rule_file import parse_rule_file
from ..patterns.rules import Corrections, RuleSet
from .edits import deleted_ids
from .layout import read_text


class _English:
    """What the checks ask about meanings and cue words. Most files have neither, so it loads late."""

    def reads(self, phrase: str) -> bool:
        from ..timex.phrase.spans import english_meaning

        return english_meaning(phrase) is not None

    def grammar(self) -> RuleSet:
        return written_knowledge(ENGLISH)

    def cue_classes(self) -> set[str]:
        return {CUE_PREFIX + kind for kind in (*locale_of(ENGLISH).cues, "date-order", "decimal-mark")}


def idle_lines(text: str, rule_set: RuleSet, labels: Collection[str] = ()) -> Iterator[Problem]:
    """The lines of `text` that do nothing in `rule_set`, which includes them. `labels` are a soft model's."""
    return RuleChecker(rule_set, _English(), labels, deleted_ids(rule_set.corrections)).problems(text)


def parse_corrections(text: str, source: str, rule_set: RuleSet) -> Corrections:
    """Lines that the user has just written. One that is surely a slip is an error, and not only a warning."""
    stated = parse_rule_file(text, source, rule_set.corrected_classes())
    # The lines may switch off one of the user's earlier rules, which then leaves the rule set.
    earlier = {rule.id for rule in rule_set.corrections.rules}
    checker = RuleChecker(
        rule_set.corrected(stated), _English(), (), deleted_ids(rule_set.corrections) | earlier
    )
    problems = list(checker.problems(text))
    for problem in problems:
        if problem.sure:
            raise TempbootError(f"{source}, line {problem.line}: {problem.message}")
    _warn(problems, source)
    return stated


def read_corrections(path: Path, rule_set: RuleSet) -> Corrections:
    """A rule file of the user's, which may refer to the classes of `rule_set` and may be older than it."""
    text = read_text(path)
    stated = parse_rule_file(text, str(path), rule_set.corrected_classes())
    warn_of_idle_lines(text, path, rule_set.corrected(stated))
    return stated


def warn_of_idle_lines(text: str, source: Path, rule_set: RuleSet, labels: Collection[str] = ()) -> None:
    _warn(idle_lines(text, rule_set, labels), source)


def _warn(problems: Iterable[Problem], source: str | Path) -> None:
    for problem in problems:
        warnings.warn(f"{source}, line {problem.line}: {problem.message}", TempbootWarning, stacklevel=4)
