"""Choosing the most general correction that breaks no example, and finding what else it changes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ..errors import TempbootError
from ..evaluation.differences import Difference, differences
from ..evaluation.labels import overlap
from ..files.documents import Document
from ..lang.examples import context_examples, examples
from ..lang.locale import CUE_PREFIX
from ..patterns.elements import Pattern
from ..patterns.matcher import Matcher
from ..report.matches import printable
from ..review.tagged_texts import needed_words
from ..review.trial_model import TrialModel
from ..text.parts import encodable
from ..text.pieces import Pieces
from .examples import Example, around, reading
from .proposing import Proposer

_REACHES = (150, 1000, 10_000, 45_000)
_NEAR = 50


class Change(NamedTuple):
    """A place that a correction reads otherwise."""

    document: str | int
    quotation: str
    before: str
    after: str


class Searchable(NamedTuple):
    document: Document
    forms: frozenset[str]

    @classmethod
    def of(cls, document: Document) -> "Searchable":
        return cls(document, frozenset(Pieces(encodable(document.text)).forms()))


def planned(example: Example, model: TrialModel, kept: Sequence[Example]) -> Example:
    """The example with its lines, which are none if it already holds."""
    if not model.normalizer and not example.is_none:
        raise TempbootError("This pipeline gives no values, so only `none` can be right.")
    if example.holds(model):
        return example
    # A newer word on the same place replaces an older one.
    standing = [each for each in kept if not is_same_place(each, example) and each.holds(model)]
    others = _other_spans(example, model)
    obstacle, tried = "", {""}
    for lines in Proposer(example, model):
        if lines in tried or printable(lines) != lines.replace("\n", " "):
            continue
        tried.add(lines)
        try:
            corrected = model.corrected(lines)
            if not example.holds(corrected) or _other_spans(example, corrected) != others:
                continue
        except TempbootError:
            # The line is past the limits of the syntax.
            continue
        broken = next((each.quoted() for each in standing if not each.holds(corrected)), "")
        obstacle = broken or _broken_shipped(lines, model, corrected)
        if not obstacle:
            return replace(example, lines=lines)
    raise TempbootError(
        f'Each correction breaks an example, such as "{printable(obstacle)}". Give more of the text.'
        if obstacle
        else f"No correction was found that gives {printable(example.right)}. The model reads "
        f"{printable(reading(example.found(model)))}. Try a meaning in English, or check the text's date."
    )


def is_same_place(first: Example, second: Example) -> bool:
    """Whether the two speak of the same thing, so that they cannot both be kept."""
    context = [(each.text, each.dct, each.anchors, each.settings) for each in (first, second)]
    is_apart = first.wanted and second.wanted and first.wanted.keys().isdisjoint(second.wanted)
    return context[0] == context[1] and overlap(first.place, second.place) and not is_apart


def _other_spans(example: Example, model: TrialModel) -> set[str]:
    """Those that are well clear of the marked words, and are other words."""
    near = {"start": example.start - _NEAR, "end": example.end + _NEAR}
    far = (each["text"].lower() for each in example.records(model) if not overlap(each, near))
    return {words for words in far if not set(words.split()) & set(example.words.lower().split())}


@cache
def _shipped(lang: str) -> list[Searchable]:
    shipped = examples(lang) + context_examples(lang)
    return [Searchable.of(Document(0, each.text, each.dct or None)) for each in shipped]


def _broken_shipped(lines: str, model: TrialModel, corrected: TrialModel) -> str:
    """An example of the language that loses a value, or whose lookalike becomes a span."""
    if lines.startswith(f"<{CUE_PREFIX}date-order>"):
        # That is the user's to choose.
        return ""
    for document, difference in _differences(_shipped(model.locale.code), lines, model, corrected):
        old, new = ({(each.get("value"), each.get("when")) for each in side} for side in difference)
        if not old or old - new:
            return document.text
    return ""


def _differences(
    texts: Iterable[Searchable], lines: str, model: TrialModel, corrected: TrialModel
) -> Iterator[tuple[Document, Difference]]:
    stated, old, new = model.parse(lines), model.core, corrected.core
    needs = needed_words(stated)
    members = [Pattern(member) for own in stated.added_members.values() for member in own]
    # Looking for the lines alone is far quicker than tagging twice.
    matcher = Matcher(
        [*members, *(r.pattern for r in stated.rules)], corrected.tagger.rule_set.corrected_classes()
    )
    is_cue = any(name.startswith(CUE_PREFIX) for name in stated.added_members)
    for document, forms in texts:
        if any(words <= forms for words in needs) and (is_cue or matcher(model.read(document.text))):
            before, after = (tag(document.text, document.dct, document.anchors) for tag in (old, new))
            yield from ((document, difference) for difference in differences(before, after, True))


def changes(example: Example, model: TrialModel, texts: Iterable[Searchable]) -> list[Change]:
    """What an example's lines change in some texts."""
    found, model = [], model.with_settings(example.settings)
    for document, difference in _differences(texts, example.lines, model, model.corrected(example.lines)):
        spans = difference.old + difference.new
        start, end = min(each["start"] for each in spans), max(each["end"] for each in spans)
        quotation = " ".join("".join(around(document.text, start, end)).split())
        found.append(Change(document.id, quotation, reading(difference.old), reading(difference.new)))
    return found


def excerpt(
    document: Document, start: int, end: int, right: str, settings: dict, model: TrialModel
) -> Example:
    """An example with no more of a document than it takes to get the same reading."""
    text = document.text
    records = model.with_settings(settings).core(text, document.dct, document.anchors)
    whole = reading([each for each in records if overlap(each, {"start": start, "end": end})])
    for reach in _REACHES:
        first = text.find(" ", start - reach, start) + 1 if start > reach else 0
        first = max(first, start - reach, 0)
        last = max(text.rfind(" ", end, end + reach), end) if end + reach < len(text) else len(text)
        context = {"dct": document.dct, "anchors": document.anchors, "settings": settings}
        example = Example.within(text[first:last], start - first, end - first, right, **context)
        if reading(example.found(model)) == whole:
            break
    return example
