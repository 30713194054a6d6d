"""Registering the parts that a config chooses."""

from collections.abc import Callable
from typing import Any, TypeVar

from spacy.util import registry

Part = TypeVar("Part", bound=Callable[..., Any])


def part(name: str) -> Callable[[Part], Part]:
    """Make a function or dataclass available to configs as `@misc = "spacy_tempboot.NAME"`."""
    return registry.misc(f"spacy_tempboot.{name}")
