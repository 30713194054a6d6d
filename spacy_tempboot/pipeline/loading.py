"""Opening the pipeline that a command names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language

from ..artifact import HARD_RULES, NORMALIZER, SOFT_PATTERNS
from ..core.regions import with_region
from ..errors import TempbootError
from ..lang.tags import AUTO, read_tag
from ..patterns.tagger import Tagger
from .hard_rules import HardRules
from .soft_patterns import SoftPatterns
from .tokenizer import PIECE_TOKENIZER

COMPONENTS = (HARD_RULES, SOFT_PATTERNS, NORMALIZER)
_STOCK_TOKENIZER = "spacy.Tokenizer.v1"


def load_pipeline(
    model: str | Path | None = None, normalizer: Mapping[str, Any] | None = None, lang: str | None = None
) -> Language:
    """A saved or installed pipeline, or else the bundled model of `lang`, which is English by default.

    `normalizer` changes the settings of that component.
    """
    lang, normalizer = with_region(lang, normalizer or {})
    if model is None:
        nlp = blank_pipeline(lang or "en")
        for name in COMPONENTS:
            nlp.add_pipe(name, config=normalizer if name == NORMALIZER else {})
        return _linked(nlp)
    model = Path(model)
    nlp = _open(model)
    if lang and nlp.lang != lang:
        raise TempbootError(f"The language is {lang}, but {model} is a pipeline for {nlp.lang}.")
    if not {HARD_RULES, SOFT_PATTERNS} & set(factories(nlp).values()):
        raise TempbootError(f"{model} has neither {HARD_RULES} nor {SOFT_PATTERNS}, so it tags nothing.")
    names = [name for name, factory in factories(nlp).items() if factory == NORMALIZER]
    if normalizer and names:
        nlp = _open(model, {"components": {name: dict(normalizer) for name in names}})
    return _linked(nlp)


def _linked(nlp: Language) -> Language:
    for _, component in nlp.pipeline:
        if isinstance(component, SoftPatterns):
            component.train_after(nlp)
    return nlp


def blank_pipeline(lang: str) -> Language:
    """Like `spacy.blank`, but a language whose tokenizer needs another package gets its pieces as tokens."""
    if (lang := read_tag(lang).code) == AUTO:
        raise TempbootError("A pipeline has one language. Only extract, parse and tag can detect it.")
    try:
        language = spacy.util.get_lang_class(lang)
    except (ImportError, AttributeError):
        raise TempbootError(f"spaCy has no language {lang!r}. Give a code such as en, de or zh.") from None
    if language.default_config["nlp"]["tokenizer"]["@tokenizers"] == _STOCK_TOKENIZER:
        return language.from_config()
    config = language.default_config.copy()
    config["nlp"]["tokenizer"], config["initialize"]["tokenizer"] = {"@tokenizers": PIECE_TOKENIZER}, {}
    return language.from_config(config)


def factories(nlp: Language) -> dict[str, str]:
    """The factory of each component that runs."""
    return {name: nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}


def spans_key(nlp: Language) -> str:
    """The span group that the pipeline's last tagger writes."""
    taggers = [name for name, factory in factories(nlp).items() if factory in (HARD_RULES, SOFT_PATTERNS)]
    return nlp.get_pipe_config(taggers[-1])["spans_key"]


def tagger_of(nlp: Language) -> Tagger:
    """The rules behind the spans of the pipeline's last tagger."""
    key = spans_key(nlp)
    taggers = [c for _, c in nlp.pipeline if isinstance(c, HardRules | SoftPatterns) and c.spans_key == key]
    hard = [each for each in taggers[-2:] if isinstance(each, HardRules)]
    return hard[-1].tagger if hard else taggers[-1].own_tagger  # type: ignore[union-attr]


def _open(model: Path, config: dict[str, Any] | None = None) -> Language:
    installed = not model.exists() and spacy.util.is_package(str(model))
    if not installed and not (model / "config.cfg").is_file():
        problem = "is not a pipeline: it has no config.cfg" if model.exists() else "does not exist"
        raise TempbootError(f"{model} {problem}. Give the folder that `tempboot bootstrap` wrote.")
    try:
        return spacy.load(str(model) if installed else model, config=config or {})
    except TempbootError:
        raise
    except Exception as error:
        if str(error).startswith("[E002]"):
            raise TempbootError(
                f"{model} has a component whose factory is not installed. Register it through a "
                f"`spacy_factories` entry point. {str(error).split('. ')[0]}."
            ) from None
        # spaCy reports a broken file with whatever its parser for that file raises.
        raise TempbootError(f"{model} is truncated or damaged: {str(error).strip() or repr(error)}") from None
