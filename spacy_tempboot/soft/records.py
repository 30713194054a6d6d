"""A scorer as plain data for msgpack."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model, NumpyOps

from .arrays import array_from_record, array_to_record, parameter, set_parameter
from .judge.scorer import RuleSource
from .judge.verdicts import RULES
from .phrases.counted import ARCHITECTURES
from .phrases.sources import SOURCES
from .scorer import Scorer
from .table import Source
from .weighted import WEIGHTED, weighted_slots

# A file names one of these. Going through spaCy's registry would let it call any registered function.
_ARCHITECTURES: dict[str, Callable[..., Model]] = {WEIGHTED: weighted_slots, **ARCHITECTURES}
_SOURCES: dict[str, Callable[..., Source]] = {RULES: RuleSource, **SOURCES}


def sized(architecture: Model, features: int, labels: int) -> Model:
    """A new model of the same architecture and settings."""
    model = _ARCHITECTURES[architecture.name](**architecture.attrs["settings"])
    model.set_dim("nV", features + 1)
    model.set_dim("nO", labels)
    # The models are too small to gain from a GPU, and all that handles their arrays is NumPy.
    model.ops = NumpyOps()
    return model.initialize()


def scorer_to_record(scorer: Scorer) -> dict[str, Any]:
    model = scorer.model
    return {
        "source": scorer.source.to_record(),
        "architecture": model.name,
        "settings": model.attrs["settings"],
        "parameters": {name: array_to_record(parameter(model, name)) for name in model.param_names},
        "labels": scorer.labels,
        "features": scorer.features.astype("<u8").tobytes(),
        "thresholds": scorer.thresholds,
        "judged": sorted(scorer.judged),
        **scorer.settings_to_record(),
    }


def scorer_from_record(record: dict[str, Any]) -> Scorer:
    settings: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value for name, value in record["source"].items()
    }
    features = np.frombuffer(record["features"], "<u8").astype(np.uint64)
    architecture = _ARCHITECTURES[record["architecture"]](**record["settings"])
    model = sized(architecture, len(features), len(record["labels"]))
    for name in model.param_names:
        set_parameter(
            model, name, array_from_record(record["parameters"][name]).reshape(parameter(model, name).shape)
        )
    source = _SOURCES[settings.pop("kind")](**settings)
    return source.scorer_class(
        source,
        model,
        tuple(record["labels"]),
        features,
        tuple(record["thresholds"]),
        frozenset(record["judged"]),
        **source.scorer_class.settings_from_record(record),
    )
