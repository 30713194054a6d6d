"""The files beside a learned pipeline that quote the user's text: the report and the suggestions."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

from ..errors import TempbootError
from ..files.outputs import atomic_file, beside, check_not_in_output, check_not_input
from ..learn.suggestions.file import HEADER, is_filled_in, suggestions_text
from ..learn.task import Suggestion

_REPORT_TITLE = "<title>What tempboot learned</title>"
_HEAD_CHARACTERS = 4096


def report_path(given: Path | None, output: Path, inputs: Sequence[Path | None]) -> Path:
    """A report replaces nothing but an earlier report."""
    path = _checked(given or beside(output, "report.html"), "--report", output, inputs)
    head = _text_of(path, _HEAD_CHARACTERS)
    if head and _REPORT_TITLE not in head:
        raise TempbootError(f"{path} is not an earlier report. Name another file with --report.")
    return path


def suggestions_path(given: Path | None, output: Path, inputs: Sequence[Path | None]) -> Path:
    if given is None:
        return _checked(
            _free_name(beside(output, "suggestions.txt"), inputs), "--suggestions", output, inputs
        )
    if _holds_work(_checked(given, "--suggestions", output, inputs)):
        raise TempbootError(f"{given} holds lines of yours. Name another file with --suggestions.")
    return given


def write_suggestions(path: Path, suggestions: Sequence[Suggestion]) -> Path:
    """Returns where they went, as the user may have filled in the file during the run."""
    path = _free_name(path)
    with atomic_file(path, private=True) as draft:
        draft.write_text(suggestions_text(suggestions), encoding="utf-8", errors="replace", newline="\n")
    return path


def _checked(path: Path, option: str, output: Path, inputs: Sequence[Path | None]) -> Path:
    check_not_input(path, inputs)
    if output.resolve() in (path.resolve(), *path.resolve().parents):
        raise TempbootError(f"{option}: {path} quotes your text, so it may not lie in the pipeline {output}.")
    if path.is_dir():
        raise TempbootError(f"{option}: {path} is a folder. Name a file.")
    check_not_in_output(path)
    return path


def _free_name(path: Path, inputs: Sequence[Path | None] = ()) -> Path:
    """The path, or the first with a number in it, that holds no work of the user's."""
    given = {each.resolve() for each in inputs if each}
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if name.resolve() not in given and not _holds_work(name))


def _holds_work(path: Path) -> bool:
    text = _text_of(path)
    return bool(text) and (not text.startswith(HEADER) or is_filled_in(text))


def _text_of(path: Path, characters: int = -1) -> str:
    if not path.is_file():
        return ""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(characters)
