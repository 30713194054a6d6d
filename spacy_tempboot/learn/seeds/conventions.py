"""Where the seeds put a span's first word: before the preposition, or after the article."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...patterns.elements import Class, Classes, Form, Pattern, Repeat
from ...patterns.matcher import Matcher
from ...patterns.rules import EXTEND, TRIM, Rule
from ...text.pieces import Pieces, split_phrase

PREPOSITION = Class("preposition")
_ARTICLE = Class("article")
_AFTER_ARTICLE = Class("after-article")
_ANY = Class("any")
_MIN_BARE, _MIN_BARE_SHARE = 5, 0.25
"""Among many seeds, a few that lack their article may be chance, so it takes this number or this share."""


def _starting_with(elements: tuple[Class, ...], seeds: Sequence[str], classes: Classes) -> list[str]:
    matcher = Matcher([Pattern(elements)], classes)
    return [seed for seed in seeds if any(hit[0] == 1 for hit in matcher(Pieces(seed.strip())))]


def with_articles(patterns: dict[str, Pattern], classes: Classes) -> dict[str, Pattern]:
    """The seed "3rd day" had no article beside it, which is no reason to cut that of "the third day"."""
    bare = {seed for seed in _starting_with((_AFTER_ARTICLE,), list(patterns), classes) if " " in seed}
    return {
        seed: replace(pattern, infix=(Repeat(_ARTICLE, "?"), *pattern.infix)) if seed in bare else pattern
        for seed, pattern in patterns.items()
    }


def edge_rules(seeds: Sequence[str], classes: Classes, label: str) -> Iterator[Rule]:
    def starting(*elements: Class) -> list[str]:
        return _starting_with(elements, seeds, classes)

    prepositional = starting(PREPOSITION)
    if prepositional and 2 * len(prepositional) >= len(seeds):
        yield Rule(Pattern((PREPOSITION,), postfix=(_ANY,)), EXTEND, label, {"seed": prepositional[0]})

    # "next week" has no article to leave out, so only seeds such as "past two weeks" show the convention.
    bare = [seed for seed in starting(_AFTER_ARTICLE) if len(split_phrase(seed)) > 1]
    with_article = starting(_ARTICLE) + starting(PREPOSITION, _ARTICLE)
    if len(bare) >= max(2, min(_MIN_BARE, _MIN_BARE_SHARE * len(seeds))) and not with_article:
        yield Rule(Pattern((_ARTICLE,), postfix=(_ANY,)), TRIM, label, {"seed": bare[0]})
    elif len(bare) > 2 * len(with_article):
        after_article = {piece.form for seed in with_article for piece in split_phrase(seed)[1:3]}
        first_words = Counter(split_phrase(seed)[0].form for seed in bare)
        for seed in bare:
            word = split_phrase(seed)[0].form
            if (
                word.isalpha()
                and word not in after_article
                and (first_words[word] > 1 or not with_article and len(bare) >= _MIN_BARE_SHARE * len(seeds))
            ):
                yield Rule(Pattern((_ARTICLE,), postfix=(Form(word),)), TRIM, label, {"seed": seed})
