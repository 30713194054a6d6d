"""A config file as the learners that it chooses."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from typing import Any

from confection import ConfigValidationError
from spacy.util import load_config, registry

from ..errors import TempbootError
from .task import Learner, Model, Outcome, Task

CONFIGS = Path(__file__).parent.parent / "configs"


@dataclass(frozen=True)
class Recipe:
    text: str
    """The config, with its overrides."""
    base: str | None
    """The pipeline that the learners need, if a tokenizer is not enough."""
    seeds: Learner | None
    labelled: Learner | None

    def check(self, *, seeds: bool, labelled: bool) -> None:
        """Refuse input that the config has no learner for."""
        if seeds and not self.seeds:
            raise TempbootError(
                "The config has no [seeds] section, so it cannot learn from seeds or negatives."
            )
        if labelled and not self.labelled:
            raise TempbootError(
                "The config has no [labelled] section, so it cannot learn from labelled documents."
            )

    def __call__(self, task: Task, start: Model) -> Outcome:
        """Learn from the seeds and negatives, then on top of that from the labelled documents."""
        outcome = Outcome(start)
        for learner, given in ((self.seeds, task.seeds or task.negatives), (self.labelled, task.labelled)):
            if learner and given:
                step = learner(task, outcome.model)
                kept = None if step.kept is None else len(outcome.history) + step.kept
                # What was found out about the seeds outlasts the learning from labelled documents.
                first = outcome if outcome.history else step
                outcome = replace(first, model=step.model, history=outcome.history + step.history, kept=kept)
        return replace(outcome, model=outcome.model.with_rules(outcome.model.rules))


def load_recipe(config: str | Path = "default", overrides: Mapping[str, Any] | None = None) -> Recipe:
    """Read a config from its path, or one of the package's by its name."""
    # The shipped configs are also found as configs/NAME.cfg.
    name = Path(config).stem if Path(config).parent == Path("configs") else config
    path = Path(config) if Path(config).is_file() else CONFIGS / f"{name}.cfg"
    if not path.is_file():
        names = ", ".join(sorted(each.stem for each in CONFIGS.glob("*.cfg")))
        raise TempbootError(f"{config}: no such config. Give a file, or one of: {names}.")
    _register_parts()
    try:
        parsed = load_config(path, overrides=dict(overrides or {}), interpolate=True)
        resolved = registry.resolve(parsed)
    except (ConfigValidationError, ValueError) as error:
        # confection ends its message with the whole config as a dict.
        lines = [line for line in str(error).strip().splitlines() if not line.startswith("{")]
        raise TempbootError(f"{path}: " + "\n".join(lines).strip()) from None
    base = resolved.get("learning", {}).get("base")
    return Recipe(parsed.to_str(), base, resolved.get("seeds"), resolved.get("labelled"))


def _register_parts() -> None:
    for module in walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)
