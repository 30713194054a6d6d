"""`tempboot review`"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from ..errors import TempbootError
from ..files.outputs import atomic_folder, check_not_in_output, check_not_input
from ..files.readers import read_documents
from ..files.sources import STANDARD_STREAM
from ..patterns.rules import DEFAULT_LABEL
from ..pipeline.loading import load_pipeline
from ..report.matches import one_line, printable, quote
from ..review.opening import DEFAULT_WORDS, open_review
from ..review.session import Question, Review, examples
from ..review.tagged_texts import Passage, TaggedTexts
from ..review.wording import phrase_of, question_text
from . import options as shared

_REPLIES = {"y": "yes", "n": "no", "s": "skip", "q": "quit"}
_HOW_TO_ANSWER = (
    'You may answer with a meaning in plain English, such as "3 days ago", or with `WORDS => MEANING` to '
    "name other words than those marked."
)


def review(
    paths: Annotated[list[Path], typer.Argument(help="Your raw text: files or folders.")],
    model: Annotated[Path, typer.Option("--model", "-m", help="The pipeline that the answers are saved in.")],
    from_bundled: Annotated[
        bool,
        typer.Option("--from-bundled", help="If --model is not there yet, begin it as the bundled model."),
    ] = False,
    lang: shared.Lang = None,
    questions: Annotated[
        int, typer.Option("--questions", "-n", min=1, help="Stop after this many answers.")
    ] = 50,
    words: Annotated[
        int, typer.Option(min=1, help="How much of the text to use, from its start.")
    ] = DEFAULT_WORDS,
    dct: shared.Dct = None,
    format: shared.Format = None,
    encoding: shared.Encoding = "utf-8",
    text_column: shared.TextColumn = "text",
    date_column: shared.DateColumn = None,
    skip_bad: shared.SkipBad = False,
) -> None:
    """Improve a model by answering questions about the spans and values that it finds in your text."""
    if STANDARD_STREAM in paths:
        raise TempbootError("Standard input is where the answers come from. Give the text as a file.")
    is_new = from_bundled and not (model / "config.cfg").exists()
    if not is_new and not model.exists():
        raise TempbootError(f"{model} does not exist. To begin it as the bundled model, add --from-bundled.")
    nlp = load_pipeline(None if is_new else model, lang=lang)
    with shared.reading(
        format, encoding, text_column, date_column=date_column, skip_bad=skip_bad, lang=nlp.lang
    ) as options:
        files = [read_documents(path, replace(options, labels=False, anchors=False)) for path in paths]
        documents = shared.dated(chain.from_iterable(files), dct, options)
        if is_new:
            check_not_input(model, paths)
            check_not_in_output(model)
            with atomic_folder(model) as draft:
                nlp.to_disk(draft)
        session = open_review(model, documents, words, nlp)
        earlier = len(session.answers)
        typer.echo(f"{sum(map(len, session.tagged.spans)):,} spans in the text; {earlier:,} answers so far.")
        if session.tagged.model.normalizer:
            typer.echo(_HOW_TO_ANSWER)
        while len(session.answers) < earlier + questions:
            question = session.next_question()
            if not question:
                typer.echo("\nThere is nothing more worth asking about this text.")
                break
            _show(session, question)
            if not _take_reply(session, question):
                break
        given = session.answers[earlier:]
        applied = sum(answer.applied for answer in given)
        typer.echo(
            f"\nAnswers saved: {len(given):,}, corrections among them: {applied:,}. Run this again to go on."
        )


def _show(session: Review, question: Question) -> None:
    proposal, count = question.proposal, len(question.passages)
    asked = question_text(session, question)
    typer.secho(f"\n{len(session.answers) + 1}. {printable(asked)}", bold=True)
    _show_examples(session.tagged if proposal.removes else question.corrected, examples(question.passages))
    if question.lines:
        effect = "No removes" if proposal.removes else "Yes gives"
        typer.echo(f"{effect} {_spans(count)} here, by {_lines(question.lines)}")
    else:
        typer.echo(f"The text has {count:,} like this. Only a meaning changes the model.")


def _show_examples(tagged: TaggedTexts, passages: Iterable[Passage]) -> None:
    for passage in passages:
        before, match, after = quote(tagged.texts[passage.text], passage.start, passage.end)
        reading = ", ".join(
            filter(None, (one_line(tagged.english(passage)), tagged.fields(passage).get("value")))
        )
        marked = typer.style(f"[{match}]", fg="yellow", bold=True)
        typer.echo(
            f"   {before}{marked}{after}" + (typer.style(f"  => {reading}", fg="cyan") if reading else "")
        )


def _spans(count: int) -> str:
    return f"{count:,} span{'s' * (count != 1)}"


def _lines(lines: str) -> str:
    shown = list(map(printable, lines.split("\n")))
    return f"the line: {shown[0]}" if len(shown) == 1 else "\n   ".join(["the lines:", *shown])


def _take_reply(session: Review, question: Question) -> bool:
    """Returns whether the user wants to go on."""
    prompt = "[y]es, [n]o, [s]kip, [q]uit"
    if session.tagged.model.normalizer and question.proposal.label == DEFAULT_LABEL:
        prompt += f', or the meaning of "{one_line(phrase_of(session, question))}"'
    while True:
        try:
            typed = " ".join(typer.prompt(prompt).split())
        except typer.Abort:
            return False
        reply = _REPLIES.get(typed.lower(), typed.lower())
        if reply == "skip":
            session.skip(question)
        elif reply in ("yes", "no"):
            if session.answer(question, reply == "yes"):
                typer.echo(f"Saved in {session.files.corrections}.")
        elif reply != "quit" and not _take_meaning(session, question, typed):
            continue
        return reply != "quit"


def _take_meaning(session: Review, question: Question, typed: str) -> bool:
    phrase, _, meaning = (part.strip() for part in typed.rpartition("=>"))
    try:
        lines = session.lines_for(question, phrase or phrase_of(session, question), meaning)
    except TempbootError as error:
        typer.echo(printable(str(error)))
        return False
    changes = session.give_meaning(question, lines)
    if lines:
        _show_examples(session.tagged, examples(changes))
        typer.echo(f"That gives {_spans(len(changes))} here, by {_lines(lines)}")
        typer.echo(f"Saved in {session.files.corrections}.")
    else:
        typer.echo("The model already has that meaning.")
    return True
