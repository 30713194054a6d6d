"""The steps of the cascade that tag the corpus."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from ...errors import TempbootError
from ...patterns.rules import RuleSet
from ...patterns.tagger import Tagger
from ...registry import part
from ...runs.cache import digest
from ...runs.shards import Shard
from ...soft.examples import LabelledText
from ...soft.matched import read
from ...soft.records import scorer_from_record, scorer_to_record
from ...soft.thresholds import decoded
from ...text.pieces import Pieces
from ...text.spans import PieceSpan
from ..loop import Progress
from ..sampling import spread_shards
from .state import CHANGE, CascadeState

Tagged = list[tuple[Pieces, list[PieceSpan]]]


def _unlabelled(shard: Shard, labelled: frozenset[str]) -> Iterator[Pieces]:
    return (pieces for pieces in shard.texts() if digest(pieces.text) not in labelled)


def _tag_softly(shard: Shard, labelled: frozenset[str], record: dict[str, Any], least: float) -> Tagged:
    scorer, nothing = scorer_from_record(record), Tagger(RuleSet())
    return [
        (pieces, decoded(*scorer.scores(read(pieces, nothing), remember=True), scorer.labels, least))
        for pieces in _unlabelled(shard, labelled)
    ]


def _tag_by_rules(shard: Shard, labelled: frozenset[str], tagger: Tagger) -> Tagged:
    return [(pieces, tagger(pieces)) for pieces in _unlabelled(shard, labelled)]


def _tag_corpus(state: CascadeState, max_words: int, function: Callable[..., Tagged], *args: Any) -> Tagged:
    corpus = state.task.corpus
    shards = spread_shards(corpus, max_words)
    labelled = frozenset(digest(example.pieces.text) for example in state.seeds)
    results = corpus.map(function, labelled, *args, description="Tagging the corpus", shards=shards)
    return [text for result in results for text in result]


@dataclass
class LatestTags(Progress):
    by_step: dict[str, list[str]] = field(default_factory=dict)


def _hand_on(state: CascadeState, step: str, examples: Sequence[LabelledText]) -> None:
    """Make these the automatic tags, and measure how they differ from the same step's last ones."""
    tags = [f"{number} {span}" for number, example in enumerate(examples) for span in example.spans]
    latest = state.progress(LatestTags).by_step
    if step in latest:
        before = set(latest[step])
        changed = len(before.symmetric_difference(tags)) / max(len(before.union(tags)), 1)
        state.figures[CHANGE] = max(changed, state.figures.get(CHANGE, 0))
    latest[step], state.automatic = tags, examples
    state.figures[step] = len(tags)


def _example(
    state: CascadeState, pieces: Pieces, kept: list[PieceSpan], unsure: list[PieceSpan], weight: float
) -> LabelledText:
    spans, ignore = [span[:3] for span in kept], [span[:2] for span in unsure]
    return LabelledText(pieces, spans, ignore, weight, dict.fromkeys(state.roles, ()), state.seeds[0].lang)


def _answer_scores(
    state: CascadeState, pieces: Pieces, found: list[PieceSpan], label: str
) -> Iterable[float]:
    """The best score of each answer, so that a filler which is often mentioned counts once."""
    text, spans = _example(state, pieces, [], [], 1), sorted(found, key=lambda span: span.score)
    return {text.answer(*span[:3]): span.score for span in spans if span.label == label}.values()


@part("TagWithSoftPatterns.v1")
@dataclass
class TagWithSoftPatterns:
    shares: list[float]
    """The cut-off of each iteration: how many of the best spans to keep, as a share of those that the corpus
    would hold at the seeds' rate. The last share serves for all later iterations."""
    doubt: float = 1.0
    """Spans not kept are negative instances, unless they score above this share of the lowest threshold."""
    weight: float = 1.0
    max_words: int = 300_000

    def __call__(self, state: CascadeState) -> None:
        scorer = state.scorer
        if scorer is None:
            raise TempbootError("The config tags with soft patterns before any step has fitted them.")
        least = min(scorer.thresholds) * self.doubt
        tagged = _tag_corpus(state, self.max_words, _tag_softly, scorer_to_record(scorer), least)
        share = self.shares[min(max(state.iteration, 1), len(self.shares)) - 1]
        growth = sum(len(pieces) for pieces, _ in tagged) / sum(len(seed.pieces) for seed in state.seeds)
        cut_offs = {}
        for label, threshold in zip(scorer.labels, scorer.thresholds):
            seen = sum(len({s.answer(*span) for span in s.spans if span[2] == label}) for s in state.seeds)
            scores = sorted((s for text in tagged for s in _answer_scores(state, *text, label)), reverse=True)
            cut_offs[label] = max([threshold, *scores[round(share * growth * seen) :][:1]])
        examples = []
        for pieces, found in tagged:
            kept = [span for span in found if span.score >= cut_offs[span.label]]
            unsure = [span for span in found if span.score < cut_offs[span.label] and self.doubt < 1]
            examples.append(_example(state, pieces, kept, unsure, self.weight))
        _hand_on(state, "soft tags", examples)


@part("TagWithRules.v1")
@dataclass
class TagWithRules:
    weight: float = 1.0
    max_words: int = 300_000

    def __call__(self, state: CascadeState) -> None:
        tagged = _tag_corpus(state, self.max_words, _tag_by_rules, Tagger(state.rules))
        _hand_on(state, "rule tags", [_example(state, *text, [], self.weight) for text in tagged])
