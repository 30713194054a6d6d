"""A config file as the learners that it chooses."""

from collections.abc import Mapping
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

from confection import ConfigValidationError
from spacy.util import load_config, registry

from ..errors import TempbootError
from .task import Learner

CONFIGS = Path(__file__).parent.parent / "configs"


@dataclass(frozen=True)
class Recipe:
    text: str
    """The config, with its overrides."""
    base: str | None
    """The pipeline that the learners need, if a tokenizer is not enough."""
    seeds: Learner | None
    labelled: Learner | None


def load_recipe(config: str | Path = "default", overrides: Mapping[str, Any] | None = None) -> Recipe:
    """Read a config from its path, or one of the package's by its name."""
    path = Path(config) if Path(config).exists() else CONFIGS / f"{config}.cfg"
    if not path.is_file():
        names = ", ".join(sorted(shipped.stem for shipped in CONFIGS.glob("*.cfg")))
        raise TempbootError(f"{config}: no such config. Give a file, or one of: {names}.")
    _register_parts()
    try:
        parsed = load_config(path, overrides=dict(overrides or {}), interpolate=True)
        resolved = registry.resolve(parsed)
    except (ConfigValidationError, ValueError) as error:
        raise TempbootError(f"{path}: {str(error).strip()}") from None
    base = resolved.get("learning", {}).get("base")
    return Recipe(parsed.to_str(), base, resolved.get("seeds"), resolved.get("labelled"))


def _register_parts() -> None:
    for module in walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)
