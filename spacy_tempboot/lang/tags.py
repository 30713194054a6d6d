"""Language tags as people write them: pt-BR, en_GB, zh-Hant, no and DE."""

from typing import NamedTuple

AUTO = "auto"
_ALIASES = {"no": "nb", "iw": "he", "in": "id", "fil": "tl"}


class Tag(NamedTuple):
    code: str
    """As spaCy names the language."""
    region: str | None = None


def read_tag(tag: str) -> Tag:
    """What is no tag is returned as it is, for the caller to refuse."""
    if tag.isalpha():
        return Tag(_ALIASES.get(tag.lower(), tag.lower()))
    from babel.core import parse_locale

    try:
        code, region, *_ = parse_locale(tag.strip().replace("-", "_"))
    except ValueError:
        return Tag(tag)
    # A region such as the 419 of es-419 is no country.
    return Tag(_ALIASES.get(code, code), region if region and region.isalpha() else None)


def main_country(code: str) -> str | None:
    """Where CLDR takes a language to be spoken, when no region is given."""
    from babel.core import get_global, parse_locale

    likely = get_global("likely_subtags").get(code)
    return parse_locale(likely)[1] if likely else None
