"""Thinc's arrays as NumPy's. They are the same objects, which the two libraries' type stubs do not know."""

from typing import Any

import numpy as np
from thinc.api import Model
from thinc.types import Ragged


def parameter(model: Model, name: str) -> np.ndarray:
    return np.asarray(model.get_param(name))


def set_parameter(model: Model, name: str, values: Any) -> None:
    model.set_param(name, values)


def rows_and_lengths(inputs: Ragged) -> tuple[np.ndarray, np.ndarray]:
    return np.asarray(inputs.dataXd), np.asarray(inputs.lengths)


def array_to_record(array: Any) -> dict[str, Any]:
    return {"shape": array.shape, "data": np.asarray(array, "<f4").tobytes()}


def array_from_record(record: dict[str, Any]) -> np.ndarray:
    return np.frombuffer(record["data"], "<f4").reshape(record["shape"]).astype(np.float32)
