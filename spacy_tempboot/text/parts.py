"""Getting any text through a spaCy pipeline: however long, and whatever characters it holds."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

MAX_TOKEN_CHARS = 100
"""The longest run without white space that the pipeline's tokenizer is given."""
MAX_MARKS = 12
"""The longest run of punctuation that it is given."""
PARSED_PART_CHARS = 100_000
"""The longest text for a trained pipeline, whose parser needs memory in proportion."""
_MAX_LEXEMES = 100_000

_SURROGATE = re.compile("[\ud800-\udfff]")
_LONG_RUN = re.compile(rf"((?:(?<!\S)\S{{{MAX_TOKEN_CHARS + 1},}}|[^\w\s]{{{MAX_MARKS + 1},}}) ?)")
_PLAIN_TOKEN = re.compile(rf"(\w{{1,{MAX_TOKEN_CHARS}}}|[^\w ]{{1,{MAX_TOKEN_CHARS}}})( ?)")
# The best place for a cut comes first: a blank line, the end of a sentence, of a line, of a word.
_CUTS = [
    re.compile(rf".*{place}", re.DOTALL)
    for place in (r"\n[ \t]{0,80}\r?\n", r"[^\W\d]{5}[.!?]\s", r"[\r\n]", r"\s", r"[^\w:/.-]")
]


def encodable(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which UTF-8 cannot hold. Offsets stay the same."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def part_bounds(text: str, limit: int) -> Iterator[tuple[int, int]]:
    """Offsets of consecutive parts of at most `limit` characters, cut where it does the least harm."""
    start = 0
    while len(text) - start > limit:
        places = (cut.match(text, start + limit // 2, start + limit) for cut in _CUTS)
        end = next((place.end() for place in places if place), start + limit)
        yield start, end
        start = end
    yield start, len(text)


def make_doc(nlp: Language, text: str) -> Doc:
    """Like `nlp.make_doc`, but in linear time: spaCy's tokenizer is quadratic on a run of punctuation."""
    stretches = _LONG_RUN.split(encodable(text))
    if len(stretches) == 1:
        return nlp.tokenizer(stretches[0])
    tokens: list[tuple[str, str]] = []
    for index, stretch in enumerate(stretches):
        if index % 2:
            tokens += _PLAIN_TOKEN.findall(stretch)
        else:
            tokens += ((token.text, token.whitespace_) for token in nlp.tokenizer(stretch))
    return Doc(nlp.vocab, words=[word for word, _ in tokens], spaces=[bool(space) for _, space in tokens])


def bounded_vocabulary(nlp: Language) -> AbstractContextManager[Any]:
    """Once the vocabulary is large, forget the words that the block adds. No doc may outlive the block."""
    return nlp.memory_zone() if len(nlp.vocab) > _MAX_LEXEMES else nullcontext()
