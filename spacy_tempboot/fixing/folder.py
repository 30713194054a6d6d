"""A pipeline's folder with its examples. Every change is made under a lock, to the files as they then are."""

import json
from dataclasses import asdict, replace
from pathlib import Path

from spacy.util import is_package

from ..artifact import CORRECTIONS_FILE, HARD_RULES, read_text
from ..errors import TempbootError
from ..files.output_folders import snapshot
from ..files.outputs import (
    atomic_file,
    atomic_folder,
    beside,
    check_not_in_output,
    check_output_folder,
    locked,
)
from ..pipeline.loading import load_pipeline
from ..review.answers import append_line
from ..review.trial_model import TrialModel, rules_component
from .examples import Example
from .planning import is_same_place, planned

EXAMPLES_FORMAT = 1


class Outdated(TempbootError):
    """Someone else has changed what a request was based on."""


def examples_file(model: Path) -> Path:
    return beside(model, "examples.jsonl")


class ModelFolder:
    """One that does not exist yet is the bundled model, and is written when it is first changed."""

    def __init__(self, path: Path, lang: str | None = None) -> None:
        self.path, self._lang, self.file = path, lang, examples_file(path)
        self._opened: tuple[object, TrialModel] | None = None

    @property
    def exists(self) -> bool:
        return (self.path / "config.cfg").is_file()

    @property
    def model(self) -> TrialModel:
        """As it now is on disk."""
        state = snapshot(self.path)
        if not self._opened or self._opened[0] != state:
            is_new = not state and not (self.path.is_file() or is_package(str(self.path)))
            self._opened = state, TrialModel.of(load_pipeline(None if is_new else self.path, lang=self._lang))
        return self._opened[1]

    def examples(self) -> list[Example]:
        found = []
        for number, line in enumerate(read_text(self.file).split("\n") if self.file.exists() else (), 1):
            try:
                if line.strip():
                    record = json.loads(line)
                    if record.pop("format") > EXAMPLES_FORMAT:
                        raise TempbootError("It is from a newer release. Upgrade spacy_tempboot.")
                    found.append(Example(**record))
            except TempbootError as error:
                raise TempbootError(f"{self.file}, line {number}: {error}") from None
            except (ValueError, KeyError, TypeError, AttributeError):
                raise TempbootError(f"{self.file}, line {number} is damaged. Mend or delete it.") from None
        return found

    def failing(self) -> list[Example]:
        model = self.model
        return [example for example in self.examples() if not example.holds(model)]

    def plan(self, example: Example) -> Example:
        return planned(replace(example, lines=""), self.model, self.examples())

    def save(self, example: Example) -> Example:
        """Save a planned example, if its lines are still those that its plan would have."""
        with locked(self.path):
            if self.plan(example).lines != example.lines:
                raise Outdated("The model has changed meanwhile, and so has this fix. Try it again.")
            corrections, kept = self.corrections_file(), self.examples()
            # The lines of an example that this one replaces are outranked, and go when it is undone.
            replaced = [each for each in kept if is_same_place(each, example)]
            lines = "\n".join(filter(None, [*(each.lines for each in replaced), example.lines]))
            if example.lines:
                append_line(corrections, example.lines)
            saved = replace(example, lines=lines)
            self._write([*(each for each in kept if each not in replaced), saved])
            return saved

    def undo(self, example: Example) -> None:
        with locked(self.path):
            kept = self.examples()
            if example not in kept:
                raise Outdated("That fix has been undone or replaced already.")
            kept.remove(example)
            file = self.corrections_file()
            before = read_text(file)
            lines = before.split("\n")[::-1]
            for line in filter(None, example.lines.split("\n")):
                if line in lines:
                    lines.remove(line)
            _rewrite(file, "\n".join(lines[::-1]))
            try:
                self._write(self._mended(kept))
            except TempbootError as error:
                _rewrite(file, before)
                raise TempbootError(f"A later correction depends on that fix: {error}") from None

    def keep_true(self, start: Path | None = None) -> list[Example]:
        """After retraining: take over a start's examples, and mend those that fail. It returns the rest."""
        inherited = ModelFolder(start).examples() if start else []
        if not (inherited or self.file.exists()):
            return []
        with locked(self.path):
            own = self.examples()
            others = [each for each in inherited if not any(is_same_place(each, mine) for mine in own)]
            self._write(self._mended(others + own))
            return self.failing()

    def _mended(self, examples: list[Example]) -> list[Example]:
        examples, model = list(examples), self.model
        for number, example in enumerate(examples):
            try:
                lines = planned(replace(example, lines=""), model, examples).lines
            except TempbootError:
                continue
            if lines:
                append_line(self.corrections_file(), lines)
                examples[number], model = (
                    replace(example, lines=f"{example.lines}\n{lines}".strip()),
                    self.model,
                )
        return examples

    def corrections_file(self) -> Path:
        nlp = self.model.nlp
        with locked(self.path):
            if not self.exists:
                if is_package(str(self.path)):
                    raise TempbootError(
                        f"{self.path} is an installed package. Fix the folder that it was built from."
                    )
                check_output_folder(self.path)
                check_not_in_output(self.path)
                with atomic_folder(self.path) as draft:
                    nlp.to_disk(draft)
        if not (component := rules_component(nlp)):
            raise TempbootError(f"{self.path} has no {HARD_RULES}, which is where corrections are kept.")
        return self.path / component / CORRECTIONS_FILE

    def _write(self, examples: list[Example]) -> None:
        lines = (
            json.dumps({"format": EXAMPLES_FORMAT, **asdict(each)}, ensure_ascii=False) for each in examples
        )
        with atomic_file(self.file, private=True) as draft:
            draft.write_text(
                "".join(f"{line}\n" for line in lines), encoding="utf-8", errors="backslashreplace"
            )


def _rewrite(file: Path, text: str) -> None:
    with atomic_file(file) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")
