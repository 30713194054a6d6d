"""The normaliser without a doc: its language, settings and terms, and the fields that they give."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from .. import artifact
from ..errors import TempbootError
from ..lang.locale import Locale, locale_of
from ..patterns.rules import DEFAULT_LABEL
from ..patterns.tagger import Tagger
from ..text.pieces import Pieces
from ..text.spans import CharSpan
from ..timex.choose.weights import Weights, adjusted_weights, parse_weights
from ..timex.phrase.grammar import Words
from ..timex.phrase.reading import SpanMeaning
from ..timex.phrase.terms import Term, compile_terms
from ..timex.settings import Settings
from ..timex.values import fields_of, linked_text
from ..timex.write.draft import Attributes


@lru_cache(maxsize=8)
def _locale(lang: str, tagger: Tagger | None) -> Locale:
    return locale_of(lang).with_rules(tagger.rule_set if tagger else artifact.bundled_rules(lang))


class ValueReader:
    def __init__(self, lang: str, settings: Settings) -> None:
        self.lang = lang
        self.settings = settings
        self.explain = False
        """Whether each expression also gets `why`, the reasons for its value."""
        self._terms: dict[str, Term] = {}
        self.meanings: dict[Words, SpanMeaning] = {}
        self.adjust(Weights())

    def adjust(self, changes: Weights) -> None:
        """Choose values by the bundled weights plus these, which labelled documents teach."""
        self.changes, self.weights = changes, adjusted_weights(changes)

    @property
    def terms(self) -> dict[str, Term]:
        return dict(self._terms)

    def add_terms(self, terms: Mapping[str, Term]) -> None:
        """Give each term the TIMEX3 attributes, or the meaning of the English expression, that it maps to."""
        self.meanings.update(compile_terms(terms))
        for term, meaning in terms.items():
            # Of two spellings with the same words the later one holds, also after saving.
            self._terms.pop(term, None)
            self._terms[term] = meaning if isinstance(meaning, str) else dict(meaning)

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
        linked = linked_text(pieces, spans, locale, self.settings, dct, anchors, self.meanings)
        found = fields_of(linked, self.weights, self.explain)
        for span, fields in zip(spans, found):
            # What a model finds under another label, such as a name, needs no value to be right.
            if span.rule and span.label != DEFAULT_LABEL and "value" not in fields:
                fields["confidence"] = round(span.score, 3)
        return found

    def keeps(self, fields: Mapping[str, Any]) -> bool:
        """Whether an expression reaches `min_confidence`."""
        return fields["confidence"] >= (self.settings.min_confidence or 0)

    def _add_saved_terms(self, terms: Any, source: str | Path) -> None:
        try:
            self.add_terms(terms)
        except TempbootError as error:
            raise TempbootError(f"{source}: {error}") from None

    def _replace_terms(self, record: dict[str, Any], source: str | Path) -> None:
        self._terms, self.meanings = {}, {}
        self._add_saved_terms(record.get("terms"), source)

    def read_folder(self, folder: Path) -> None:
        """Load the terms and weights of a component's folder, in place of any others."""
        file = folder / artifact.WEIGHTS_FILE
        self.adjust(parse_weights(artifact.read_text(file), file) if file.exists() else Weights())
        file = folder / artifact.TERMS_FILE
        record = read_json(file)
        if isinstance(record, dict) and "format" not in record and "terms" not in record:
            raise TempbootError(
                f'{file}: the mapping belongs under "terms": {{"format": 1, "terms": {{…}}}}.'
            )
        artifact.check_format(record, file)
        self._replace_terms(record, file)


def read_json(path: Path) -> Any:
    try:
        # Unlike srsly's, this parser gives the line of an error.
        return json.loads(path.read_text(encoding="utf-8-sig"))
    except json.JSONDecodeError as error:
        raise TempbootError(f"{path} is truncated, or is not JSON at line {error.lineno}.") from None
    except OSError as error:
        raise TempbootError(f"{path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise TempbootError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
