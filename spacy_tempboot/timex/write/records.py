"""The fields of all the expressions of one text."""

from ..calendar.moments import Moment, moment_value
from ..choose.candidates import Choice, Feature
from ..choose.reasons import SENTENCES, basis_of
from ..choose.scene import Scene
from ..link.expression import SAME_DAY, Expression
from ..link.sorts import is_date
from ..meanings import Point
from ..settings import AUTO
from .confidence import confidence, confidence_features
from .doubts import note_doubts
from .draft import Draft
from .instants import add_instants, add_interval
from .rules import add_rule
from .values import value_fields
from .windows import add_window

_CLEAR_ORDER = 0.8
"""A less probable order of day and month is left open."""
_TENSES = {
    "past": "is in the past tense",
    "future": "is in the future tense",
    "present": "is in the present tense",
    "planned": "is a plan, a request or a question, and looks ahead",
    "possible": "is about what may happen",
    "intended": "tells of a decision, and looks ahead",
}


def write(scene: Scene, choices: list[Choice]) -> list[tuple[Draft, list[Feature]]]:
    """Each expression's record, with the features of its confidence."""
    linked, genres = scene.linked, []
    drafts: list[Draft] = []
    is_contract = not linked.now and linked.text.holds_anywhere("contract")
    for expression, choice in zip(linked.expressions, choices):
        if expression.stamp is not scene.stamp:
            scene.enter(expression.stamp)
        draft = _draft(scene, expression, choice)
        if len(expression.words) > 1:
            add_window(scene, draft, drafts)
        drafts.append(draft)
        dated = "scheduling" if scene.scheduling else scene.genre
        genres.append("contract" if is_contract else dated if scene.now else "undated")
    for stretch in linked.stretches:
        add_interval(stretch, drafts)
    unread: set[Expression] = set()
    for series in linked.series:
        first, last = series.parts[0], series.parts[-1]
        scene.enter(first.stamp)
        add_rule(series, drafts, None if scene.tenses.at(first.start, last.end).is_past else scene.now)
        unread.update(series.parts if series.has_unread_words else ())
    written = []
    for draft, genre in zip(drafts, genres):
        expression, fields = draft.expression, draft.fields
        if "value" in fields:
            fields["basis"] = basis_of(draft.reasons, draft.choice.basis)
        if expression.is_stamp:
            fields["stamp"] = True
        if fields.get("type") == "TIME":
            _mark_day(draft, drafts)
        features = confidence_features(linked, draft, genre, expression in unread)
        fields["confidence"] = confidence(draft, features, scene.weights)
        written.append((draft, features))
    return written


def _draft(scene: Scene, expression: Expression, choice: Choice) -> Draft:
    conventions = scene.linked.conventions
    draft = Draft(expression, choice, scene.calendar)
    draft.fields = value_fields(expression, choice.best, conventions)
    if "value" not in draft.fields:
        draft.moment = None
        return draft
    if len(choice.candidates) > 1 and draft.point:
        _add_readings(scene, draft)
    note_doubts(draft, scene.now, scene.genre)
    if draft.moment and draft.point:
        add_instants(draft, draft.moment, draft.point, conventions, scene.now)
    return draft


