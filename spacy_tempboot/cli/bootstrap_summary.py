"""What `tempboot bootstrap` prints."""

import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import typer

from ..artifact import RULES_FILE
from ..learn.task import Iteration, Outcome, Suggestion
from ..report.run_report import Summary
from ..runs.shards import Corpus

_PHRASES_SHOWN = 8
_VALUELESS_SHOWN = 50
_COMMON_COUNT = 20


def show_iteration(iteration: Iteration) -> None:
    figures = (f"{name} {round(value, 3):,}" for name, value in iteration.figures.items() if value)
    if found := ", ".join(figures):
        typer.echo(f"From {iteration.stage}, iteration {iteration.number}: {found}", err=True)


def show_summary(summary: Summary, outcome: Outcome, text: Corpus) -> None:
    """The corpus is quoted only to a terminal, as a log may be kept where the text must not be."""
    for warning in outcome.warnings:
        typer.echo(f"Warning: {warning}", err=True)
    if comparison := outcome.comparison:
        changed = sum(change.count for change in comparison.changes)
        typer.echo(
            f"\nAgainst its start, on {comparison.words:,} words: {comparison.added:,} new spans and "
            f"{changed:,} changed. Lines given up for spoiling a sure value: {len(comparison.withdrawn)}."
        )
    found = f", which find {summary.spans:,} spans in {text.words:,} words" if text.shards else ""
    typer.echo(f"\nThe pipeline has {summary.rules:,} rules{found}.")
    if summary.top_rules:
        typer.echo("The rules that match most, new ones first:")
    for row in summary.top_rules:
        typer.echo(f"{row.count:>8,}  {row.rule}")
        if row.quotes and sys.stdout.isatty():
            typer.echo(f"{'':12}{row.quotes[0]}")
    _show_phrases("Seeds that never occurred", summary.unseen_seeds, _PHRASES_SHOWN)
    _show_phrases("Seeds with no value (write `=> MEANING` after them)", outcome.valueless, _VALUELESS_SHOWN)
    finds = [
        f"{each.phrase} ({each.count:,})" + (f" => {each.meaning}" if each.meaning else "")
        for each in outcome.suggestions
        if sys.stdout.isatty() or _is_common_wording(each)
    ]
    _show_phrases("What the seeds may have missed", finds, _PHRASES_SHOWN)


def _is_common_wording(find: Suggestion) -> bool:
    """A frequent phrase with no capital and no digit tells nothing about any one document."""
    return find.count >= _COMMON_COUNT and all(c.islower() or c == " " for c in find.phrase)


def show_files(rules_folder: Path, report: Path, suggestions: Path | None) -> None:
    output = rules_folder.parent
    files = {
        "Pipeline": output,
        "Rules": rules_folder / RULES_FILE,
        "Report": report,
        "Suggestions": suggestions,
    }
    typer.echo("".join(f"\n{name + ':':13}{path}" for name, path in files.items() if path))
    typer.echo(
        "\nNext, read the report, then tag your own text:\n"
        f"  tempboot tag YOUR_TEXT --model {shlex.quote(str(output))} --output tagged.jsonl"
    )


def _show_phrases(heading: str, phrases: Sequence[str], limit: int) -> None:
    if phrases:
        more = f" and {len(phrases) - limit} more" if len(phrases) > limit else ""
        typer.echo(f"{heading}: {'; '.join(phrases[:limit])}{more}")
