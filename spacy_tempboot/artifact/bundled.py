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
SHARED_JUDGE = BUNDLED / "shared" / SOFT_PATTERNS


@cache
def bundled_rules(lang: str = "en") -> RuleSet:
    """The rules that ship for a language, or else what CLDR knows of it."""
    folder = BUNDLED / lang / HARD_RULES
    return read_rules(folder) if folder.is_dir() else locale_of(lang).rules


def is_bundled(rules: RuleSet, lang: str) -> bool:
    """Whether some rules are mostly those of a language's bundled model, and not only CLDR's."""
    shipped = bundled_rules(lang).rules if (BUNDLED / lang).is_dir() else ()
    own = {rule for rule in shipped if rule.meaning and "seed" in rule.stats}
    return 2 * len(own.intersection(rules.rules)) > len(own)


@cache
def bundled_soft(lang: str = "en") -> SoftModel:
    """A language that ships no weights of its own gets the judge whose features need no words."""
    folder = BUNDLED / lang / SOFT_PATTERNS
    return read_soft(folder if folder.is_dir() else SHARED_JUDGE, bundled_rules(lang))


@cache
def bundled_tagger(lang: str) -> Tagger:
    return Tagger(bundled_rules(lang))
