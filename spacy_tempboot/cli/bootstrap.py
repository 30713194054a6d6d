"""`tempboot bootstrap`"""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from .. import artifact
from ..errors import TempbootError, TempbootWarning
from ..files.documents import Document
from ..files.outputs import check_not_in_output, check_not_input, check_output_folder, locked
from ..files.readers import beside_a_corpus, read_corpus, read_labelled
from ..files.seed_files import Seed, read_phrases, read_seeds
from ..fixing.folder import ModelFolder
from ..lang.knowledge import written_knowledge
from ..learn.assembly import own_names
from ..learn.meanings.checks import check_meanings
from ..learn.meanings.teaching import with_shared_grammar
from ..learn.recipe import load_recipe
from ..learn.starting import set_up, with_written_rules
from ..learn.task import Model, Task
from ..patterns.rules import DEFAULT_LABEL
from ..report.run_report import write_report
from ..runs.cache import cache_bytes, cache_path, run_cache
from ..runs.checkpoints import Checkpoints
from ..runs.executor import open_executor
from ..runs.shards import Corpus, build_corpus
from . import options as shared
from .bootstrap_summary import show_files, show_iteration, show_summary
from .private_files import report_path, suggestions_path, write_suggestions

_FROM = "What to learn from"
_HOW = "How to learn"
_UPGRADED = (
    "has the old English grammar, which gives way to the new one and its weights. If it learned time "
    "expressions from labelled documents, give those again."
)


