"""Find time expressions with spaCy, and learn new ones from a few examples and raw text.

Every `spacy.blank()` imports this package, so each public name is imported on its first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .errors import TempbootError as TempbootError
    from .fixing.calls import check as check
    from .fixing.calls import fix as fix
    from .pipeline.extraction import extract as extract
    from .pipeline.hard_rules import HardRules as HardRules
    from .pipeline.loading import load_pipeline as load_pipeline
    from .pipeline.normalizer import Normalizer as Normalizer
    from .pipeline.parsing import parse as parse
    from .pipeline.records import expressions as expressions
    from .pipeline.records import read_values as read_values
    from .pipeline.records import set_expressions as set_expressions
    from .pipeline.soft_patterns import SoftPatterns as SoftPatterns
    from .pipeline.tagging import tag_text as tag_text
    from .timex.objects import duration_of as duration_of
    from .timex.objects import interval_of as interval_of

_MODULES = {
    "extract": ".pipeline.extraction",
    "parse": ".pipeline.parsing",
    "fix": ".fixing.calls",
    "check": ".fixing.calls",
    "load_pipeline": ".pipeline.loading",
    "tag_text": ".pipeline.tagging",
    "expressions": ".pipeline.records",
    "set_expressions": ".pipeline.records",
    "read_values": ".pipeline.records",
    "interval_of": ".timex.objects",
    "duration_of": ".timex.objects",
    "HardRules": ".pipeline.hard_rules",
    "SoftPatterns": ".pipeline.soft_patterns",
    "Normalizer": ".pipeline.normalizer",
    "TempbootError": ".errors",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULES})
