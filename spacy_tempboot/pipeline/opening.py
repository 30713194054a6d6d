"""Opening a model for tagging. spaCy is imported only for a pipeline that has more than our components."""

from collections.abc import Mapping
from configparser import Error as ConfigError
from dataclasses import fields, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from .. import artifact
from ..artifact import HARD_RULES, NORMALIZER, SOFT_PATTERNS
from ..core.detection import likeliest_languages
from ..core.model import Model, tokenless_model
from ..core.records import Record
from ..core.regions import with_region
from ..core.values import ValueReader
from ..core.windows import Window
from ..errors import TempbootError
from ..lang.locale import ENGLISH
from ..lang.spacy_languages import is_spacy_language
from ..lang.tags import AUTO
from ..patterns.tagger import Tagger
from ..soft.decoding import Decider
from ..text.cache import lasting_objects
from ..timex.settings import Settings

SETTINGS = tuple(field.name for field in fields(Settings))


@lasting_objects()
def open_model(path: str | Path | None, settings: Mapping[str, Any], lang: str | None) -> Model:
    """The model of the pipeline that `load_pipeline` gives for the same arguments."""
    lang, settings = with_region(lang, settings)
    if lang == AUTO:
        if path:
            raise TempbootError(f'{path} has its own language. Leave out the language "auto".')
        return _detecting(settings)
    if model := _saved(Path(path), settings, lang) if path else _bundled(settings, lang or ENGLISH):
        return model
    from .loading import load_pipeline
    from .tagging import model_of

    return model_of(load_pipeline(path, settings, lang), is_private=True)


def _detecting(settings: Mapping[str, Any]) -> Model:
    """Hands each text to the bundled model of its language."""
    model_in = cache(lambda lang: open_model(None, settings, lang))
    likeliest_languages("")

    def tag(window: Window, values: bool = True) -> list[Record]:
        lang = likeliest_languages(window.text)[0]
        model = model_in(lang) if values else model_in(lang).spans_only
        return [{**record, "lang": lang} for record in model.tag_whole(window)]

    return replace(model_in(ENGLISH), lang="xx", tag_whole=tag, find_spans=partial(tag, values=False))


def _bundled(settings: Mapping[str, Any], lang: str) -> Model | None:
    if not is_spacy_language(lang):
        return None
    reader = ValueReader(lang, Settings(**settings))
    return tokenless_model(lang, artifact.bundled_tagger(lang), artifact.bundled_deciders(lang), reader)


def _saved(folder: Path, settings: Mapping[str, Any], lang: str | None) -> Model | None:
    """None for any folder that `tempboot bootstrap` could not have written. spaCy then says what is wrong."""
    # It is slow to import, and a bundled model needs no config.
    from confection import Config

    try:
        config = Config().from_disk(folder / "config.cfg")
        nlp = config["nlp"]
        names = {config["components"][name]["factory"]: name for name in nlp["pipeline"]}
        keys = {config["components"][name]["spans_key"] for name in nlp["pipeline"]}
    except (OSError, ValueError, KeyError, TypeError, ConfigError):
        return None
    usual = [HARD_RULES, *(factory for factory in (SOFT_PATTERNS, NORMALIZER) if factory in names)]
    is_usual = [names.get(factory) for factory in usual] == nlp["pipeline"] and len(keys) == 1
    if not is_usual or nlp.get("disabled") or not nlp.get("lang") or lang not in (None, nlp["lang"]):
        return None
    rules, reader = artifact.read_rules(folder / names[HARD_RULES]), None
    soft: tuple[Decider, ...] = ()
    if SOFT_PATTERNS in names:
        soft = artifact.read_deciders(folder / names[SOFT_PATTERNS], rules)
    if NORMALIZER in names:
        saved = config["components"][names[NORMALIZER]]
        if saved.keys() - {"factory", "spans_key", "entity_labels", *SETTINGS}:
            return None
        own = {name: saved[name] for name in SETTINGS if name in saved}
        reader = ValueReader(nlp["lang"], Settings(**{**own, **settings}))
        reader.read_folder(folder / names[NORMALIZER])
    return tokenless_model(nlp["lang"], Tagger(rules), soft, reader)
