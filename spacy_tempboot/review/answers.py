"""Saving answers. Both files are only ever appended to, so nothing that is in them can be lost."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..errors import TempbootError
from ..files.outputs import locked

ANSWERS_FORMAT = 1


class Answer(NamedTuple):
    """It names the question and its topic by digests, so the pipeline comes to hold none of the text."""

    question: str
    kind: str
    topic: str
    yes: bool
    applied: bool


@dataclass(frozen=True)
class AnswerFiles:
    log: Path
    """The questions that need not be asked again."""
    corrections: Path

    def read(self) -> list[Answer]:
        if not self.log.exists():
            return []
        answers = []
        for number, line in enumerate(
            self.log.read_text(encoding="utf-8-sig", errors="replace").splitlines(), 1
        ):
            if not line.strip():
                continue
            try:
                record = json.loads(line)
                if record["format"] <= ANSWERS_FORMAT:
                    question, kind, topic, yes, applied = (record[name] for name in Answer._fields)
                    answers.append(Answer(str(question), str(kind), str(topic), bool(yes), bool(applied)))
                    continue
            except (ValueError, KeyError, TypeError):
                raise TempbootError(f"{self.log}, line {number} is damaged. Delete that line.") from None
            raise TempbootError(f"{self.log}, line {number} is from a newer release. Upgrade spacy_tempboot.")
        return answers

    def append(self, answer: Answer, lines: str) -> None:
        # The correction goes first: if the process dies in between, the answer still has its effect.
        with locked(self.log.parent):
            if answer.applied:
                append_line(self.corrections, lines)
            append_line(self.log, json.dumps({"format": ANSWERS_FORMAT, **answer._asdict()}))


def append_line(path: Path, line: str) -> None:
    with path.open("ab+", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 1, 0))
        # An editor may have left the last line open.
        data = b"\n" * (file.read(1) not in (b"", b"\n")) + line.encode() + b"\n"
        try:
            if file.write(data) < len(data):
                raise OSError("the disk is full")
            os.fsync(file.fileno())
        except OSError as error:
            # Half a rule could be another valid rule.
            file.truncate(size)
            raise TempbootError(f"Cannot save in {path}: {error.strerror or error}.") from None
