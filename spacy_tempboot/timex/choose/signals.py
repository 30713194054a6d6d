"""What the words around an expression show, as names that features are made from."""

from ..link.expression import Expression
from ..link.sorts import clock_of, is_date
from .scene import Scene

_LEADING = frozenset(
    (
        *("goal", "purpose", "deadline", "until", "starting", "record", "detached", "recurring-on"),
        *("range-opener", "looking-back", "closing", "before-a-delay", "indefinite", "be"),
    )
)
_WITH_TENSE = frozenset(("goal", "purpose", "deadline", "detached", "starting"))
_FOLLOWING = frozenset(("bygone", "to-come", "possessive", "ahead", "future"))
_NEAR = (
    *("moving", "rearranged", "arranged", "lapsed", "tentative", "retrospect", "reporting", "asker"),
    *("superlative", "ability", "in-general", "birth", "not-held"),
)
_OF_A_RULE = ("habit", "clause", "condition", "asker")
_NEAR_PIECES, _FRAGMENT = 8, 14
_TENSES = {
    (kind, close): f"{kind}{', close' * close}"
    for kind in ("past", "future", "present", "planned", "possible", "intended", "unknown")
    for close in (False, True)
}


def tense_signal(scene: Scene, expression: Expression) -> str:
    return _TENSES[scene.tenses.at(_opening(scene, expression), expression.end)[:2]]


def _opening(scene: Scene, expression: Expression) -> int:
    """A linked expression has the tense of its chain's first."""
    for _ in range(_NEAR_PIECES):
        if expression.link and expression.index:
            expression = scene.linked.expressions[expression.index - 1]
    return expression.start


def direction_signals(scene: Scene, expression: Expression) -> list[str]:
    """Whatever may tell the past from the future. The tense comes first."""
    text, start, end = (
        scene.text,
        _opening(scene, expression) if expression.link else expression.start,
        expression.end,
    )
    tense = scene.tenses.at(start, end)
    # Where a language has no words for tense, finding none says nothing.
    signals = [_TENSES[tense[:2]] if tense.verb or text.locale.knows_tenses else "tense not known"]
    leading = _LEADING.intersection(
        {**text.leading(start, end), **expression.lead} if expression.link else expression.lead
    )
    for kind in leading:
        signals += (
            (f"after {kind}", f"after {kind}, {tense.kind}") if kind in _WITH_TENSE else (f"after {kind}",)
        )
    signals += [f"before {kind}" for kind in _FOLLOWING.intersection(text.at(end))]
    first = text.sentence_start(start)
    # What stands before an earlier date is about that one.
    earlier = scene.linked.expressions[expression.index - 1]
    after_date = (
        earlier.end if earlier.end < start and not expression.link and is_date(earlier.meaning) else 0
    )
    # In some languages the "moved" of "moved to Monday" comes last.
    near = (first, end + 1) if "goal" in leading else (max(first, after_date), start)
    for kind in text.kinds_within(_NEAR, max(near[0], start - _NEAR_PIECES), near[1]):
        is_goal = kind in ("moving", "rearranged", "arranged") and not leading.isdisjoint(
            ("goal", "purpose", "range-opener")
        )
        signals.append(f"{kind}, to a goal" if is_goal else f"near {kind}, {tense.kind}")
    if not tense.is_past:
        last = text.sentence_end(end)
        if text.is_question(first, last):
            signals.append("question")
        elif tense.kind == "unknown" and last - first <= _FRAGMENT and text.locale.knows_tenses:
            signals.append("note" if not text.holds("tenseless", first, last) else "headline")
        if tense.kind == "present" and text.word(tense.verb + 1).endswith(
            tuple(text.locale.cues["gerund-ending"])
        ):
            signals.append("progressive")
        following = scene.linked.expressions[expression.index : expression.index + 2]
        if any(clock_of(each.meaning) for each in following if each is expression or each.link):
            signals.append("timed")
        if expression.bounds_series:
            signals.append("bound of a series")
    if scene.linked.prefer:
        # The tense and words such as "since" outrank the preference, and nothing else does.
        is_back = "looking-back" in leading or tense.is_past and tense.close
        shown = "past" if is_back else "future" if tense.kind == "future" else None
        return [f"shown {shown}" if shown else f"prefer {scene.linked.prefer}"]
    if scene.scheduling:
        signals.append("scheduling, past" if tense.is_past and tense.close else "scheduling")
    if expression.is_stamp:
        signals.append("stamp")
    return signals


def rule_signals(scene: Scene, expression: Expression) -> list[str]:
    """Whatever may show a rule or a habit, which is on no one date. The tense comes first."""
    text = scene.text
    first, last = text.sentence(expression.start, expression.end)
    tense = scene.tenses.at(expression.start, expression.end)
    kinds = text.kinds_within(_OF_A_RULE, first, last)
    # The participle of "is late if not received by" is no past tense.
    is_past = tense.is_past and not ("condition" in kinds and text.holds("be", first, tense.verb))
    signals = ["past" if is_past else "present" if tense.is_past else tense.kind, *(() if is_past else kinds)]
    if not is_past and text.holds_anywhere("contract"):
        signals.append("contract")
    if "indefinite" in expression.lead or "indefinite" in text.at(expression.start):
        signals.append("indefinite, condition" if "condition" in kinds else "indefinite")
    if scene.trail and scene.trail[0].expression.start >= first:
        signals.append("dated sentence")
    earlier = scene.linked.expressions[expression.index - 1]
    chosen = expression.index and earlier.start >= first and scene.candidate_of(earlier)
    if chosen and ("generic",) in chosen.reasons:
        signals.append("after a rule")
    return signals
