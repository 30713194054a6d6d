"""`tempboot explain`"""

from collections.abc import Iterator
from textwrap import indent
from typing import Annotated

import typer

from ..artifact import CORRECTIONS_FILE
from ..errors import TempbootError
from ..evaluation.differences import Span, attributes
from ..files.documents import Document
from ..files.sources import ReadOptions
from ..patterns.rules import DEFAULT_LABEL
from ..pipeline.loading import load_pipeline
from ..pipeline.tagging import tag_text
from ..report.matches import one_line, printable
from ..review.explanation import Explainer, Verdict
from ..review.trial_model import TrialModel, rules_component
from ..text.pieces import Pieces, split_phrase
from ..text.spans import Extent
from . import options as shared

MAX_CHARACTERS = 1000
_PHRASE_PIECES = 8


def explain(
    text: Annotated[str, typer.Argument(help="A sentence or a paragraph.")],
    model: shared.ModelPath = None,
    lang: shared.Lang = None,
    phrase: Annotated[
        str | None,
        typer.Option("--phrase", "-p", help="Explain just this part, whether or not it is tagged."),
    ] = None,
    dct: shared.Dct = None,
    anchors: shared.Anchors = None,
    mode: shared.Anchoring = None,
    fiscal_year_end: shared.FiscalYearEnd = None,
    country: shared.Country = None,
    timezone: shared.Timezone = None,
    date_order: shared.DateOrder = None,
) -> None:
    """Say why a text's spans were tagged or not, how each got its value, and how to change that."""
    if not text.strip() or len(text) > MAX_CHARACTERS:
        raise TempbootError(
            f"Give a text of 1 to {MAX_CHARACTERS:,} characters. For files, use `tempboot tag`."
        )
    spec = shared.model_spec(model, mode, date_order, lang, fiscal_year_end, country, timezone)
    nlp = load_pipeline(spec.path, dict(spec.normalizer), lang)
    options = ReadOptions(date_order=date_order.value if date_order else None, lang=nlp.lang)
    (document,) = shared.dated([Document(0, text)], dct, options, anchors)
    trial = TrialModel.of(nlp)
    values = {(span["start"], span["end"]): span for span in _explained_spans(trial, document)}
    pieces = trial.read(text)
    explainer = Explainer(trial, pieces)

    extents = _occurrences(pieces, phrase) if phrase is not None else _noteworthy(explainer)
    for extent in extents:
        typer.echo("\n".join(_lines(explainer.verdict(*extent), pieces, values)) + "\n")
    if not extents:
        typer.echo(f"No rule matches. Classes: {one_line(explainer.classes(0, len(pieces)))}\n")
    if phrase is None:
        typer.echo('To ask about any other part of the text, add --phrase "its words".')
    typer.echo("To mend a span or a value, give `tempboot fix` the text with the words in [brackets].")
    component = rules_component(nlp)
    if model and model.is_dir() and component:
        typer.echo(f"A fix is one line in {model / component / CORRECTIONS_FILE}.")
    elif component:
        typer.echo(f'A fix is one line for nlp.get_pipe("{component}").add_rules, or in {CORRECTIONS_FILE}.')


def _explained_spans(model: TrialModel, document: Document) -> list[Span]:
    """The pipeline's own spans, each with the reasons for its value."""
    if not model.normalizer:
        return tag_text(model.nlp, document.text)
    model.normalizer.explain = True
    return tag_text(model.nlp, document.text, document.dct, document.anchors)


def _noteworthy(explainer: Explainer) -> list[Extent]:
    extents = sorted({*(span[:2] for span in explainer.spans), *explainer.near_misses()})
    pieces = explainer.pieces
    whole = (1, max((n for n in range(len(pieces)) if pieces[n].text), default=0) + 1)
    # A few words with no match at all are most likely the very expression that the user misses.
    short = whole[1] - whole[0] <= _PHRASE_PIECES and pieces.can_span(*whole)
    return [whole] if short and not extents else extents


def _occurrences(pieces: Pieces, phrase: str) -> list[Extent]:
    wanted = [piece.lower for piece in split_phrase(phrase)]
    words = [piece.lower for piece in pieces.all()]
    extents = [
        (n, n + len(wanted)) for n in range(len(words)) if wanted and words[n : n + len(wanted)] == wanted
    ]
    if not extents:
        raise TempbootError(
            f'--phrase: the text does not have "{one_line(phrase)}" as whole words or numbers.'
        )
    if not any(pieces.can_span(*extent) for extent in extents):
        raise TempbootError("--phrase: no span can start or end inside a run of letters and digits.")
    return [extent for extent in extents if pieces.can_span(*extent)]


def _lines(verdict: Verdict, pieces: Pieces, values: dict[Extent, Span]) -> Iterator[str]:
    start, end = pieces.characters(verdict.start, verdict.end)
    span = values.get((start, end), {}) if verdict.tagged else {}
    facts = attributes(span) + [f"{name}={span[name]}" for name in ("basis", "confidence") if name in span]
    label = f" as {verdict.label}" if verdict.label != DEFAULT_LABEL else ""
    status = f"tagged{label}" if verdict.tagged else f"not tagged{label}"
    heading = f'"{one_line(pieces.text[start:end])}" ({start}-{end}) {status}'
    yield printable(f"{heading}: {' '.join(facts)}") if facts else heading
    if verdict.meaning and "value" in span:
        yield f'  means "{one_line(verdict.meaning)}"'
    if why := span.get("why"):
        yield from (f"  value: {one_line(sentence)}" for sentence in why)
        if "value" not in span:
            yield "  value: To give it one, end a `tag` line for its words with `=>` and their meaning."
    for name in ("readings", "interval"):
        if name in span:
            yield f"  {name}: {', '.join(map(str, span[name]))}"
    for reason in verdict.reasons:
        yield indent("\n".join(printable(line) for line in reason.split("\n")), "  ")
    if verdict.fix:
        yield f"  to {'stop' if verdict.tagged else 'tag'} it: {verdict.fix}"
    else:
        yield "  no one line changes just this without breaking common spans"
