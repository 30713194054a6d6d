"""Xiao et al.'s soft patterns (section 3.2): how typical of a label the tokens in a span's slots are."""

from itertools import groupby

import numpy as np
from thinc.api import Model
from thinc.types import Ragged

from ...registry import architectures
from ...text.cache import Memo
from ...text.spans import Extent
from ..arrays import rows_and_lengths, set_parameter
from ..weighted import weighted_slots
from .layout import Layout
from .suggesters import whole_runs
from .units import LEFT, RIGHT, Units

SLOT_RATIOS = "spacy_tempboot.SlotBigrams.v2"


def slot_tokens(layout: Layout, window: int, extents: list[Extent]) -> list[list[str]]:
    """For each extent, the words and tags in its slots. The prefix of each is its family."""
    units = Units(layout)
    entity_at = {at: label for extent, label in layout.entities.items() for at in range(*extent)}

    inner = {at for start, end in whole_runs(layout) for at in range(start + 1, end)}

    def context(key: tuple[int, int]) -> list[str]:
        edge, side = key
        (tags, far), sign = units.substituted(edge, side, window), "-" if side == LEFT else "+"
        tokens = (layout.tokens[i] for i in layout.token_at[min(edge, far) : max(edge, far)] if i is not None)
        lemmas = dict.fromkeys(token.lemma for token in tokens if token.pos in ("NOUN", "VERB"))
        border = "new line" if layout.starts_line[edge] else layout.shapes[edge - (side == LEFT)]
        return [
            f"adjacent: {sign}1 {tags[0]}",
            f"adjacent: {sign} border {border}{' glued' * ('glued' in layout.all[edge].shapes)}",
            *[f"window: {sign}{slot} {tag}" for slot, tag in enumerate(tags[1:], 2)],
            *[f"frame: {sign}{slot} {a} {b}" for slot, (a, b) in enumerate(zip(tags, tags[1:]), 1)],
            *[f"topic: {sign} any slot {tag}" for tag in dict.fromkeys([*tags, *lemmas])],
            *[f"topic: either side {lemma}" for lemma in lemmas],
        ]

    def filler(start: int, end: int) -> list[str]:
        last = layout.token_at[end - 1]
        head = (
            layout.forms[end - 1]
            if last is None or not layout.forms[end - 1].isalpha()
            else layout.tokens[last].lemma
        )
        whole = (start, end) in layout.entities, (start, end) in layout.chunks
        return [
            f"type: tag {units.filler(start, end)}",
            f"head: {head}",
            f"type: pos {'' if last is None else layout.tokens[last].pos}",
            f"edge: cuts a run {start in inner} {end in inner}",
            f"type: outline {' '.join(shape for shape, _ in groupby(layout.shapes[start:end]))}",
            f"type: length {min(end - start, 6)}",
            f"type: entity {entity_at.get(end - 1)} {whole}",
            *[f"word: holds {form}" for form in dict.fromkeys(layout.forms[start:end])],
        ]

    sides: Memo[tuple[int, int], list[str]] = Memo(context)
    return [filler(start, end) + sides[start, LEFT] + sides[end, RIGHT] for start, end in extents]


@architectures(SLOT_RATIOS)
def slot_ratios(
    filler_weight: float = 0.5,
    context_weight: float = 0.3,
    bigram_weight: float = 0.05,
    smoothing: float = 0.1,
) -> Model:
    """Adds up, for each token and bigram, the log of its probability in the label's pattern over that among
    all candidates. Without that background, whatever stands between commas would match best."""
    settings = dict(locals())
    model = weighted_slots()
    model.name = SLOT_RATIOS
    shares = {"word": filler_weight, "edge": filler_weight, "type": filler_weight / 2, "frame": bigram_weight}
    shares |= {"head": filler_weight * 1.3}
    shares |= {"adjacent": context_weight, "topic": context_weight * 2 / 3, "window": context_weight / 3}
    model.attrs.update(settings=settings, fit=_count, profile=shares)
    return model


def _count(model: Model, X: Ragged, truths: np.ndarray, weights: np.ndarray, shares: np.ndarray) -> None:
    """`shares` has the weight of each row's slot."""
    rows, lengths = rows_and_lengths(X)
    tagged, smoothing = truths * weights[:, None], model.attrs["settings"]["smoothing"]
    totals, *counts = (np.bincount(rows, np.repeat(c, lengths), len(shares)) for c in (weights, *tagged.T))
    prior = (tagged.sum(axis=0) + smoothing) / (weights.sum() + smoothing)
    ratios = (np.transpose(counts) + smoothing) / (np.outer(totals, prior) + smoothing)
    ratios[0] = 1
    set_parameter(model, "W", (shares[:, None] * np.log(ratios)).astype(np.float32))
    set_parameter(model, "b", np.log(prior).astype(np.float32))
