"""What spaCy knows of a language, read from its files. Importing spaCy would take over a second."""

import runpy
from importlib.util import find_spec
from pathlib import Path


def _folder(code: str) -> Path:
    spec = find_spec("spacy")
    assert spec and spec.origin
    return Path(spec.origin).parent / "lang" / code


def is_spacy_language(code: str) -> bool:
    return code.isalpha() and code.islower() and _folder(code).is_dir()


def stop_words(code: str) -> set[str]:
    path = _folder(code) / "stop_words.py"
    return runpy.run_path(str(path))["STOP_WORDS"] if is_spacy_language(code) and path.is_file() else set()
