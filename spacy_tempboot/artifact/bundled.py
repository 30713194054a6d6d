"""The models that ship with the package."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from ..lang.locale import locale_of
from ..lang.precomputed import Precomputed
from ..patterns.rules import RuleSet
from ..patterns.stored_states import StateTable
from ..patterns.tagger import Tagger
from ..soft.decoding import Decider
from .layout import HARD_RULES, SOFT_PATTERNS
from .rules import read_rules
from .weights import read_deciders, read_soft

if TYPE_CHECKING:
    from ..soft.model import SoftModel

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


def _weights_folder(lang: str) -> Path:
    """A language that ships no weights of its own gets the judge whose features need no words."""
    folder = BUNDLED / lang / SOFT_PATTERNS
    return folder if folder.is_dir() else SHARED_JUDGE


@cache
def bundled_soft(lang: str = "en") -> "SoftModel":
    return read_soft(_weights_folder(lang), bundled_rules(lang))


@cache
def bundled_deciders(lang: str) -> tuple[Decider, ...]:
    return read_deciders(_weights_folder(lang), bundled_rules(lang))


def common_states(lang: str) -> Precomputed:
    """English has no folder of rules, as its grammar is its model."""
    folder = BUNDLED / lang / HARD_RULES
    return Precomputed(f"states-{lang}", folder) if folder.is_dir() else Precomputed(f"states-{lang}")


@cache
def bundled_tagger(lang: str) -> Tagger:
    stored = common_states(lang).read()
    return Tagger(bundled_rules(lang), StateTable(*stored) if stored else None)
