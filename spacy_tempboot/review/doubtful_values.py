"""Proposals about spans that have no value, or one that may be wrong."""

from ..patterns.elements import literal, phrase_text
from ..patterns.rules import VETO
from ..timex.choose.reasons import ASSUMED
from .proposals import DATE_ORDER, DOUBTFUL_VALUE, NO_VALUE, Proposals
from .survey import Survey

_ORDERS = {"dmy": 0.6, "mdy": 0.5}


def propose_values(survey: Survey, proposals: Proposals) -> None:
    for passage, span in survey.spans.items():
        fields, words = survey.tagged.fields(passage), survey.tagged.surface(passage).lower()
        pattern = phrase_text(literal(words))
        is_numeric_date = "<numeric-date>" in survey.words[passage.text][passage.start : passage.end]
        if "value" not in fields:
            # A number with no value may be an impossible date, which says nothing of other numbers.
            line = proposals.rule(VETO, pattern) if "0" not in pattern else ""
            proposals.add(NO_VALUE, pattern, line, passage, 0.9, removes=True)
        elif "readings" in fields and is_numeric_date and fields["type"] == "DATE":
            for order, gain in _ORDERS.items():
                proposals.add(DATE_ORDER, order, f"<cue-date-order> = {order}", passage, gain)
        elif "readings" in fields:
            proposals.add(DOUBTFUL_VALUE, words, "", passage, 0.35)
        elif "0" not in pattern:
            # The same words always get the same meaning, so one wrong meaning is many wrong values.
            doubt = (1 - span.score) * (0.6 if fields.get("basis") == ASSUMED else 0.2)
            proposals.add(DOUBTFUL_VALUE, words, "", passage, doubt + 0.03 * survey.novelty**2)
