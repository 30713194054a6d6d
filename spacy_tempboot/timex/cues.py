"""The English words that bear on an expression from outside it, by kind."""

from ..lang.context import context_words

CUES = context_words("en")
