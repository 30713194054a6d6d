"""The models that ship with the package."""

from functools import cache
from pathlib import Path

from ..lang.locale import locale_of
from ..patterns.rules import RuleSet
from ..patterns.tagger import Tagger
from ..soft.model import SoftModel
from .layout import HARD_RULES, SOFT_PATTERNS
from .rules import read_rules
from .weights import read_soft

BUNDLED = Path(__file__).parent.parent / "bundled"
"""A folder for each bundled language, and in it one for each component, as in a saved pipeline."""


@cache
def bundled_rules(lang: str = "en") -> RuleSet:
    """The rules that ship for a language, or else what CLDR knows of it."""
    folder = BUNDLED / lang / HARD_RULES
    return read_rules(folder) if folder.is_dir() else locale_of(lang).rules


@cache
def bundled_soft(lang: str = "en") -> SoftModel:
    """In a language that ships no weights, the rules alone decide."""
    folder, rules = BUNDLED / lang / SOFT_PATTERNS, bundled_rules(lang)
    return read_soft(folder, rules) if folder.is_dir() else SoftModel(rules)


@cache
def bundled_tagger(lang: str) -> Tagger:
    return Tagger(bundled_rules(lang))
