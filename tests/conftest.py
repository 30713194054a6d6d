import functools
import gc
import io
import os
import sys
from pathlib import Path
from typing import NamedTuple

import catalogue
import pytest
import spacy
from hypothesis import settings

from spacy_tempboot.cli.app import main
from spacy_tempboot.runs import cache

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    # Otherwise the garbage collector goes through every imported module again and again.
    gc.freeze()
    gc.set_threshold(50_000)
    # spaCy searches all installed entry points many times for each pipeline that it builds.
    catalogue.Registry._get_entry_points = functools.cache(catalogue.Registry._get_entry_points)


def _missing(reason):
    # CI has everything, so a skip there would hide a test.
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "data").is_dir():
        _missing("needs the reference corpora in ../shared")
    return folder


@pytest.fixture(scope="session")
def core_nlp():
    if not spacy.util.is_package("en_core_web_sm"):
        _missing("needs en_core_web_sm: python -m spacy download en_core_web_sm")
    return spacy.load("en_core_web_sm")


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def tempboot(capsys, monkeypatch, tmp_path):
    """Runs the program in this process, in an empty folder and with a cache of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TEMPBOOT_CACHE", raising=False)
    monkeypatch.setattr(cache, "user_cache_path", lambda *names, **options: tmp_path / "cache")

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["tempboot", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        code = ended.value.code or 0
        return Run(1, out, err + code) if isinstance(code, str) else Run(code, out, err)

    return run
