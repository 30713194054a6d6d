"""The kinds of candidate that a new soft model can be fitted over, as a config names them.

Each imports its trainer only when a config asks for it, as tagging needs none.
"""

from collections.abc import Callable
from typing import Any

from ..registry import part

FirstFit = Callable[..., Any]
"""Fits a `SoftModel`, given an architecture, labelled texts, a getter of the rules' tagger and a language."""


@part("RuleCandidates.v1")
def rule_candidates() -> FirstFit:
    """The matches of the `tag` and `maybe` rules."""
    from .online import first_judge

    return first_judge


@part("PhraseCandidates.v1")
def phrase_candidates() -> FirstFit:
    """Phrases of any kind, for labels that have no rules."""
    from .online import first_phrase_tagger

    return first_phrase_tagger


SHORT_NAMES = {"rules": rule_candidates, "phrases": phrase_candidates}
