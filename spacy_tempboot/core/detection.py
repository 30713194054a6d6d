"""Detecting the language of a text, for `lang="auto"`."""

from functools import cache
from math import log
from typing import Any

from ..artifact import BUNDLED
from ..errors import TempbootError
from ..lang.locale import ENGLISH
from ..lang.spacy_languages import is_spacy_language
from ..lang.tags import read_tag

_SAMPLE_CHARS = 2_000
_BUNDLED_ODDS, _ENGLISH_ODDS = 30, 300
"""Against any other language, before the text is seen. They decide only for texts of a few words."""


@cache
def _detector() -> tuple[Any, dict[str, tuple[str, float]]]:
    """The library's model, and for each of its labels our code and that language's log-odds."""
    try:
        from py3langid.langid import MODEL_FILE, LanguageIdentifier
    except ImportError:
        raise TempbootError('lang="auto" needs a detector: pip install "spacy_tempboot[auto]"') from None
    from ..lang.cldr import cldr_locales

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    priors = {}
    for label in identifier.labels:
        code = read_tag(label).code
        if (BUNDLED / code).is_dir():
            priors[label] = code, log(_ENGLISH_ODDS if code == ENGLISH else _BUNDLED_ODDS)
        elif is_spacy_language(code) and cldr_locales(code):
            priors[label] = code, 0.0
    return identifier, priors


def likeliest_languages(text: str) -> list[str]:
    """Those that have rules, the likeliest first. A text with no letters is taken for English."""
    identifier, priors = _detector()
    middle = max(len(text) - _SAMPLE_CHARS, 0) // 2
    sample = text[middle : middle + _SAMPLE_CHARS]
    if not any(map(str.isalpha, sample)):
        return [ENGLISH]
    scores = (
        (score + priors[label][1], priors[label][0])
        for label, score in identifier.rank(sample)
        if label in priors
    )
    return [code for _, code in sorted(scores, reverse=True)]
