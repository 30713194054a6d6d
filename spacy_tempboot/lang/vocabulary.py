"""The word lists in `LANG/words/`: each file is a class, and each line `spelling, spelling = meaning`."""

from functools import cache
from pathlib import Path


def language_folder(lang: str) -> Path:
    return Path(__file__).parent / lang


@cache
def word_lists(lang: str) -> dict[str, dict[str, str]]:
    """For each class of a language, the meaning of each spelling. Empty for a language with no folder."""
    lists: dict[str, dict[str, str]] = {}
    for path in sorted((language_folder(lang) / "words").glob("*.txt")):
        meanings = lists[path.stem] = {}
        for line in path.read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                spellings, _, meaning = line.partition("=")
                meanings.update((spelling.strip(), meaning.strip()) for spelling in spellings.split(","))
    return lists
