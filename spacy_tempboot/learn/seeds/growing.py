"""Adding corpus words to the classes."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

import numpy as np

from ...patterns.elements import Form
from ...registry import part
from ..loop import State
from ..stems import StemIndex
from .evidence import Evidence, symbol_counts
from .kinds import UNIT, WordKinds
from .paths import NUMERAL, listed_classes
from .sightings import Sighting, expression_of, observe
from .word_classes import WordClasses

_NEAREST = 40
_ABBREVIATION_SIZES = (3, 4)


@part("GrowClasses.v1")
@dataclass
class GrowClasses:
    """Proposes the words nearest to each class, and keeps those whose matches stand where the seeds do."""

    number_similarity: float
    modifier_similarity: float
    anchor_similarity: float
    lone_similarity: float
    """For an anchor that only one seed word vouches for, and for a written class."""
    rival_ratio: float
    """A word must be this close to the class, relative to the nearest word outside it ("mg" has "ml")."""
    min_usage: float
    """The share of a word's uses that are in matches, relative to that share for the class."""
    min_anchor_fit: float
    min_modifier_fit: float

    def __call__(self, state: State) -> None:
        classes, evidence = state.progress(WordClasses), state.derived(Evidence)
        in_seeds = {symbol for seed in evidence.seeds for symbol in seed}
        written = {
            name: words for name, words in _open_words(evidence).items() if in_seeds.intersection(words)
        }
        members = {
            name: written.get(name, []) + classes.members(name) for name in {**classes.seeded, **written}
        }
        anchors = {name for name in members if name in written or set(members[name]) & set(classes.anchors)}
        proposed = self._without_rivals(self._propose(state, members, anchors), members, evidence)
        verdicts = self._vetted(state, proposed, members, anchors) if proposed else {}
        for word, accepted in verdicts.items():
            (classes.grown.setdefault(proposed[word], []) if accepted else classes.refused).append(word)
        state.figures["new words"] = sum(verdicts.values())

    def _propose(
        self, state: State, members: dict[str, list[str]], anchors: set[str]
    ) -> dict[str, tuple[float, str]]:
        classes, evidence = state.progress(WordClasses), state.derived(Evidence)
        similarity, kinds = evidence.similarity, state.derived(WordKinds)
        taken = {
            *classes.refused,
            *evidence.written_words,
            *(word for words in members.values() for word in words),
        }
        taken.update(symbol for negative in state.task.negatives for symbol in expression_of(negative))
        written_stems = StemIndex(
            dict.fromkeys(word for words in _open_words(evidence).values() for word in words)
        )
        proposed: dict[str, tuple[float, str]] = {}
        for name, words in members.items():
            if not (seen := [word for word in words if word in similarity.row]):
                continue
            if str(NUMERAL) in words:
                least = self.number_similarity
            elif name not in anchors:
                least = self.modifier_similarity
            else:
                least = (
                    self.anchor_similarity if len(classes.seeded.get(name, ())) > 1 else self.lone_similarity
                )
            two_best = np.sort(similarity.to_all(seen), axis=0)[-2:]
            scores = (two_best[-1] + two_best.mean(axis=0)) / 2
            for row in np.argsort(-scores, kind="stable")[:_NEAREST]:
                word, score = similarity.words[row], float(scores[row])
                is_new = word[0].isalpha() and word not in taken
                # Another form of a written word gets its meaning too, in a later step.
                is_new = (
                    is_new
                    and not written_stems.relatives(word)
                    and kinds.may_join(word, kinds.of_group(words))
                )
                if is_new and score >= least and score > proposed.get(word, (0.0, ""))[0]:
                    proposed[word] = score, name
            if kinds.of_group(words) == UNIT:
                short = (
                    word[:size] for word in words for size in _ABBREVIATION_SIZES if size < len(word) - 1
                )
                proposed |= {
                    word: (1.0, name) for word in short if word in similarity.row and word not in taken
                }
        return proposed

    def _without_rivals(
        self, proposed: dict[str, tuple[float, str]], members: dict[str, list[str]], evidence: Evidence
    ) -> dict[str, str]:
        similarity = evidence.similarity
        kept = {}
        for word, (score, name) in proposed.items():
            allies = [*members[name], *(other for other, (_, its) in proposed.items() if its == name)]
            scores = similarity.to_all([word])[0]
            scores[[similarity.row[ally] for ally in allies if ally in similarity.row]] = 0
            if score >= self.rival_ratio * scores.max():
                kept[word] = name
        return kept

    def _vetted(
        self, state: State, proposed: dict[str, str], members: dict[str, list[str]], anchors: set[str]
    ) -> dict[str, bool]:
        """A word that failed only in matches with other new words gets no verdict, and is tried again."""
        classes, evidence = state.progress(WordClasses), state.derived(Evidence)
        counts = evidence.vocabulary.counts
        grown = {name: list(words) for name, words in classes.grown.items()}
        for word, name in proposed.items():
            grown.setdefault(name, []).append(word)
        trial = replace(classes, grown=grown)
        seeded, new = trial.paths(evidence.paths, evidence.written_words)
        rules = trial.added_to(evidence.first, [*seeded, *new], state.task.label)

        in_matches: Counter[str] = Counter()
        sightings: dict[str, list[Sighting]] = defaultdict(list)
        alone: dict[str, list[Sighting]] = defaultdict(list)
        for found in observe(state.task.corpus, rules, frozenset(), "Trying new words").values():
            in_matches += symbol_counts(found)
            for expression, sighting in found.items():
                words = proposed.keys() & set(expression)
                for word in words:
                    sightings[word].append(sighting)
                    if len(words) == 1:
                        alone[word].append(sighting)

        def usage(words: list[str]) -> float:
            seen = [word for word in words if word in counts]
            return sum(in_matches[word] for word in seen) / sum(counts[word] for word in seen)

        verdicts = {}
        for word, name in proposed.items():
            least = self.min_anchor_fit if name in anchors else self.min_modifier_fit
            fits = max(evidence.contexts.fit(sightings[word]), evidence.contexts.fit(alone[word])) >= least
            if fits or alone[word] or not sightings[word]:
                verdicts[word] = fits and usage([word]) >= self.min_usage * usage(members[name])
        return verdicts


def _open_words(evidence: Evidence) -> dict[str, list[str]]:
    """The words of each written class that may grow."""
    classes = evidence.first.classes
    return {
        listed.name: [str(m[0]) for m in classes[listed.name] if len(m) == 1 and isinstance(m[0], Form)]
        for listed in listed_classes(classes, "open")
    }
