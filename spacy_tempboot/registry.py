"""Registering the parts that a config chooses.

These are spaCy's own registries. They are opened through catalogue, so that tagging need not import spaCy.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import catalogue

Part = TypeVar("Part", bound=Callable[..., Any])

architectures = catalogue.Registry(("spacy", "architectures"))
_misc = catalogue.Registry(("spacy", "misc"))


def part(name: str) -> Callable[[Part], Part]:
    """Make a function or dataclass available to configs as `@misc = "spacy_tempboot.NAME"`."""
    return _misc(f"spacy_tempboot.{name}")
