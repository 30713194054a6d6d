"""Learning from the values of labelled documents: before their spans are learned, and after."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter

from ...artifact import is_bundled
from ...evaluation.labels import has_fields, overlap
from ...files.seed_files import Seed
from ...lang.locale import ENGLISH, Locale
from ...patterns.elements import Pattern, exact, literal
from ...patterns.matcher import Matcher
from ...registry import part
from ...text.pieces import split_phrase
from ...timex.choose.weights import Weights, adjusted_weights, bundled_weights
from ..additions import Additions
from ..meanings.teaching import teach
from ..task import Model
from ..trial import Trial
from .choosing import Case, ranked_meanings
from .fitting import Read, fit_weights, log_likelihood
from .search import meanings_for
from .texts import Text

_MOST_PIECES = 8
_STEM = 5
_DOUBT = 2
_FOLDS = 3
_LEAST_ODDS = 0.002
"""A meaning that is less likely has too little to do with the words."""
_EDGE_MARKS = ' \t\n,.;:!?()«»"“”'


@part("TeachValues.v1")
@dataclass
class TeachValues:
    min_count: int = 2
    """How many labelled spans must have the rarest word of a span, for it to teach a meaning."""
    min_precision: float = 0.5
    """The share of a phrase's or a rule's matches that must be labelled."""
    min_values: int = 20
    """With fewer labelled values, the weights stay as they are."""

    def meanings(self, texts: Sequence[Text], start: Model, locale: Locale) -> tuple[Model, dict[str, int]]:
        """Rules for the labelled values that the start misreads."""
        trial = Trial(start, locale.code)
        if seeds := list(self._seeds(texts, trial, locale.code)):
            rules, _ = teach(seeds, start.rules, locale)
            learned = self._pruned(texts, start, start.with_rules(rules), locale.code)
            if sum(text.agreement(learned) - text.agreement(trial) for text in texts) > 0:
                return learned.model, {"meanings taught": len(seeds)}
        return start, {"meanings taught": 0}

    def _seeds(self, texts: Sequence[Text], trial: Trial, lang: str) -> Iterator[Seed]:
        cases, is_read, is_wrong = [], [], []
        for text in texts:
            records, mention = trial.records(text.pieces, text.dct), None
            for label in sorted(
                (each for each in text.labels or () if "value" in each), key=itemgetter("start")
            ):
                words = " ".join(text.pieces.text[label["start"] : label["end"]].strip(_EDGE_MARKS).split())
                if any(map(str.isalpha, words)) and len(split_phrase(words)) <= _MOST_PIECES:
                    cases.append(Case(words, meanings_for(label, text.dct, mention)))
                    is_read.append(
                        any(
                            r["text"] == words and r["confidence"] >= 0.5
                            for r in records
                            if overlap(label, r)
                        )
                    )
                    is_wrong.append(not any(overlap(label, r) and has_fields(r, label) for r in records))
                mention = label["value"] if label["value"][:4].isdecimal() else mention
        ranked = ranked_meanings(cases, trial.model.rules, lang, _LEAST_ODDS)
        stems = Counter(stem for case in cases for stem in _stems(case.words))
        votes: dict[str, Counter[str]] = {}
        wrong, every = Counter[str](), Counter[str]()
        for case, meanings, missed, read in zip(cases, ranked, is_wrong, is_read):
            words = case.words.lower()
            votes.setdefault(words, Counter()).update(
                {m: 1 + 1 / place for place, m in enumerate(meanings, 2)}
            )
            wrong[words] += missed
            # It takes several labels to overrule a reading, as one may be a slip or follow from its context.
            every[words] += 1 + _DOUBT * (read and words not in every)
        recurring = [
            words
            for words in votes
            if votes[words] and 2 * wrong[words] > every[words]
            if min(map(stems.__getitem__, _stems(words)), default=0) >= self.min_count
        ]
        if lang == ENGLISH or is_bundled(trial.model.rules, lang):
            # Beside a whole grammar, what one label alone wants is mostly a quirk of that label.
            shapes = Counter(literal(case.words) for case, missed in zip(cases, is_wrong) if missed)
            recurring = [words for words in recurring if shapes[literal(words)] > self.min_count]
        for words in self._mostly_labelled(list({exact(each): each for each in recurring}.values()), texts):
            yield Seed(words, votes[words].most_common(1)[0][0])

    def _mostly_labelled(self, phrases: list[str], texts: Sequence[Text]) -> Iterator[str]:
        """A match within a longer label counts neither way."""
        matcher, right, wrong = (
            Matcher([Pattern(exact(p)) for p in phrases], {}),
            Counter[int](),
            Counter[int](),
        )
        for text in texts:
            for start, end, numbers in matcher(text.pieces):
                place = dict(zip(("start", "end"), text.pieces.characters(start, end)))
                labels = [each for each in text.labels or () if overlap(each, place)]
                if not labels:
                    wrong.update(numbers)
                elif place["end"] - place["start"] >= labels[0]["end"] - labels[0]["start"] - 2:
                    right.update(numbers)
        for number, phrase in enumerate(phrases):
            if right[number] >= self.min_precision * (right[number] + wrong[number]):
                yield phrase

    def _pruned(self, texts: Sequence[Text], start: Model, learned: Model, lang: str) -> Trial:
        """Without the new rules that mostly tag what no label has."""
        trial, known = Trial(learned, lang), set(start.rules.rules)
        right, wrong = Counter[str](), Counter[str]()
        for text in texts:
            for record in trial.records(text.pieces, text.dct):
                is_labelled = any(overlap(record, each) for each in (*(text.labels or ()), *text.ignore))
                (right if is_labelled else wrong)[record["rule"]] += 1
        loose = [
            rule.pattern.elements
            for rule in learned.rules.rules
            if rule not in known and right[rule.id] < self.min_precision * (right[rule.id] + wrong[rule.id])
        ]
        rules = Additions(start.rules, learned.rules).without(loose)
        return Trial(learned.with_rules(rules), lang) if loose else trial

    def weights(self, texts: Sequence[Text], model: Model, lang: str) -> Model:
        """Refit the choice of values and their confidence, so that both follow the labels' conventions."""
        if sum("value" in label for text in texts for label in text.labels or ()) < self.min_values:
            return model
        trial, bundled = Trial(model, lang), bundled_weights()
        reads = [Read(text.labelled, *trial.linked(text.pieces, text.dct)) for text in texts]
        prior = adjusted_weights(model.changes)
        gains: list[float] = []
        for fold in range(_FOLDS):
            tried = fit_weights([read for n, read in enumerate(reads) if n % _FOLDS != fold], prior)
            gains += (
                log_likelihood(read, tried) - log_likelihood(read, prior) for read in reads[fold::_FOLDS]
            )
        # The gain on documents that were held out must stand clear of its noise.
        if sum(gains) <= 2 * sum(gain**2 for gain in gains) ** 0.5:
            return model
        fitted = fit_weights(reads, prior)
        changes = {name: round(weight - bundled.get(name, 0.0), 2) for name, weight in fitted.items()}
        return model._replace(
            changes=Weights({name: change for name, change in changes.items() if abs(change) >= 0.02})
        )


def _stems(words: str) -> set[str]:
    return {piece.form[:_STEM] for piece in split_phrase(words) if piece.form[0].isalpha()}
