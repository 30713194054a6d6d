"""The `temporal_normalizer` component."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from operator import attrgetter, itemgetter
from pathlib import Path
from typing import Any

import srsly
from confection import Config
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import load_config

from .. import artifact
from ..core.values import ValueReader, read_json
from ..patterns.tagger import Tagger
from ..text.spans import new_char_span
from ..timex.choose.weights import parse_weights, weight_lines
from ..timex.settings import Settings
from ..timex.write.draft import Attributes
from .analysis import LatestWorkspace, analysis_of
from .annotations import Entry, read_entries, remove_expressions
from .records import read_values as read_values
from .timex_extensions import document_anchors, document_time
from .values import Place, Stored, set_span_values

_SETTINGS = ("spans_key", "entity_labels", *(field.name for field in fields(Settings)))
_WEIGHTS_HEAD = (
    '# What your labels add to the log-odds of a value, or after "sure" to those of a right record.\n'
)


def _setting(name: str) -> Any:
    """A field of the component's `settings` as an attribute of its own, checked when it is assigned."""

    def assign(normalizer: "Normalizer", value: Any) -> None:
        normalizer.settings = replace(normalizer.settings, **{name: value})

    return property(attrgetter(f"settings.{name}"), assign)


class Normalizer(Pipe, ValueReader):
    """Gives a TIMEX3 type and value to the spans of a group, and to date and time entities."""

    mode = _setting("mode")
    date_order = _setting("date_order")
    fiscal_year_end = _setting("fiscal_year_end")
    country = _setting("country")
    timezone = _setting("timezone")
    min_confidence = _setting("min_confidence")

    def __init__(
        self, name: str, lang: str, settings: Settings, *, spans_key: str, entity_labels: Sequence[str]
    ) -> None:
        ValueReader.__init__(self, lang, settings)
        self.name = name
        self.spans_key = spans_key
        self.entity_labels = list(entity_labels)
        self._workspace = LatestWorkspace()

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, self.predict(doc))
        return doc

    def predict(self, doc: Doc) -> dict[Place, list[Stored]]:
        """The expressions of each span, by the span's characters."""
        analysis = analysis_of(doc, self.spans_key)
        entries = read_entries(doc, self.spans_key)
        entities: list[Entry] = [
            (e.start_char, e.end_char, e.start_char, e.end_char, e.label_, "", 1.0, None)
            for e in doc.ents
            if e.label_ in self.entity_labels
        ]
        if not entries and not entities:
            return {}
        workspace = self._workspace(doc, analysis)
        parsed = doc.has_annotation("POS") or doc.has_annotation("MORPH")
        pieces = workspace.annotated(doc) if parsed else workspace.pieces
        dct, anchors = document_time(doc), document_anchors(doc)

        def read(groups: Mapping[Tagger | None, list[Entry]]) -> dict[Place, list[Stored]]:
            known: dict[tuple[int, int, int, int], Attributes] = {}
            for tagger, group in groups.items():
                distinct = {
                    entry[:4]: new_char_span(entry[2:7]) for entry in sorted(group, key=itemgetter(2, 3))
                }
                for place, own in zip(
                    distinct, self.values(pieces, [*distinct.values()], tagger, dct, anchors)
                ):
                    # Of two readings of the same characters, the first that has a value stands.
                    if "value" not in known.get(place, ()):
                        known[place] = own
            values: dict[Place, list[Stored]] = {}
            for (first, last, start, end), own in sorted(known.items()):
                values.setdefault((first, last), []).append((start - first, end - first, own))
            return values

        # Each set of rules cuts the text in its own way, and so does `ner`, so each is read by itself.
        usual = next(iter(analysis.taggers.values()), None)
        by_rules: dict[Tagger | None, list[Entry]] = {}
        for entry in entries:
            by_rules.setdefault(analysis.taggers.get(entry[7] or "", usual), []).append(entry)
        return read({usual: entities}) | read(by_rules) if entities else read(by_rules)

    def set_annotations(self, doc: Doc, values: dict[Place, list[Stored]]) -> None:
        """Store the values. An expression below `min_confidence` gets none, and leaves the span group."""
        doubtful = set()
        for (first, last), stored in values.items():
            if self.min_confidence:
                doubtful |= {(first + a, first + b) for a, b, own in stored if not self.keeps(own)}
                stored = [each for each in stored if self.keeps(each[2])]
            set_span_values(doc, first, last, stored)
        if doubtful and self.spans_key in doc.spans:
            remove_expressions(doc, self.spans_key, doubtful)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        terms: str | None = None,
    ) -> None:
        """Add the terms of a JSON file, if one is given."""
        if terms:
            self._add_saved_terms(read_json(Path(terms)), terms)

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        settings = {name: getattr(self, name) for name in _SETTINGS}
        saved = {"terms": self._terms, "weights": weight_lines(self.changes)}
        return srsly.msgpack_dumps({"format": artifact.FORMAT_VERSION, **saved, **settings})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Normalizer":
        source = "The serialised component"
        record = artifact.unpack(data, source)
        self._replace_terms(record, source)
        self.adjust(parse_weights(record.get("weights", ""), source))
        for name in _SETTINGS:
            setattr(self, name, record.get(name))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """The settings go into the pipeline's config, where `spacy.load` can override them."""
        Path(path).mkdir(parents=True, exist_ok=True)
        srsly.write_json(
            Path(path) / artifact.TERMS_FILE, {"format": artifact.FORMAT_VERSION, "terms": self._terms}
        )
        file = Path(path) / artifact.WEIGHTS_FILE
        file.unlink(missing_ok=True)
        if lines := weight_lines(self.changes):
            file.write_text(_WEIGHTS_HEAD + lines, encoding="utf-8", newline="\n")
        self._update_saved_config(Path(path))

    def _update_saved_config(self, folder: Path) -> None:
        """spaCy has just saved the config that the component was made with, without later assignments."""
        file = folder.parent / "config.cfg"
        config = load_config(file) if file.is_file() else Config()
        saved = config.get("components", {}).get(folder.name, {})
        if saved.get("factory") == artifact.NORMALIZER:
            made_with = config.interpolate()["components"][folder.name]
            settings = {name: getattr(self, name) for name in _SETTINGS}
            if assigned := {name: own for name, own in settings.items() if own != made_with.get(name)}:
                saved.update(assigned)
                config.to_disk(file, interpolate=False)

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "Normalizer":
        self.read_folder(Path(path))
        return self