def _add_readings(scene: Scene, draft: Draft) -> None:
    """The likeliest value of each half of the day or order of numbers. An unclear order gives X fields."""
    best, choice = draft.choice.best, draft.choice
    has_order = ("open order",) in best.reasons
    if not (draft.moment and (has_order or any(reason[0] == "half of day" for reason in best.reasons))):
        return
    if not has_order:
        # The other reading is on the same day, as it is of the whole range.
        other = next(
            each.moment for each in choice.candidates if each.moment and each.meaning != best.meaning
        )
        moments = sorted((draft.moment, draft.moment._replace(time=other.time)))
        draft.fields["readings"] = tuple(map(moment_value, moments))
        return
    orders: dict[object, list[tuple[float, Moment]]] = {}
    for candidate, share in zip(choice.candidates, choice.shares):
        if isinstance(candidate.meaning, Point) and candidate.moment:
            orders.setdefault(candidate.meaning.month, []).append((share, candidate.moment))
    moments = [max(own, key=lambda pair: pair[0])[1] for own in orders.values()]
    shares = [sum(share for share, _ in own) for own in orders.values()]
    if len(moments) > 1 and min(shares) > 1e-3:
        draft.fields["readings"] = tuple(map(moment_value, moments))
    if len(moments) > 1 and max(shares) < _CLEAR_ORDER and not scene.linked.prefer:
        shared = Moment._make(mine if mine == theirs else None for mine, theirs in zip(*moments[:2]))
        draft.moment = shared._replace(
            grain=draft.moment.grain, time=draft.moment.time, zone=shared.zone or ""
        )
        draft.fields["value"] = moment_value(draft.moment)


def _mark_day(time: Draft, drafts: list[Draft]) -> None:
    """Mark the date that is there to give a time its day. A deadline stands for itself."""
    expression, source = time.expression, time.choice.best.source
    days = [source] if source else []
    for index in expression.index, expression.index + 1:
        if 0 < index < len(drafts) and drafts[index].expression.link == SAME_DAY:
            days += drafts[index - 1].expression, drafts[index].expression
    for day in days:
        is_linked = abs(day.index - expression.index) == 1 and SAME_DAY in (day.link, expression.link)
        if is_date(day.meaning) and (is_linked or {"deadline", "limit"}.isdisjoint(day.lead)):
            drafts[day.index].fields.setdefault("part_of", "time")


def explained(scene: Scene, draft: Draft, drafts: list[Draft]) -> tuple[str, ...]:
    """Plain sentences on the anchor, tense and settings that gave a value, and on its best rival."""
    text, choice, expression = scene.text, draft.choice, draft.expression

    def shown(part: object) -> object:
        if isinstance(part, Expression):
            fields = drafts[part.index].fields
            return (
                f'"{text.pieces.surface(part.start, part.end)}" ({fields.get("when") or fields.get("value")})'
            )
        return moment_value(part) if isinstance(part, Moment) else part

    sentences = [SENTENCES[key].format(*map(shown, parts)) for key, *parts in draft.reasons]
    if any(feature[0] in ("direction", "delay") for each in choice.candidates for feature in each.features):
        tense = scene.tenses.at(expression.start, expression.end)
        verb = text.pieces[tense.verb].text
        sentences.append(
            f'Its clause {_TENSES[tense.kind]}, by "{verb}".'
            if tense.verb
            else "No word near it shows a tense."
        )
    if any(key.startswith("near") for key, *_ in draft.reasons):
        scene.enter(expression.stamp)
        mode = scene.linked.settings.mode
        sentences.append(
            f"The mode is {mode}, as set." if mode != AUTO else f"The text reads as {scene.genre}."
        )
    own = draft.fields.get("when") or draft.fields.get("value")
    for value, share in rivals_of(scene, draft)[:1]:
        if share >= 0.01:
            sentences.append(f"Its likeliest rival is {value}, at {share:.0%}.")
    if not sentences:
        sentences.append("Its words give the whole value." if own else "Its words give no value.")
    return tuple(dict.fromkeys(sentences))


def rivals_of(scene: Scene, draft: Draft) -> list[tuple[str, float]]:
    """The other values or dates that it may have, the likeliest first, with their probabilities."""
    shares: dict[str, float] = {}
    for candidate, share in zip(draft.choice.candidates, draft.choice.shares):
        fields = value_fields(draft.expression, candidate, scene.linked.conventions)
        value = fields.get("when") or fields.get("value")
        if value and value != (draft.fields.get("when") or draft.fields.get("value")):
            shares[value] = shares.get(value, 0.0) + share
    return sorted(shares.items(), key=lambda pair: -pair[1])
