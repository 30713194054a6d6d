"""One module for each file format, with its reader and its writer."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def deferred(module: str, name: str) -> Callable[..., Any]:
    """A format's function, whose module is imported when it is called. Some libraries are slow to import."""
    return lambda *args, **kwargs: getattr(import_module(f"{__name__}.{module}"), name)(*args, **kwargs)
