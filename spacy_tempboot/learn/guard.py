"""The end of every run: comparing the model with its start, and taking back what does harm.

It is harm when a sure value is lost or becomes another, and no seed, negative or label asked for that. A
longer span with a value of its own does none: that is how "tomorrow" becomes "knock-off tomorrow".
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from ..core.records import Record
from ..evaluation.differences import Difference, differences
from ..evaluation.labels import Span, has_fields, overlap
from ..lang.examples import examples
from ..patterns.elements import Phrase, exact, literal
from ..patterns.rule_file import parse_rule_file
from ..patterns.rules import DEFAULT_LABEL, RuleSet
from ..text.pieces import Pieces
from ..timex.choose.reasons import STATED
from ..timex.write.confidence import SURE
from .additions import Additions, with_lost_seeds
from .meanings.english import agree, outline, plain_sense, sense_of
from .sampling import spread_shards
from .seed_check import SeedCheck
from .task import Change, Comparison, Model, Task
from .trial import Trial
from .values.texts import Text, labelled_texts

_CORPUS_WORDS = 50_000
_MOST_WITHDRAWN, _MOST_SHOWN = 40, 100
_AROUND = 80
"""The characters on each side of a harmed span that are tagged again, to find the line that is to blame."""


class _Harm(NamedTuple):
    text: Text
    change: Change


def guarded(
    task: Task, start: Model, learned: Model, rival_lines: Sequence[str] = ()
) -> tuple[Model, Comparison | None]:
    """A start with no rules for time expressions has nothing to compare."""
    if not any(rule.label == DEFAULT_LABEL for rule in start.rules.rules):
        return learned, None
    guard = _Guard(task, start, learned)
    comparison, harms = guard.compare()
    # Nobody has taught CLDR's rules what an age is, so there the numbers of the corpus outrank them.
    is_taught = task.locale.with_rules(start.rules).knows_tenses
    rivals = parse_rule_file("" if is_taught else "\n".join(rival_lines), "")
    kept = {rule.pattern.elements for rule in rivals.rules}.union(*rivals.added_members.values())
    if withdrawn := guard.withdraw(harms, kept):
        comparison, _ = guard.compare()
    return guard.new.model, comparison._replace(withdrawn=withdrawn)


class _Guard:
    def __init__(self, task: Task, start: Model, learned: Model) -> None:
        self._task, self._lang = task, task.locale.code
        self.old, self.new = Trial(start, self._lang), Trial(learned, self._lang)
        self._labelled = labelled_texts(task.labelled, task.nlp)
        texts = [Text(Pieces(each.text), each.dct, welcome=each.values) for each in examples(self._lang)]
        texts += _first_words(task)
        self._probes = [Text(Pieces(text), None) for text in Additions(start.rules, learned.rules).probes()]
        needs_annotation = self.old.needs_annotation or self.new.needs_annotation
        self._texts = [
            text for text in texts + self._labelled if text.pieces.annotation or not needs_annotation
        ]
        self._can_probe = not needs_annotation
        self._asked = {exact(seed.phrase) for seed in task.meanings}
        before = SeedCheck((seed.phrase for seed in task.meanings), task.label).senses(
            start.rules, task.locale
        )
        corrected = ((before[seed.phrase], sense_of(seed.meaning)) for seed in task.meanings)
        self._overruled = {
            (outline(old), outline(new)) for old, new in corrected if old and not agree(old, new)
        }
        """What kind of meaning a seed turns into what kind, where it corrects the start."""

    def compare(self) -> tuple[Comparison, list[_Harm]]:
        changes: Counter[Change] = Counter()
        harms: dict[object, _Harm] = {}
        added = 0
        for text in self._texts:
            for difference in self._differences(text, self.new):
                if not difference.old:
                    added += len(difference.new)
                    continue
                change = _change(difference)
                changes[change] += 1
                if self._can_probe and self._harms(text, difference):
                    shape = tuple(literal(span["text"]) for span in difference.old + difference.new)
                    harms.setdefault(shape, _Harm(_excerpt(text, difference), change))
        for text in self._probes if self._can_probe else ():
            for difference in self._differences(text, self.new):
                # Many made-up phrases are nonsense, so one shows only that the same words change their type.
                is_whole = all([span["text"] for span in side] == [text.pieces.text] for side in difference)
                types = {span.get("type") for span in difference.old + difference.new} - {None}
                if is_whole and len(types) > 1 and self._harms(text, difference):
                    harms.setdefault(literal(text.pieces.text), _Harm(text, _change(difference)))
        shown = tuple(change._replace(count=count) for change, count in changes.most_common(_MOST_SHOWN))
        words = sum(len(text.pieces.text.split()) for text in self._texts)
        return Comparison(words, added, shown, ()), list(harms.values())

    def _differences(self, text: Text, new: Trial) -> Iterator[Difference]:
        spans = [trial.spans(text.pieces) for trial in (self.old, new)]
        is_same = self.old.senses(text.pieces, spans[0]) == new.senses(text.pieces, spans[1])
        if not is_same or (text.labels is not None and new.model.changes != self.old.model.changes):
            old_records = self.old.records(text.pieces, text.dct, spans[0])
            yield from differences(old_records, new.records(text.pieces, text.dct, spans[1]), True)

    def _harms(self, text: Text, difference: Difference) -> bool:
        if any(each.get("value", " ? ") in text.welcome.split("; ") for each in difference.new):
            return False
        return any(self._is_spoilt(old, difference.new, text.labels) for old in difference.old)

    def _is_spoilt(self, old: Record, found: list[Record], labels: list[Span] | None) -> bool:
        new = [each for each in found if overlap(each, old)]
        if "value" not in old or any(
            n.get("value") == old["value"] or n["sense"] == old["sense"] for n in new
        ):
            return False
        if labels is not None:
            own = [label for label in labels if overlap(label, old)]
            if any("value" in label for label in own):
                return any(has_fields(old, label) for label in own if "value" in label)
            return bool(own and new) and not any("value" in each for each in new)
        if old["confidence"] < SURE and not (new and old["basis"] == STATED and old["confidence"] >= 0.5):
            return False
        if any(
            "value" in each and len(each["text"]) > len(old["text"]) and old["text"] in each["text"]
            for each in new
        ):
            return False
        is_seed = any(exact(each["text"]) in self._asked for each in new)
        return not is_seed and not any((_outline(old), _outline(each)) in self._overruled for each in new)

    def withdraw(self, harms: Sequence[_Harm], kept: set[Phrase]) -> tuple[tuple[str, Change], ...]:
        withdrawn: list[tuple[str, Change]] = []
        for text, change in harms[:_MOST_WITHDRAWN]:
            additions = Additions(self.old.model.rules, self.new.model.rules)
            suspects = additions.within(set(text.pieces.forms()))
            while self._does_harm(text, self.new) and (suspects := [s for s in suspects if s not in kept]):
                # The first one that ends the harm, when it goes with all those before it.
                place = bisect_left(
                    range(len(suspects)),
                    True,
                    key=lambda last: (
                        not self._does_harm(text, self._with(additions.without(suspects[: last + 1])))
                    ),  # noqa: B023
                )
                if place == len(suspects):
                    break
                kept.add(culprit := suspects[place])
                narrowed = self._with(
                    with_lost_seeds(additions.without([culprit]), self.new.model.rules, self._task)
                )
                if self._labels_prefer(self.new, narrowed, culprit):
                    break
                withdrawn.append((additions.lines[culprit], change))
                self.new, additions = narrowed, Additions(self.old.model.rules, narrowed.model.rules)
        return tuple(withdrawn)

    def _does_harm(self, text: Text, new: Trial) -> bool:
        return any(self._harms(text, difference) for difference in self._differences(text, new))

    def _with(self, rules: RuleSet) -> Trial:
        return Trial(self.new.model.with_rules(rules), self._lang)

    def _labels_prefer(self, first: Trial, second: Trial, part: Phrase) -> bool:
        texts = [text for text in self._labelled if text.may_hold(part)]
        return sum(text.agreement(first) - text.agreement(second) for text in texts) > 0


def _outline(record: Record) -> object:
    return outline(plain_sense(record["sense"][1]))


def _first_words(task: Task) -> Iterator[Text]:
    shards = spread_shards(task.corpus, 4 * _CORPUS_WORDS) if task.corpus.shards else []
    for shard in shards:
        left = _CORPUS_WORDS // len(shards)
        for pieces in shard.texts():
            yield Text(pieces, None)
            if (left := left - len(pieces)) < 0:
                break


def _change(difference: Difference) -> Change:
    return Change(_reading(difference.old), _reading(difference.new))


def _reading(records: list[Record]) -> str:
    return "; ".join(f"{' '.join(each['text'].split())} = {each.get('value', '?')}" for each in records)


def _excerpt(text: Text, difference: Difference) -> Text:
    spans, whole = difference.old + difference.new, text.pieces.text
    first = whole.rfind(" ", 0, max(min(span["start"] for span in spans) - _AROUND // 4, 0)) + 1
    last = max(span["end"] for span in spans) + _AROUND // 4
    last += len(whole[last : last + _AROUND].partition(" ")[0])
    first = max(first, spans[0]["start"] - _AROUND)
    moved = text.labels and [
        {**label, "start": label["start"] - first, "end": label["end"] - first} for label in text.labels
    ]
    return replace(text, pieces=Pieces(whole[first:last]), labels=moved)
