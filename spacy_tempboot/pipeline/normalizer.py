"""The `temporal_normalizer` component."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields, replace
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc
from spacy.training import Example

from .. import artifact
from ..errors import TempbootError
from ..lang.locale import Locale, locale_of
from ..patterns.tagger import Tagger
from ..text.spans import CharSpan
from ..timex.calendar.reference import reference_time
from ..timex.context.document import normalize
from ..timex.context.expression import Attributes
from ..timex.phrase.grammar import Words
from ..timex.phrase.reading import SpanMeaning
from ..timex.phrase.terms import Term, compile_terms
from ..timex.settings import Settings
from .analysis import analysis_of
from .annotations import read_expressions
from .timex_extensions import Stored, document_anchors, document_time, user_data, values_key

TERMS_FILE = "terms.json"

_Place = tuple[int, int]
_SETTINGS = ("spans_key", "entity_labels", *(field.name for field in fields(Settings)))


def read_values(doc: Doc, key: str) -> dict[_Place, Attributes]:
    """The attributes of each expression in a span group, by its exact characters."""
    return {
        (span.start_char + start, span.start_char + end): {
            name: list(field) if isinstance(field, tuple) else field for name, field in attributes.items()
        }
        for span in doc.spans.get(key, ())
        for start, end, attributes in user_data(doc).get(values_key(span.start_char, span.end_char), ())
    }


@lru_cache(maxsize=8)
def _locale(lang: str, tagger: Tagger | None) -> Locale:
    return locale_of(lang).with_rules(tagger.rule_set) if tagger else locale_of(lang)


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
        self._terms: dict[str, Term] = {}
        self._readings: dict[Words, SpanMeaning] = {}

    @property
    def terms(self) -> dict[str, Term]:
        return dict(self._terms)

    def add_terms(self, terms: Mapping[str, Term]) -> None:
        """Give each term the TIMEX3 attributes, or the meaning of the English expression, that it maps to."""
        self._readings.update(compile_terms(terms))
        for term, meaning in terms.items():
            # Of two spellings with the same words the later one holds, also after saving.
            self._terms.pop(term, None)
            self._terms[term] = meaning if isinstance(meaning, str) else dict(meaning)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, self.predict(doc))
        return doc

    def predict(self, doc: Doc) -> dict[_Place, list[Stored]]:
        """The expressions of each span, by the span's characters."""
        entities = {
            CharSpan(e.start_char, e.end_char, e.label_, "", 1.0): (e.start_char, e.end_char)
            for e in doc.ents
            if e.label_ in self.entity_labels
        }
        grouped = {
            expression: (span.start_char, span.end_char)
            for span, expressions in read_expressions(doc, self.spans_key)
            for expression in expressions
        }
        # The two sets of spans cut the same text differently, so each is read by itself.
        return self._read(doc, entities) | self._read(doc, grouped)

    def _read(self, doc: Doc, spans: dict[CharSpan, _Place]) -> dict[_Place, list[Stored]]:
        stored: dict[_Place, list[Stored]] = {}
        if spans:
            dct, analysis = document_time(doc), analysis_of(doc)
            expressions = list({found[:2]: found for found in sorted(spans)}.values())
            values = normalize(
                analysis.pieces,
                expressions,
                _locale(self.lang, analysis.tagger),
                self.settings,
                reference_time(dct) if dct else None,
                document_anchors(doc),
                self._readings,
            )
            for found, attributes in zip(expressions, values):
                span = spans[found]
                stored.setdefault(span, []).append((found.start - span[0], found.end - span[0], attributes))
        return stored

    def set_annotations(self, doc: Doc, values: dict[_Place, list[Stored]]) -> None:
        for span, stored in values.items():
            user_data(doc)[values_key(*span)] = stored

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
        self._terms, self._readings = {}, {}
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
