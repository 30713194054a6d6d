import os
from pathlib import Path

import pytest
import spacy
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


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
