"""A scorer as plain data for msgpack."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Model

from .arrays import parameter, set_parameter
from .judge.features import RuleSource
from .phrases.counted import COUNTED, slot_bigrams
from .phrases.discourse import Discourse
from .phrases.suggesters import PhraseSource, SlotSource
from .scorer import Scorer
from .table import Source
from .weighted import WEIGHTED, weighted_slots

# A file names one of these. Going through spaCy's registry would let it call any registered function.
_ARCHITECTURES: dict[str, Callable[..., Model]] = {WEIGHTED: weighted_slots, COUNTED: slot_bigrams}
_SOURCES: dict[Any, Callable[..., Source]] = {
    "rules": RuleSource,
    "phrases": PhraseSource,
    "slots": SlotSource,
}


def sized(architecture: Model, features: int, labels: int) -> Model:
    """A new model of the same architecture and settings."""
    model = _ARCHITECTURES[architecture.name](**architecture.attrs["settings"])
    model.set_dim("nV", features + 1)
    model.set_dim("nO", labels)
    return model.initialize()


def _floats(array: Any) -> dict[str, Any]:
    return {"shape": array.shape, "data": np.asarray(array, "<f4").tobytes()}


def _array(record: dict[str, Any]) -> np.ndarray:
    return np.frombuffer(record["data"], "<f4").reshape(record["shape"]).astype(np.float32)


def scorer_to_record(scorer: Scorer) -> dict[str, Any]:
    model = scorer.model
    return {
        "source": scorer.source.to_record(),
        "architecture": model.name,
        "settings": model.attrs["settings"],
        "parameters": {name: _floats(parameter(model, name)) for name in model.param_names},
        "labels": scorer.labels,
        "features": scorer.features.astype("<u8").tobytes(),
        "thresholds": scorer.thresholds,
        "judged": sorted(scorer.judged),
        "discourse": _floats(scorer.discourse.weights) if scorer.discourse else None,
    }


def scorer_from_record(record: dict[str, Any]) -> Scorer:
    source = {
        name: tuple(value) if isinstance(value, list) else value for name, value in record["source"].items()
    }
    features = np.frombuffer(record["features"], "<u8").astype(np.uint64)
    architecture = _ARCHITECTURES[record["architecture"]](**record["settings"])
    model = sized(architecture, len(features), len(record["labels"]))
    for name in model.param_names:
        set_parameter(model, name, _array(record["parameters"][name]).reshape(parameter(model, name).shape))
    return Scorer(
        _SOURCES[source.pop("kind")](**source),
        model,
        tuple(record["labels"]),
        features,
        tuple(record["thresholds"]),
        frozenset(record["judged"]),
        Discourse(_array(record["discourse"])) if record["discourse"] else None,
    )
