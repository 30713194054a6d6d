"""Inflection by analogy: a seed that has "lipcu" for "lipca" also teaches "marcu" for "marca"."""

from collections.abc import Iterator, Mapping
from os.path import commonprefix

from ...lang.harmony import harmonic_forms
from ..stems import LONGEST_ENDING

_SHORTEST_STEM, _LONGEST_REPLACED = 2, 2
_SHORTEST_FORM = 4


def _change(base: str, form: str) -> tuple[str, str] | None:
    """The ending that goes and the one that comes, if the two words share a stem."""
    stem = commonprefix([form, base])
    old, new = base.removeprefix(stem), form.removeprefix(stem)
    fits = len(stem) >= _SHORTEST_STEM and len(old) <= _LONGEST_REPLACED and 0 < len(new) <= LONGEST_ENDING
    return (old, new) if fits else None


def analogous(form: str, family: Mapping[str, str], lang: str) -> Iterator[tuple[str, str]]:
    """The other words of the family with the ending of `form`. The family gives each word's English."""
    changes = [change for base in family if family[base] == family[form] and (change := _change(base, form))]
    if not changes:
        return
    old, new = min(changes, key=lambda change: (len(change[0]), len(change[1])))
    done = {family[form]}
    # Of several forms of one word, the shortest is the likeliest to have no ending yet.
    for word in sorted(family, key=len):
        if word.endswith(old) and len(word) - len(old) >= _SHORTEST_STEM and family[word] not in done:
            done.add(family[word])
            for ending in harmonic_forms(new, lang):
                if len(guess := word.removesuffix(old) + ending) >= _SHORTEST_FORM:
                    yield guess, family[word]
