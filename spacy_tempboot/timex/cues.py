"""The English words that bear on an expression from outside it, by kind."""

from ..lang.locale import locale_of

CUES = locale_of("en").cues
