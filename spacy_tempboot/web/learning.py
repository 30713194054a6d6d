"""Learning again from the page's seeds. It runs `tempboot bootstrap`, and keeps what that prints."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread

from ..artifact import read_text
from ..files.documents import Document
from ..files.outputs import atomic_file, locked
from ..files.writers import write_documents
from ..fixing.folder import ModelFolder, Outdated


class Learning:
    def __init__(self, folder: ModelFolder, seeds: Path) -> None:
        self._folder, self.seeds_file = folder, seeds
        self._busy = Lock()
        self._process: subprocess.Popen[str] | None = None
        self.log: list[str] = []
        self.failed = False

    @property
    def is_running(self) -> bool:
        return self._busy.locked()

    def seeds(self) -> str:
        return read_text(self.seeds_file) if self.seeds_file.exists() else ""

    def save_seeds(self, seeds: str, based_on: str) -> None:
        with locked(self._folder.path):
            if self.seeds() != based_on:
                raise Outdated(
                    "The seeds have been changed elsewhere. Copy your lines, and load the page again."
                )
            with atomic_file(self.seeds_file, private=not self.seeds_file.exists()) as draft:
                draft.write_text(seeds, encoding="utf-8", errors="replace", newline="\n")

    def start(self, documents: Sequence[Document], afresh: bool) -> None:
        """Unless `afresh`, it adds to what the model has learned."""
        options = [f"--output={self._folder.path}", f"--lang={self._folder.model.locale.code}"]
        options += [f"--seeds={self.seeds_file}"] * bool(self.seeds().strip())
        options += [f"--start={self._folder.path.resolve()}"] * (self._folder.exists and not afresh)
        if not self._busy.acquire(blocking=False):
            raise Outdated("The model is being learned already.")
        self.log, self.failed = [f"Documents to read: {len(documents):,}"], True
        Thread(target=self._run, args=(options, documents)).start()

    def _run(self, options: list[str], documents: Sequence[Document]) -> None:
        try:
            with TemporaryDirectory() as scratch:
                if documents:
                    corpus = Path(scratch, "corpus.jsonl")
                    write_documents((Document(n, each.text) for n, each in enumerate(documents)), corpus)
                    options.append(f"--corpus={corpus}")
                command = [sys.executable, "-X", "utf8", "-m", "spacy_tempboot", "bootstrap", *options]
                pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
                with subprocess.Popen(command, encoding="utf-8", errors="replace", **pipes) as process:  # type: ignore[call-overload]
                    self._process = process
                    self.log.extend(line.rstrip() for line in process.stdout if line.strip())
                self.failed = bool(process.returncode)
        finally:
            self._busy.release()

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
