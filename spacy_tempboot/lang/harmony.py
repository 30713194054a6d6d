"""The spellings of an ending in languages where it takes after its stem, as Turkish -de, -da, -te and -ta."""

from itertools import product

# The letters of a group replace one another. Pieces write the Turkish dotless i as an i.
_VOWELS = {
    "az": ("aə", "iuü"),
    "fi": ("aä", "oö"),
    "hu": ("ae", "áé", "oö", "óő", "úű"),
    "ky": ("аеоө", "ыиуү"),
    "tr": ("ae", "iuü"),
    "tt": ("аә", "ые"),
}
_FIRST_CONSONANTS = {"ky": "дт", "tr": "dt", "tt": "дт"}


def harmonic_forms(ending: str, lang: str) -> list[str]:
    """The ending itself first. Some of the others fit no stem, and make words that no text has."""
    groups = [group for group in _VOWELS.get(lang, ()) if not set(group).isdisjoint(ending)]
    tables = [[dict.fromkeys(map(ord, group), letter) for letter in group] for group in groups]
    forms = [ending]
    for chosen in product(*tables):
        forms.append(ending.translate({code: letter for table in chosen for code, letter in table.items()}))
    if ending and ending[0] in (consonants := _FIRST_CONSONANTS.get(lang, "")):
        forms += [consonant + form[1:] for form in forms for consonant in consonants]
    return list(dict.fromkeys(forms))
