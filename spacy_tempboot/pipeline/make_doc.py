"""Making a doc of any text, in linear time and bounded memory."""

import re
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..text.parts import encodable

MAX_TOKEN_CHARS = 100
"""The longest run without white space that the pipeline's tokenizer is given."""
MAX_MARKS = 12
"""The longest run of punctuation that it is given."""
_MAX_LEXEMES = 100_000

_LONG_RUN = re.compile(rf"((?:(?<!\S)\S{{{MAX_TOKEN_CHARS + 1},}}|[^\w\s]{{{MAX_MARKS + 1},}}) ?)")
_PLAIN_TOKEN = re.compile(rf"(\w{{1,{MAX_TOKEN_CHARS}}}|[^\w ]{{1,{MAX_TOKEN_CHARS}}})( ?)")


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
