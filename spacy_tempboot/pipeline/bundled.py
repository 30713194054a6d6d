"""What the components use for a language until a model of their own is loaded."""

from functools import cache

from .. import artifact
from ..lang.locale import locale_of
from ..patterns.tagger import Tagger
from ..soft.model import SoftModel


@cache
def bundled_tagger(lang: str) -> Tagger:
    return Tagger(locale_of(lang).rules)


@cache
def bundled_soft(lang: str) -> SoftModel:
    return artifact.bundled_soft() if lang == "en" else SoftModel()
