"""Writing a learned pipeline, in the place of an earlier one or not, with all the user's work in it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language

from ..artifact import ANSWERS_FILE, FORMAT_VERSION, NORMALIZER
from ..artifact.edits import short_hash, without_deleted_members
from ..files.output_folders import PIPELINE, snapshot
from ..files.outputs import OutputChanged, atomic_folder
from ..patterns.rules import Corrections
from .assembly import assemble, load_without_words, model_of, open_base, own_component
from .retraining import with_corrections_of
from .task import Model
from .upgrade.model import has_old_grammar, upgrade_rules

INHERITED_FILE = "inherited.json"
"""Hashes of the corrections that came from `--start`, by which the pipeline's own are told apart."""
CONFIG_FILE = "learning.cfg"

# spaCy works these out from the pipeline, or they describe its training.
_DERIVED_META = ("lang", "spacy_version", "spacy_git_version", "performance")


@dataclass(frozen=True)
class Destination:
    output: Path
    start: Path | None
    """The pipeline that the run started from."""
    base: str | None
    lang: str
    labelled: bool

    @property
    def in_place(self) -> bool:
        return self.start is not None and self.start.resolve() == self.output.resolve()

    def corrected(self, model: Model, replaced: Language | None) -> Model:
        """The learned model with the corrections of the pipeline that it replaces."""
        if not replaced:
            return model.with_rules(without_deleted_members(model.rules))
        old = model_of(replaced).rules
        if has_old_grammar(old, replaced.lang or ""):
            old = upgrade_rules(old)
        # A start that has only comments gives no lines.
        gives_lines = not self.in_place and model.rules.corrections != Corrections()
        learned = model.rules if gives_lines else replace(model.rules, corrections=Corrections())
        return model.with_rules(with_corrections_of(old, learned, self._inherited() or ()))

    def save(self, model: Model, config: str) -> Language:
        """The output is read again now, as the user may have gone on correcting it during the run."""
        while True:
            with suppress(OutputChanged):
                return self._save(model, config)

    def _save(self, model: Model, config: str) -> Language:
        as_read = snapshot(self.output)
        replaced = load_without_words(self.output) if (self.output / "config.cfg").exists() else None
        started_from = load_without_words(self.start) if self.start and not self.in_place else None
        # The pipeline that read the user's text has its words in the vocabulary, so a fresh one is saved.
        earlier, folder = (replaced, self.output) if replaced else (started_from, self.start)
        if earlier and folder and earlier.lang == self.lang and not self._needs_base_other_than(folder):
            nlp = earlier
        else:
            nlp = open_base(self.base, self.lang, self.labelled)
        assemble(nlp, self.corrected(model, replaced), earlier)
        if replaced:
            nlp.meta.update({key: value for key, value in replaced.meta.items() if key not in _DERIVED_META})
            if started_from and self._inherited() is None:
                _add_missing_terms(nlp, started_from)

        with atomic_folder(self.output, PIPELINE, as_read) as draft:
            nlp.to_disk(draft)
            (draft / CONFIG_FILE).write_text(config + "\n", encoding="utf-8", newline="\n")
            self._write_answers(draft)
            if self.start and not self.in_place:
                lines = list(map(short_hash, model.rules.corrections.lines))
                record = {"format": FORMAT_VERSION, "start": self.start.resolve().name, "lines": lines}
                srsly.write_json(draft / INHERITED_FILE, record)
        return nlp

    def _needs_base_other_than(self, folder: Path) -> bool:
        # For labelled documents, the base gains a component.
        return self.base is not None and (self.labelled or Path(self.base).resolve() != folder.resolve())

    def _inherited(self) -> set[str] | None:
        """Without a record for this start, every line counts as the output's own, so none is lost."""
        with suppress(ValueError, KeyError, TypeError):
            record: Any = srsly.read_json(self.output / INHERITED_FILE)
            if self.start and not self.in_place and record["start"] == self.start.resolve().name:
                return set(map(short_hash, record["lines"]) if record["format"] == 1 else record["lines"])
        return None

    def _write_answers(self, draft: Path) -> None:
        files = (folder / ANSWERS_FILE for folder in (self.output, self.start) if folder)
        lines = dict.fromkeys(
            line for file in files if file.exists() for line in file.read_bytes().splitlines()
        )
        if lines:
            (draft / ANSWERS_FILE).write_bytes(b"".join(line + b"\n" for line in lines))


def _add_missing_terms(nlp: Language, other: Language) -> None:
    normalizer, others = own_component(nlp, NORMALIZER), own_component(other, NORMALIZER)
    if normalizer and others:
        normalizer.add_terms({**others.terms, **normalizer.terms})
