"""The kinds of words in `LANG/context.txt`, which bear on the value of an expression beside them."""

from functools import cache

from .vocabulary import language_folder


@cache
def context_words(lang: str) -> dict[str, frozenset[str]]:
    """The words of each kind. Those of a phrase are joined by spaces."""
    kinds: dict[str, frozenset[str]] = {}
    for line in (language_folder(lang) / "context.txt").read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            kind, _, *words = line.split()
            kinds[kind] = kinds.get(kind, frozenset()).union(word.replace("+", " ") for word in words)
    return kinds
