"""`tempboot review`"""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import TempbootError
from ..files.outputs import atomic_folder, check_not_input
from ..files.readers import read_corpus
from ..files.sources import STANDARD_STREAM
from ..patterns.rules import DEFAULT_LABEL
from ..pipeline.loading import load_pipeline
from ..report.matches import printable, quote
from ..review.opening import DEFAULT_WORDS, open_review
from ..review.session import Question, Review, examples
from . import options as shared

_REPLIES = {"y": "yes", "n": "no", "s": "skip", "q": "quit"}


def review(
    paths: Annotated[list[Path], typer.Argument(help="Your raw text: files or folders.")],
    model: Annotated[Path, typer.Option("--model", "-m", help="The pipeline that the answers are saved in.")],
    from_bundled: Annotated[
        bool,
        typer.Option("--from-bundled", help="If --model is not there yet, begin it as the bundled model."),
    ] = False,
    questions: Annotated[
        int, typer.Option("--questions", "-n", min=1, help="Stop after this many answers.")
    ] = 50,
    words: Annotated[
        int, typer.Option(min=1, help="How much of the text to use, from its start.")
    ] = DEFAULT_WORDS,
    format: shared.Format = None,
    encoding: shared.Encoding = "utf-8",
    text_column: shared.TextColumn = "text",
    skip_bad: shared.SkipBad = False,
) -> None:
    """Improve a model by answering yes or no about what it finds in your text."""
    if STANDARD_STREAM in paths:
        raise TempbootError("Standard input is where the answers come from. Give the text as a file.")
    with shared.reading(format, encoding, text_column, skip_bad=skip_bad) as options:
        documents = read_corpus(paths, options)
        if from_bundled and not (model / "config.cfg").exists():
            check_not_input(model, paths)
            with atomic_folder(model) as draft:
                load_pipeline(None).to_disk(draft)
        elif not model.exists():
            raise TempbootError(
                f"{model} does not exist. To begin it as the bundled model, add --from-bundled."
            )
        session = open_review(model, documents, words)
        earlier = len(session.answers)
        typer.echo(f"{sum(map(len, session.spans)):,} spans in the text; {earlier:,} answers so far.")
        while len(session.answers) < earlier + questions:
            question = session.next_question()
            if not question:
                typer.echo("\nThere is nothing more worth asking about this text.")
                break
            _show(session, question)
            reply = _reply()
            if reply == "quit":
                break
            if reply == "skip":
                session.skip(question)
            elif session.answer(question, reply == "yes"):
                typer.echo(f"Saved in {session.files.corrections}.")
        given = session.answers[earlier:]
        applied = sum(answer.applied for answer in given)
        typer.echo(
            f"\nAnswers saved: {len(given):,}, corrections among them: {applied:,}. Run this again to go on."
        )


def _show(session: Review, question: Question) -> None:
    proposal, count = question.proposal, len(question.changes)
    thing = "a time expression" if proposal.label == DEFAULT_LABEL else f"a span of {proposal.label}"
    extent = "at least in part" if proposal.removes else "from its first word to its last"
    asked = f"Is the marked text mostly {thing}, {extent}?"
    if proposal.kind == "trim":
        asked = f'Should spans such as these leave out "{proposal.topic}", and be just the marked text?'
    typer.secho(f"\n{len(session.answers) + 1}. {asked}", bold=True)
    for text, start, end in examples(question.changes):
        before, match, after = quote(session.texts[text], start, end)
        typer.echo(f"   {before}{typer.style(f'[{match}]', fg='yellow', bold=True)}{after}")
    effect = "No removes" if proposal.removes else "Yes gives"
    typer.echo(f"{effect} {count:,} span{'s' * (count > 1)} here, by the line: {printable(proposal.line)}")


def _reply() -> str:
    while True:
        try:
            typed = typer.prompt("[y]es, [n]o, [s]kip, [q]uit").strip().lower()
        except typer.Abort:
            return "quit"
        if typed in _REPLIES or typed in _REPLIES.values():
            return _REPLIES.get(typed, typed)
