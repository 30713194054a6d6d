"""`fix` and `check`, for Python and for the commands."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from ..core.regions import with_region
from ..errors import TempbootError
from ..files.documents import Document
from ..timex.calendar.reference import anchor_dates, reference_time
from .examples import Example, reading
from .folder import ModelFolder
from .planning import Change, Searchable, changes


@dataclass(frozen=True)
class Fix:
    before: str
    after: str
    changes: list[Change]
    """What else it changes in the corpus."""
    example: Example
    folder: ModelFolder

    @property
    def lines(self) -> list[str]:
        """The corrections. There are none if the model already has the example right."""
        return self.example.lines.splitlines()

    def save(self) -> Example:
        return self.folder.save(self.example)


class Failure(NamedTuple):
    text: str
    """With the words in brackets."""
    right: str
    found: str


def previewed(example: Example, folder: ModelFolder, texts: Iterable[Searchable]) -> Fix:
    model, example = folder.model, folder.plan(example)
    before, after = (reading(example.found(each)) for each in (model, model.corrected(example.lines)))
    return Fix(before, after, changes(example, model, texts) if example.lines else [], example, folder)


def fix(
    text: str,
    right: str,
    *,
    model: str | Path,
    dct: str | date | None = None,
    anchors: Mapping[str, Any] | None = None,
    lang: str | None = None,
    corpus: Iterable[str | Document] = (),
    save: bool = True,
    **settings: Any,
) -> Fix:
    """Make a model read the bracketed words of a text rightly, and keep the text as an example.

    `right` is a TIMEX3 value, a meaning in plain English, "none", or a field such as "when=none". A `model`
    folder that does not exist starts as the bundled model of `lang`. The `settings` are those of `extract`.
    """
    if not (isinstance(text, str) and isinstance(right, str)):
        raise TempbootError("fix takes two strings: a text with words in brackets, and what is right.")
    _, settings = with_region(lang, {name: value for name, value in settings.items() if value is not None})
    written = reference_time(dct) if dct else None
    example = Example.marked(text, right, dct=written, anchors=anchor_dates(anchors), settings=settings)
    texts = enumerate([corpus] if isinstance(corpus, str) else corpus)
    documents = (Document(n, each, written) if isinstance(each, str) else each for n, each in texts)
    result = previewed(example, ModelFolder(Path(model), lang), map(Searchable.of, documents))
    if save:
        result.save()
    return result


def check(model: str | Path) -> list[Failure]:
    """The examples of a model's fixes that it gets wrong."""
    folder = ModelFolder(Path(model))
    if not folder.exists:
        raise TempbootError(f"{model} is not a pipeline's folder. `tempboot fix` begins one.")
    return [
        Failure(each.quoted(), each.right, reading(each.found(folder.model))) for each in folder.failing()
    ]
