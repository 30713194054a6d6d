"""Writing a run's report. It quotes the user's text, so it belongs outside the pipeline."""

from collections.abc import Container
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import jinja2

from ..artifact import bundled_rules
from ..errors import TempbootError
from ..files.outputs import atomic_file
from ..lang.knowledge import written_knowledge
from ..lang.locale import Locale
from ..learn.task import Outcome, Task
from ..patterns.elements import Pattern, Phrase, literal, meaning_of, phrase_text
from ..patterns.rules import ALSO, DEFAULT_LABEL, SPAN_ACTIONS, TAG, Rule, RuleSet, merge_classes
from ..patterns.tagger import Tagger
from ..text.annotation import annotate
from ..text.pieces import Pieces
from . import progress
from .matches import Quote, Usage, usage_in, usage_in_shard
from .meanings import english_of

TOP_RULES = 10


class RuleRow(NamedTuple):
    rule: Rule
    count: int  # type: ignore[assignment]
    """The spans that it gave in the text. For a rule that gives none itself, such as a veto, its matches."""
    quotes: list[Quote]
    meanings: list[str]
    """For each quote, the English that its match is read as, or nothing."""
    own: bool
    """Whether the user wrote it."""
    off: bool


class ClassRow(NamedTuple):
    name: str
    learned: list[tuple[str, str]]
    """Members, each with its meaning if it has one."""
    written: list[tuple[str, str]]


class Summary(NamedTuple):
    top_rules: list[RuleRow]
    """The `tag` rules that gave most spans."""
    unseen_seeds: list[str]
    """The seeds that never occurred. Empty if there was no text to look in."""
    spans: int
    rules: int


def write_report(path: Path, task: Task, outcome: Outcome, known: Container[Rule] = ()) -> Summary:
    """`known` are the rules that the run did not have to learn. The summary puts the others first."""
    rule_set = outcome.model.rules
    usage = _usage(task, rule_set)
    has_text = bool(task.corpus.shards or task.labelled)
    rows = _rule_rows(rule_set, usage, task.locale.with_rules(rule_set))
    tagging = [row for row in rows if row.rule.action in (TAG, ALSO) and row.count and not row.off]
    unseen = [seed for number, seed in enumerate(task.seeds) if has_text and number not in usage.seen]
    top = sorted(tagging, key=lambda row: row.rule in known)[:TOP_RULES]
    summary = Summary(top, unseen, sum(row.count for row in tagging), len(rows))

    page = _template().render(
        task=task,
        summary=summary,
        has_text=has_text,
        valueless=outcome.valueless,
        comparison=outcome.comparison,
        has_soft=outcome.model.soft is not None,
        stages=progress.stages(outcome.history, outcome.kept),
        chart_size=(progress.CHART_WIDTH, progress.CHART_HEIGHT),
        classes=_class_rows(rule_set, task.nlp.lang or ""),
        rows=rows,
    )
    with atomic_file(path, private=True) as temporary:
        temporary.write_text(page, encoding="utf-8", errors="replace", newline="\n")
    return summary


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["figure"] = _figure
    return environment.get_template("report.html")


def _usage(task: Task, rule_set: RuleSet) -> Usage:
    tagger = Tagger(rule_set)
    seeds = Tagger(RuleSet(tuple(Rule(Pattern(literal(seed))) for seed in task.seeds)))
    texts = (document.text for document in task.labelled)
    if tagger.matcher.layers:
        usage = usage_in((Pieces(doc.text, annotate(doc)) for doc in task.nlp.pipe(texts)), tagger, seeds)
    else:
        usage = usage_in(map(Pieces, texts), tagger, seeds)
    for found in task.corpus.map(usage_in_shard, tagger, seeds, description="Writing the report"):
        usage.add(found)
    return usage


def _rule_rows(rule_set: RuleSet, usage: Usage, locale: Locale) -> list[RuleRow]:
    own, off = set(rule_set.corrections.rules), set(rule_set.corrections.disabled)
    rows = []
    for rule in dict.fromkeys(rule_set.rules + rule_set.corrections.rules):
        quotes = [*usage.quotes.get(rule.id, {}).values()]
        can_mean = rule.action in SPAN_ACTIONS and rule.label == DEFAULT_LABEL
        meanings = [english_of(quote.match, rule.id, locale) if can_mean else "" for quote in quotes]
        rows.append(RuleRow(rule, usage.counts[rule.id], quotes, meanings, rule in own, rule.id in off))
    return sorted(rows, key=lambda row: -row.count)


def _class_rows(rule_set: RuleSet, lang: str) -> list[ClassRow]:
    shipped = merge_classes(written_knowledge(lang).classes, written_knowledge(lang, "poveda.txt").classes)
    with suppress(TempbootError):
        # A language may have neither bundled rules nor CLDR's.
        shipped = merge_classes(shipped, bundled_rules(lang).classes)
    classes = rule_set.corrected_classes()
    rows = []
    for name in sorted(rule_set.classes_in_use() & classes.keys()):
        written = set(shipped.get(name, ()))
        learned = [_member(member) for member in classes[name] if member not in written]
        rows.append(ClassRow(name, learned, [_member(m) for m in classes[name] if m in written]))
    return rows


def _member(member: Phrase) -> tuple[str, str]:
    return phrase_text(member), meaning_of(member)


def _figure(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.3f}".rstrip("0").rstrip(".")
    return f"{value:,}" if isinstance(value, int) and not isinstance(value, bool) else str(value)
