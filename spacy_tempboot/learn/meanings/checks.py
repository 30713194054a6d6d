"""Refusing seeds whose meanings cannot be taught."""

from collections.abc import Sequence

from ...errors import TempbootError
from ...files.seed_files import Seed
from ...patterns.elements import Phrase, exact
from .english import closed_class, is_readable, sense_of

_MOST_SHOWN = 20


def described(seed: Seed) -> str:
    line = f'"{seed.phrase} => {seed.meaning}"'
    return f"{line} ({seed.source})" if seed.source else line


def check_meanings(seeds: Sequence[Seed]) -> None:
    """Raise one error for all the meanings that cannot be read, and the phrases that have two."""
    problems = []
    first: dict[Phrase, Seed] = {}
    for seed in seeds:
        where = f"{seed.source}: " if seed.source else ""
        if set(seed.meaning) & set("<>{}#") or not (is_readable(seed.meaning) or closed_class(seed.meaning)):
            problems.append(
                f'{where}the meaning "{seed.meaning}" of "{seed.phrase}" cannot be read. Write it as a plain '
                "English time expression, or as one of the words that such expressions are made of."
            )
        elif not _same(seed.meaning, (earlier := first.setdefault(exact(seed.phrase), seed)).meaning):
            problems.append(f"{described(seed)} contradicts {described(earlier)}. Remove one of them.")
    if problems:
        more = [f"There are {len(problems) - _MOST_SHOWN} more."] * (len(problems) > _MOST_SHOWN)
        raise TempbootError("\n".join(problems[:_MOST_SHOWN] + more))


def _same(a: str, b: str) -> bool:
    return sense_of(a) == sense_of(b) if sense_of(a) else a.lower() == b.lower()
