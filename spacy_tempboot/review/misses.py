"""Proposals to tag more: near misses, new phrases around known words, and new words."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from math import prod

from ..patterns.rules import ALSO, TAG
from ..patterns.tagger import Vetoes
from .proposals import Proposals
from .survey import Survey
from .tagged_texts import Passage

_MAX_PARTS = 5
_ANCHOR = "ANCHOR"


def propose_near_misses(survey: Survey, proposals: Proposals) -> None:
    """Matches that a learned veto or the soft model refused, and those of `maybe` rules."""
    for text, found in enumerate(survey.matches):
        against = Vetoes(found.vetoes).against
        candidates = survey.model.soft.candidates(survey.texts[text], survey.model.tagger)
        scores = {span[:2]: span.score for span in candidates if span.label == survey.label}
        for start, end, rule, _ in found.tags + found.maybes:
            passage = Passage(text, start, end)
            if rule.label != survey.label or not survey.is_free(passage):
                continue
            chance = scores.get((start, end), 0.5 * survey.guesswork * survey.fit(passage))
            parts = survey.shapes.parts(passage)
            shape, before = " ".join(part.symbol for part in parts), survey.words[text][start - 1]
            veto = against(start, end, rule.label)
            if len(parts) > _MAX_PARTS or (veto and veto.rank):
                continue
            if veto:
                # A written veto was put there for a reason, and a learned one may be an accident.
                chance = 0.5 * survey.fit(passage) * (1 if veto.rule.stats else survey.guesswork**2)
                proposals.add("veto", veto.rule.id, f"off {veto.rule}", passage, 0.4 * chance)
                if not veto.rule.pattern.prefix and before.isalpha():
                    line = proposals.rule(TAG, f"{before} [{shape}]")
                    proposals.add("exception", before, line, passage, chance)
            else:
                # A bare number is never one by itself, so the word before it comes along.
                has_word = any(map(str.isalpha, survey.texts[text].forms(start, end)))
                line = proposals.rule(ALSO, shape if has_word else f"{before} [{shape}]")
                proposals.add("near miss", rule.id, line, passage, chance)


def propose_phrases(survey: Survey, proposals: Proposals) -> None:
    """Untagged phrases around an anchor, with that anchor and with any."""
    anchors = _anchors(survey)
    every = f"({' | '.join(sorted(anchors))})"
    # A written grammar has many anchors, which have little in common.
    are_alike = len(anchors) > 1 and survey.guesswork > 0.5
    known = {
        frame
        for passage in survey.spans
        for at, symbol in enumerate(survey.symbols[passage.text][passage.start : passage.end])
        if symbol in anchors
        for frame in _frames(survey, passage, at)
    }
    vetoed = {
        (text, at)
        for text, found in enumerate(survey.matches)
        for veto in found.vetoes
        for at in range(veto.start, veto.end)
    }
    for text, at, anchor in survey.untagged():
        for before, after in (
            product(range(3), range(3)) if anchor in anchors and (text, at) not in vetoed else ()
        ):
            passage = Passage(text, at - before, at + after + 1)
            if not survey.is_free(passage):
                continue
            plausibility = _plausibility(survey, passage)
            for frame in _frames(survey, passage, before):
                # A frame that some span has with another anchor is far likelier than a new one.
                chance = survey.guesswork**2 * (plausibility**0.5 if frame in known else 0.5 * plausibility)
                fillers = {anchor: 0.8, every: 1.0} if are_alike and before + after else {anchor: 1.0}
                for filler, share in fillers.items():
                    line = proposals.rule(ALSO, frame.replace(_ANCHOR, filler))
                    proposals.add("new phrase", frame, line, passage, chance * share)


def _anchors(survey: Survey) -> set[str]:
    """The words and classes that are the most telling part of most of their spans, and of several shapes."""
    shapes = {tuple(survey.symbols[text][start:end]) for text, start, end in survey.spans}
    holding = Counter(symbol for shape in shapes for symbol in set(shape))
    leading = Counter[str]()
    for shape in shapes:
        # A word that a span can do without, as "ago" in "two days ago", is no anchor.
        needed = [
            s
            for at, s in enumerate(shape)
            if s not in survey.numeric and shape[:at] + shape[at + 1 :] not in shapes
        ]
        leading.update([max(needed, key=survey.telling)] if needed else [])
    return {anchor for anchor, count in leading.items() if count > 1 and 2 * count >= holding[anchor]}


def _frames(survey: Survey, passage: Passage, anchor_at: int) -> Iterator[str]:
    """The phrase with a gap for its anchor, and also with any word between its first one and the anchor."""
    symbols = survey.symbols[passage.text][passage.start : passage.end]
    symbols[anchor_at] = _ANCHOR
    yield " ".join(symbols)
    if anchor_at == 2 and symbols[1] not in survey.numeric:
        yield " ".join([symbols[0], "<word>", *symbols[2:]])


def _plausibility(survey: Survey, passage: Passage) -> float:
    first, last = survey.symbols[passage.text][passage.start], survey.symbols[passage.text][passage.end - 1]
    opens = (survey.first[first] + 0.1) / (survey.inside[first] + survey.before[first] + 1)
    closes = (survey.last[last] + 0.1) / (survey.inside[last] + survey.after[last] + 1)
    inner = prod(map(survey.belonging, survey.symbols[passage.text][passage.start + 1 : passage.end - 1]))
    return survey.fit(passage) * (opens * closes) ** 0.5 * inner


def propose_words(survey: Survey, proposals: Proposals) -> None:
    """Untagged words that stand where spans stand, or that fill a class's place in a common kind of span."""
    between = Counter(
        (survey.symbols[text][start - 1], survey.symbols[text][end]) for text, start, end in survey.spans
    )
    slots: dict[tuple[tuple[str, ...], tuple[str, ...]], Counter[str]] = defaultdict(Counter)
    for text, start, end in survey.spans:
        symbols, words = tuple(survey.symbols[text][start:end]), survey.words[text][start:end]
        for at, symbol in enumerate(symbols if 1 < len(symbols) <= 3 else ()):
            if symbol != words[at] and not words[at].startswith("<"):
                slots[symbols[:at], symbols[at + 1 :]][symbol] += 1

    strangers = [
        (text, at, word) for text, at, word in survey.untagged() if word.isalpha() and survey.total[word] > 1
    ]
    pairs = Counter((survey.symbols[text][at - 1], survey.symbols[text][at + 1]) for text, at, _ in strangers)
    alone: dict[str, dict[Passage, float]] = defaultdict(dict)
    filling: dict[tuple[str, str], dict[Passage, float]] = defaultdict(dict)
    for text, at, word in strangers:
        around, passage = survey.symbols[text], Passage(text, at, at + 1)
        pair = around[at - 1], around[at + 1]
        alone[word][passage] = (
            survey.fit(passage) * (between[pair] / (between[pair] + pairs[pair] + 1)) ** 0.5
        )
        for before, after in ((1, 0), (0, 1), (2, 0), (1, 1), (0, 2)):
            slot = tuple(around[max(at - before, 0) : at]), tuple(around[at + 1 : at + 1 + after])
            if slot in slots and survey.is_free(passage := Passage(text, at - before, at + after + 1)):
                ((name, count),) = slots[slot].most_common(1)
                filling[name, word][passage] = survey.fit(passage) * count / (count + 3)

    for word, passages in alone.items():
        # Nearly every use of such a word must fit, as the line tags them all.
        chance = 2 * survey.guesswork * (sum(passages.values()) / (len(passages) + 1)) ** 2
        for passage in passages if chance > 0.02 and not survey.inside[word] else ():
            proposals.add("new word", word, proposals.rule(ALSO, word), passage, chance)
    for (name, word), passages in filling.items():
        share = len(passages) / (survey.total[word] + 1)
        # A member is about as common as the others, and "for" is no month however often a number follows.
        share *= min(survey.inside[name] / survey.total[word], 1)
        chance = survey.guesswork**3 * min(share + survey.telling(word), 1)
        for passage, fit in passages.items():
            proposals.add("new member", name, f"{name} = {word}", passage, chance * fit**2)
