"""`tempboot bootstrap`"""

import shlex
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from spacy.language import Language

from .. import artifact
from ..errors import TempbootError
from ..files.documents import Document
from ..files.outputs import atomic_folder, check_not_input, check_output_folder
from ..files.readers import beside_a_corpus, read_corpus, read_labelled
from ..files.seed_files import read_phrases
from ..lang.knowledge import written_knowledge
from ..learn.assembly import assemble, model_of, open_base
from ..learn.recipe import load_recipe
from ..learn.retraining import idle_classes, read_inherited, with_corrections_of, write_inherited
from ..learn.task import Iteration, Model, Task
from ..patterns.rule_file import check_label
from ..patterns.rules import DEFAULT_LABEL, RuleSet
from ..patterns.tagger import Tagger
from ..pipeline.loading import blank_pipeline, load_pipeline
from ..report.run_report import Summary, write_report
from ..review.answers import ANSWERS_FILE
from ..runs.cache import cache_bytes, cache_path
from ..runs.checkpoints import Checkpoints
from ..runs.executor import open_executor
from ..runs.shards import Corpus, build_corpus
from . import options as shared

_FROM = "What to learn from"
_HOW = "How to learn"
_SEEDS_SHOWN = 8


def bootstrap(
    output: Annotated[Path, typer.Option("--output", "-o", help="The folder to write the pipeline to.")],
    seeds: Annotated[
        Path | None, typer.Option(help="Examples to tag, one a line.", rich_help_panel=_FROM)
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
    label: Annotated[
        str, typer.Option(help="The label of the seeds.", rich_help_panel=_FROM)
    ] = DEFAULT_LABEL,
    start: Annotated[
        str | None,
        typer.Option(
            help="bundled, scratch or an earlier output.",
            show_default="bundled for English time expressions, else scratch",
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
    format: shared.Format = None,
    encoding: shared.Encoding = "utf-8",
    seeds_encoding: shared.SeedsEncoding = None,
    text_column: shared.TextColumn = "text",
    id_column: shared.IdColumn = None,
    skip_bad: shared.SkipBad = False,
    workers: shared.Workers = 1,
    scheduler: shared.Scheduler = None,
    cache: shared.Cache = None,
) -> None:
    """Learn a pipeline from seeds or a few labelled documents, and raw text."""
    with shared.reading(format, encoding, text_column, id_column, skip_bad=skip_bad) as options:
        if not (seeds or negatives or labelled):
            raise TempbootError("There is nothing to learn from. Give --seeds, --negatives or --labelled.")
        report = report or Path(f"{output.resolve() if output.name in ('', '..') else output}-report.html")
        _check_outputs(output, report, [seeds, negatives, *(labelled or ()), *(corpus or ())])
        recipe = load_recipe(config)
        recipe.check(seeds=bool(seeds or negatives), labelled=bool(labelled))
        wanted, unwanted = (
            tuple(read_phrases(path, seeds_encoding or encoding)) if path else ()
            for path in (seeds, negatives)
        )
        if both := sorted({*map(str.lower, wanted)} & {*map(str.lower, unwanted)}):
            raise TempbootError(f'"{both[0]}" is in both {seeds} and {negatives}. Remove it from one.')
        for_labels = beside_a_corpus(options) if corpus else options
        documents = tuple(document for path in labelled or () for document in read_labelled(path, for_labels))
        labels = _labels(documents) | ({label} if seeds or negatives else set())

        start_folder = None if start is None or start in ("bundled", "scratch") else Path(start)
        started_from = load_pipeline(start_folder) if start_folder else None
        base = base or recipe.base or (start if started_from else None)
        nlp = open_base(base, lang, labelled=bool(documents))
        first = _first_model(start, started_from, nlp, labels)
        in_place = start_folder is not None and start_folder.resolve() == output.resolve()
        replaced = load_pipeline(output) if (output / "config.cfg").exists() and not in_place else None
        if replaced:
            _check_replaceable(replaced, output, nlp, language_given=bool(lang))

        with open_executor(workers, scheduler) as executor:
            # Parsing is by far the slowest step, so it is done only for a learner that can use it.
            parses = recipe.base or documents or _needs_annotation(first.rules, replaced)
            reader = nlp if parses else blank_pipeline(nlp.lang or "xx")
            text = build_corpus(read_corpus(corpus, options), reader, cache, executor) if corpus else Corpus()
            given = repr((wanted, unwanted, documents, label, nlp.lang, base, nlp.vocab.vectors.shape))
            checkpoints = Checkpoints.of_run(cache, recipe.text, text.fingerprint, given, *_bytes_of(first))
            task = Task(nlp, text, checkpoints, wanted, unwanted, documents, label, _show_iteration)
            outcome = recipe(task, first)
            if replaced:
                inherited = read_inherited(output, start_folder)
                rules = with_corrections_of(model_of(replaced).rules, outcome.model.rules, inherited)
                outcome = replace(outcome, model=outcome.model.with_rules(rules))
            known = {*first.rules.rules, *written_knowledge(nlp.lang or "").rules}
            summary = write_report(report, task, outcome, known)

        # The pipeline that read the user's text has its words in the vocabulary, so a fresh one is saved.
        fresh = open_base(base, lang, labelled=bool(documents))
        result = assemble(fresh, outcome.model, replaced or started_from)
        with atomic_folder(output) as draft:
            result.to_disk(draft)
            if start_folder and not in_place:
                write_inherited(draft, start_folder, first.rules.corrections.lines)
                if (start_folder / ANSWERS_FILE).exists() and not (output / ANSWERS_FILE).exists():
                    shutil.copyfile(start_folder / ANSWERS_FILE, draft / ANSWERS_FILE)
            (draft / "learning.cfg").write_text(recipe.text + "\n", encoding="utf-8", newline="\n")
        checkpoints.clear()
        if checkpoints.resumed:
            typer.echo(f"Resumed: an earlier run had finished {checkpoints.resumed} steps.", err=True)
        if corpus:
            typer.echo(
                f"The cache in {cache_path(cache)} holds {cache_bytes(cache) / 1e6:,.0f} MB.", err=True
            )
        for name in idle_classes(outcome.model.rules):
            typer.echo(f"No rule uses <{name}>, so your changes to that class have no effect.", err=True)
        _show_summary(summary, text, output, report)


def _check_outputs(output: Path, report: Path, inputs: list[Path | None]) -> None:
    check_output_folder(output)
    check_not_input(output, inputs)
    check_not_input(report, inputs)
    if output.resolve() in (report.resolve(), *report.resolve().parents):
        raise TempbootError(f"The report quotes your text, so {report} may not lie in the pipeline {output}.")
    if report.is_dir():
        raise TempbootError(f"--report: {report} is a folder. Name a file.")


def _check_replaceable(replaced: Language, output: Path, nlp: Language, language_given: bool) -> None:
    """A forgotten option must not put a broken or foreign pipeline in the place of a working one."""
    if replaced.lang != nlp.lang and not language_given:
        raise TempbootError(
            f"{output} is a pipeline for {replaced.lang}. Give --lang {replaced.lang} to retrain it, or "
            f"--lang {nlp.lang} to replace it."
        )
    if not nlp.pipe_names and _needs_annotation(RuleSet(), replaced):
        raise TempbootError(
            f"The corrections in {output} need lemmas, tags, chunks or entities. Give --base, as in "
            "--base en_core_web_sm."
        )


def _needs_annotation(rules: RuleSet, replaced: Language | None) -> bool:
    own = model_of(replaced).rules.with_rules(()) if replaced else RuleSet()
    return any(Tagger(each).matcher.layers for each in (rules, own))


def _labels(documents: Sequence[Document]) -> set[str]:
    spans = {span["label"] for document in documents for span in document.spans}
    return spans.union(*(document.roles or () for document in documents))


def _first_model(start: str | None, started_from: Language | None, nlp: Language, labels: set[str]) -> Model:
    for label in sorted(labels):
        check_label(label)
    if started_from:
        if started_from.lang != nlp.lang:
            raise TempbootError(f"{start} is a pipeline for {started_from.lang}, not for {nlp.lang}.")
        return model_of(started_from)
    if start == "bundled" and nlp.lang != "en":
        raise TempbootError(f"The bundled model is English. For {nlp.lang}, use --start scratch.")
    if start == "bundled" or (start is None and nlp.lang == "en" and DEFAULT_LABEL in labels):
        return Model(artifact.bundled_rules(), artifact.bundled_soft())
    return Model()


def _bytes_of(model: Model) -> list[bytes]:
    return [artifact.rules_to_bytes(model.rules), artifact.soft_to_bytes(model.soft) if model.soft else b""]


def _show_iteration(iteration: Iteration) -> None:
    figures = (f"{name} {round(value, 3):,}" for name, value in iteration.figures.items())
    typer.echo(f"From {iteration.stage}, iteration {iteration.number}: {', '.join(figures)}", err=True)


def _show_summary(summary: Summary, text: Corpus, output: Path, report: Path) -> None:
    found = f", which find {summary.spans:,} spans in {text.words:,} words" if text.shards else ""
    typer.echo(f"\nThe pipeline has {summary.rules:,} rules{found}.")
    if summary.top_rules:
        typer.echo("The rules that match most, new ones first, each with an example:")
    for row in summary.top_rules:
        typer.echo(f"{row.count:>8,}  {row.rule}\n{'':12}{row.quotes[0] if row.quotes else ''}")
    if unseen := summary.unseen_seeds:
        more = f" and {len(unseen) - _SEEDS_SHOWN} more" if len(unseen) > _SEEDS_SHOWN else ""
        typer.echo(f"Seeds that never occurred: {'; '.join(unseen[:_SEEDS_SHOWN])}{more}")
    model = shlex.quote(str(output))
    typer.echo(
        f"\nPipeline: {output}\nRules:    {output / artifact.HARD_RULES / artifact.RULES_FILE}\n"
        f"Report:   {report}\n\nNext, read the report, then tag your own text:\n"
        f"  tempboot tag YOUR_TEXT --model {model} --output tagged.jsonl"
    )
