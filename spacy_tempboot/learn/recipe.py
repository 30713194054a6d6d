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
from ..patterns.rules import DEFAULT_LABEL
from ..runs.shards import corpus_of
from .guard import guarded
from .task import Iteration, Learner, Model, Outcome, Task
from .values.steps import TeachValues
from .values.texts import labelled_texts

CONFIGS = Path(__file__).parent.parent / "configs"


@dataclass(frozen=True)
class Recipe:
    text: str
    """The config, with its overrides."""
    base: str | None
    """The pipeline that the learners need, if a tokenizer is not enough."""
    seeds: Learner | None
    labelled: Learner | None
    values: TeachValues | None

    def check(self, *, seeds: bool, labelled: bool) -> None:
        """Refuse input that the config has no learner for."""
        if seeds and not self.seeds:
            raise TempbootError(
                "The config has no [seeds] section, so it cannot learn from seeds or raw text alone."
            )
        if labelled and not self.labelled:
            raise TempbootError(
                "The config has no [labelled] section, so it cannot learn from labelled documents."
            )

    def __call__(self, task: Task, start: Model) -> Outcome:
        """Learn from seeds, negatives and raw text, then on top of that from the labelled documents."""
        outcome, lang = Outcome(start), task.locale.code
        texts = labelled_texts(task.labelled, task.nlp) if self.values else []
        has_values = any("value" in label for text in texts for label in text.labels or ())
        has_rules = any(rule.label == DEFAULT_LABEL for rule in start.rules.rules)

        def with_meanings(outcome: Outcome) -> Outcome:
            if not (
                self.values
                and has_values
                and any(r.label == DEFAULT_LABEL for r in outcome.model.rules.rules)
            ):
                return outcome
            model, figures = self.values.meanings(texts, outcome.model, task.locale)
            task.on_iteration(iteration := Iteration("labelled values", 0, model, figures))
            return _followed(outcome, replace(outcome, model=model, history=[iteration], kept=0))

        outcome = with_meanings(outcome)
        # The text of labelled documents is raw text too.
        reading = (
            task
            if task.corpus.shards or not has_values
            else replace(task, corpus=corpus_of([t.pieces for t in texts]))
        )
        # With no other examples, what the start finds in the raw text serves as the seeds.
        from_text = reading.corpus.shards and has_rules and (texts or not task.labelled)
        if self.seeds and (task.seeds or task.negatives or from_text):
            # The new word forms align more phrases with their values.
            outcome = with_meanings(_followed(outcome, self.seeds(reading, outcome.model)))
        if self.labelled and task.labelled:
            step = self.labelled(task, outcome.model)
            # What was found out about the seeds outlasts the learning from labelled documents.
            outcome = _followed(
                outcome, replace(outcome, model=step.model, history=step.history, kept=step.kept)
            )
        model = outcome.model.with_rules(outcome.model.rules)._replace(changes=start.changes)
        if self.values and has_values:
            model = self.values.weights(texts, model, lang)
        model, comparison = guarded(task, start, model, outcome.rival_lines)
        return replace(outcome, model=model, comparison=comparison)


def _followed(first: Outcome, second: Outcome) -> Outcome:
    kept = None if second.kept is None else len(first.history) + second.kept
    return replace(second, history=first.history + second.history, kept=kept)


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
    return Recipe(
        parsed.to_str(), base, resolved.get("seeds"), resolved.get("labelled"), resolved.get("values")
    )


def _register_parts() -> None:
    for module in walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)
