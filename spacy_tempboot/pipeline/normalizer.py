"""The `temporal_normalizer` component."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from functools import lru_cache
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
from ..errors import TempbootError
from ..lang.locale import Locale, locale_of
from ..patterns.tagger import Tagger
from ..text.pieces import Pieces
from ..text.spans import CharSpan, new_char_span
from ..timex.phrase.grammar import Words
from ..timex.phrase.reading import SpanMeaning
from ..timex.phrase.terms import Term, compile_terms
from ..timex.settings import Settings
from ..timex.values import fields_of, linked_text
from ..timex.write.draft import Attributes
from .analysis import LatestWorkspace, analysis_of
from .annotations import Entry, read_entries
from .records import read_values as read_values
from .timex_extensions import document_anchors, document_time
from .values import Place, Stored, set_span_values

TERMS_FILE = "terms.json"

_SETTINGS = ("spans_key", "entity_labels", *(field.name for field in fields(Settings)))


@lru_cache(maxsize=8)
def _locale(lang: str, tagger: Tagger | None) -> Locale:
    return locale_of(lang).with_rules(tagger.rule_set if tagger else artifact.bundled_rules(lang))


def _setting(name: str) -> Any:
    """A field of the component's `settings` as an attribute of its own, checked when it is assigned."""

    def assign(normalizer: "Normalizer", value: Any) -> None:
        normalizer.settings = replace(normalizer.settings, **{name: value})

    return property(attrgetter(f"settings.{name}"), assign)


class Normalizer(Pipe):
    """Gives a TIMEX3 type and value to the spans of a group, and to date and time entities."""

    mode = _setting("mode")
    date_order = _setting("date_order")
    fiscal_year_end = _setting("fiscal_year_end")
    country = _setting("country")
    timezone = _setting("timezone")

    def __init__(
        self, name: str, lang: str, settings: Settings, *, spans_key: str, entity_labels: Sequence[str]
    ) -> None:
        self.name = name
        self.lang = lang
        self.settings = settings
        self.spans_key = spans_key
        self.entity_labels = list(entity_labels)
        self.explain = False
        """Whether each expression also gets `why`, the reasons for its value."""
        self._workspace = LatestWorkspace()
        self._terms: dict[str, Term] = {}
        self._meanings: dict[Words, SpanMeaning] = {}

    @property
    def terms(self) -> dict[str, Term]:
        return dict(self._terms)

    def add_terms(self, terms: Mapping[str, Term]) -> None:
        """Give each term the TIMEX3 attributes, or the meaning of the English expression, that it maps to."""
        self._meanings.update(compile_terms(terms))
        for term, meaning in terms.items():
            # Of two spellings with the same words the later one holds, also after saving.
            self._terms.pop(term, None)
            self._terms[term] = meaning if isinstance(meaning, str) else dict(meaning)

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

    def locale(self, tagger: Tagger | None) -> Locale:
        """The language with the meanings and cues of these rules."""
        return _locale(self.lang, tagger)

    def values(
        self,
        pieces: Pieces,
        spans: Sequence[CharSpan],
        tagger: Tagger | None,
        dct: str | None,
        anchors: Mapping[str, str],
    ) -> list[Attributes]:
        """The fields of spans in text order, by the meanings of the rules that found them."""
        if not spans:
            return []
        locale = self.locale(tagger)
        return fields_of(
            linked_text(pieces, spans, locale, self.settings, dct, anchors, self._meanings), self.explain
        )

    def set_annotations(self, doc: Doc, values: dict[Place, list[Stored]]) -> None:
        for (start, end), stored in values.items():
            set_span_values(doc, start, end, stored)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        terms: str | None = None,
    ) -> None:
        """Add the terms of a JSON file, if one is given."""
        if terms:
            self._add_saved_terms(_read_json(Path(terms)), terms)

    def _add_saved_terms(self, terms: Any, source: str | Path) -> None:
        try:
            self.add_terms(terms)
        except TempbootError as error:
            raise TempbootError(f"{source}: {error}") from None

    def _load(self, record: dict[str, Any], source: str | Path) -> "Normalizer":
        self._terms, self._meanings = {}, {}
        self._add_saved_terms(record.get("terms"), source)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        settings = {name: getattr(self, name) for name in _SETTINGS}
        return srsly.msgpack_dumps({"format": artifact.FORMAT_VERSION, "terms": self._terms, **settings})

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Normalizer":
        source = "The serialised component"
        record = artifact.unpack(data, source)
        self._load(record, source)
        for name in _SETTINGS:
            setattr(self, name, record.get(name))
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Save the terms. The settings are in the pipeline's config, where `spacy.load` can override them."""
        Path(path).mkdir(parents=True, exist_ok=True)
        srsly.write_json(Path(path) / TERMS_FILE, {"format": artifact.FORMAT_VERSION, "terms": self._terms})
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
        file = Path(path) / TERMS_FILE
        record = _read_json(file)
        if isinstance(record, dict) and "format" not in record and "terms" not in record:
            raise TempbootError(
                f'{file}: the mapping belongs under "terms": {{"format": 1, "terms": {{…}}}}.'
            )
        artifact.check_format(record, file)
        return self._load(record, file)


def _read_json(path: Path) -> Any:
    try:
        # Unlike srsly's, this parser gives the line of an error.
        return json.loads(path.read_text(encoding="utf-8-sig"))
    except json.JSONDecodeError as error:
        raise TempbootError(f"{path} is truncated, or is not JSON at line {error.lineno}.") from None
    except OSError as error:
        raise TempbootError(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise TempbootError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