def bootstrap(
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write the pipeline to.")],
    seeds: Annotated[
        list[Path] | None,
        typer.Option(
            help="Examples to tag, one a line, with or without `=> MEANING`. It may be repeated.",
            rich_help_panel=_FROM,
        ),
    ] = None,
    negatives: Annotated[
        Path | None, typer.Option(help="Examples that must not be tagged.", rich_help_panel=_FROM)
    ] = None,
    labelled: Annotated[
        list[Path] | None, typer.Option(help="Documents with spans or fillers.", rich_help_panel=_FROM)
    ] = None,
    corpus: Annotated[
        list[Path] | None, typer.Option(help="Raw text. It may be repeated.", rich_help_panel=_FROM)
    ] = None,
    rules: Annotated[
        list[Path] | None,
        typer.Option(help="Written rules, classes and cue words. It may be repeated.", rich_help_panel=_FROM),
    ] = None,
    label: Annotated[
        str, typer.Option(help="The label of the seeds.", rich_help_panel=_FROM)
    ] = DEFAULT_LABEL,
    start: Annotated[
        str | None,
        typer.Option(
            help="bundled, cldr, scratch or an earlier output.",
            show_default="bundled for time expressions, else scratch",
            rich_help_panel=_HOW,
        ),
    ] = None,
    lang: Annotated[
        str | None, typer.Option(help="The language's code.", show_default="en", rich_help_panel=_HOW)
    ] = None,
    base: Annotated[
        str | None, typer.Option(help="A pipeline to build on, such as en_core_web_sm.", rich_help_panel=_HOW)
    ] = None,
    config: Annotated[
        str, typer.Option(help="A config file, or the name of a shipped one.", rich_help_panel=_HOW)
    ] = "default",
    report: Annotated[
        Path | None, typer.Option(help="Where to write the report.", show_default="OUTPUT-report.html")
    ] = None,
    suggestions: Annotated[
        Path | None,
        typer.Option(help="Where to list what the seeds missed.", show_default="OUTPUT-suggestions.txt"),
    ] = None,
    format: shared.Format = None,
    encoding: shared.Encoding = "utf-8",
    seeds_encoding: shared.SeedsEncoding = None,
    text_column: shared.TextColumn = "text",
    id_column: shared.IdColumn = None,
    time_labels: shared.TimeLabels = None,
    skip_bad: shared.SkipBad = False,
    workers: shared.Workers = 1,
    scheduler: shared.Scheduler = None,
    cache: shared.Cache = None,
) -> None:
    """Learn a pipeline from raw text, seeds or a few labelled documents."""
    if not (seeds or negatives or labelled or rules or corpus):
        raise TempbootError(
            "There is nothing to learn from. Give --corpus, --seeds, --negatives, --labelled or --rules."
        )
    inputs = [negatives, *(path for paths in (seeds, labelled, corpus, rules) for path in paths or ())]
    check_output_folder(output)
    check_not_input(output, inputs)
    check_not_in_output(output)
    report = report_path(report, output, inputs)
    suggestions = suggestions_path(suggestions, output, inputs)
    if suggestions.resolve() == report.resolve():
        raise TempbootError("--report and --suggestions name the same file.")
    recipe = load_recipe(config)
    recipe.check(seeds=bool(seeds or negatives or (corpus and not labelled)), labelled=bool(labelled))
    wanted, unwanted = _read_examples(seeds or [], negatives, seeds_encoding or encoding)

    with shared.reading(
        format, encoding, text_column, id_column, skip_bad=skip_bad, lang=lang, time_labels=time_labels
    ) as options:
        for_labels = beside_a_corpus(options) if corpus else options
        documents = tuple(document for path in labelled or () for document in read_labelled(path, for_labels))
        labels = _labels(documents) | ({label} if seeds or negatives or not documents else set())
        with _without_warnings():
            setup = set_up(output, start, base or recipe.base, lang, labels, labelled=bool(documents))
        if setup.upgraded:
            typer.echo(f"{start} {_UPGRADED}", err=True)
        first, meanings = setup.model, tuple(seed for seed in wanted if seed.meaning)
        if meanings:
            first = first._replace(rules=with_shared_grammar(first.rules, setup.destination.lang))
        known = {*first.rules.rules, *written_knowledge(setup.destination.lang).rules}
        first = with_written_rules(first, rules or [])

        if not (seeds or negatives or labelled or rules or first.rules.rules):
            raise TempbootError(
                "The start has no rules to find examples with. Give --seeds, or another --start."
            )
        with run_cache(cache, output) as folder, open_executor(workers, scheduler) as executor:
            text = Corpus()
            if corpus:
                reader = setup.nlp if recipe.base or documents else setup.reader(first.rules)
                text = build_corpus(read_corpus(corpus, options), reader, folder, executor)
            given = repr(([seed[:2] for seed in wanted], unwanted, documents, label, setup.identity))
            checkpoints = Checkpoints.of_run(folder, recipe.text, text.fingerprint, given, *_bytes_of(first))
            phrases = tuple(dict.fromkeys(seed.phrase for seed in wanted))
            task = Task(
                setup.nlp, text, checkpoints, phrases, unwanted, documents, label, show_iteration, meanings
            )
            outcome = recipe(task, first)
            corrected = replace(outcome, model=setup.destination.corrected(outcome.model, setup.replaced))
            summary = write_report(report, task, corrected, known)
            written = write_suggestions(suggestions, outcome.suggestions) if outcome.suggestions else None
            # A new pipeline has no corrections to lose, and needs no lock file beside it.
            with _without_warnings(), locked(output) if output.exists() else nullcontext():
                saved = setup.destination.save(outcome.model, recipe.text)
                failing = ModelFolder(output).keep_true(setup.destination.start)
            checkpoints.clear()

        rules_folder = output / own_names(saved)[artifact.HARD_RULES]
        # Reading the rules names each of the user's lines that does nothing in the new pipeline.
        artifact.read_rules(rules_folder)
        if checkpoints.resumed:
            typer.echo(f"Resumed: an earlier run had finished {checkpoints.resumed} steps.", err=True)
        if cache and corpus:
            typer.echo(
                f"The cache in {cache_path(cache)} holds {cache_bytes(cache) / 1e6:,.0f} MB.", err=True
            )
        show_summary(summary, outcome, text)
        if failing:
            typer.echo(
                f"Warning: {len(failing)} of your fixes no longer hold. Run `tempboot check`.", err=True
            )
        show_files(rules_folder, report, written)


def _read_examples(
    seeds: list[Path], negatives: Path | None, encoding: str
) -> tuple[list[Seed], tuple[str, ...]]:
    wanted = [seed for path in seeds for seed in read_seeds(path, encoding)]
    unwanted = tuple(read_phrases(negatives, encoding)) if negatives else ()
    lower_case = set(map(str.lower, unwanted))
    for seed in wanted:
        if seed.phrase.lower() in lower_case:
            raise TempbootError(
                f'"{seed.phrase}" is in both {seed.source} and {negatives}. Remove it from one.'
            )
    check_meanings([seed for seed in wanted if seed.meaning])
    return wanted, unwanted


def _labels(documents: Sequence[Document]) -> set[str]:
    spans = {span["label"] for document in documents for span in document.spans}
    return spans.union(*(document.roles or () for document in documents))


@contextmanager
def _without_warnings() -> Iterator[None]:
    """A line that does nothing in the earlier pipeline may work in the new one."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", TempbootWarning)
        yield


def _bytes_of(model: Model) -> list[bytes]:
    return [artifact.rules_to_bytes(model.rules), artifact.soft_to_bytes(model.soft) if model.soft else b""]
