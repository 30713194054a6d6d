import re

import pytest
import spacy

from spacy_tempboot import extract
from spacy_tempboot.pipeline.annotations import write_expressions
from spacy_tempboot.pipeline.normalizer import read_values
from spacy_tempboot.text.spans import CharSpan
from spacy_tempboot.timex.settings import Settings

THURSDAY = "2023-09-14"


@pytest.fixture(scope="session")
def blank():
    return spacy.blank("en")


@pytest.fixture(scope="session")
def normalize(blank):
    """Normalise a text whose expressions are in [brackets], and return their attributes."""
    component = blank.add_pipe("temporal_normalizer")

    def run(marked, dct=THURSDAY, anchors=None, explain=False, **settings):
        component.settings, component.explain = Settings(**settings), explain
        found = [
            CharSpan(match.start() - 2 * index, match.end() - 2 * index - 2, "TIMEX", "test", 1.0)
            for index, match in enumerate(re.finditer(r"\[[^][]+\]", marked))
        ]
        doc = blank.make_doc(marked.replace("[", "").replace("]", ""))
        doc._.dct, doc._.anchors = dct, anchors
        write_expressions(doc, "timex", found)
        attributes = read_values(blank(doc), "timex")
        return [attributes[expression.start, expression.end] for expression in found]

    return run


@pytest.fixture(scope="session")
def values(normalize):
    return lambda *args, **settings: [attributes.get("value") for attributes in normalize(*args, **settings)]


@pytest.fixture(scope="session")
def found():
    """Tag a text with the bundled model, and return the record of the span over some of its words."""

    def run(text, words, dct="2024-01-10T09:00", **settings):
        start = text.index(words)
        records = extract(text, dct=dct, **settings)
        return next(
            record for record in records if record["start"] < start + len(words) and start < record["end"]
        )

    return run
