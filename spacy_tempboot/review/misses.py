"""Proposals to tag more: near misses, new phrases around known words, and new words."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from math import prod

from ..patterns.rules import ALSO, TAG
from ..patterns.tagger import Vetoes
from .proposals import Proposals
from .survey import Place, Survey

_MAX_PARTS = 5
_ANCHOR = "ANCHOR"


def propose_near_misses(survey: Survey, proposals: Proposals) -> None:
    """Matches that a learned veto or the soft model refused, and those of `maybe` rules."""
    for text, found in enumerate(survey.matches):
        against = Vetoes(found.vetoes).against
        for start, end, rule, _ in found.tags + found.maybes:
            place = Place(text, start, end)
            if rule.label != survey.label or not survey.is_free(place):
                continue
            chance = 0.5 * survey.fit(place)
            parts = survey.shapes.parts(place)
            shape, before = " ".join(part.symbol for part in parts), survey.words[text][start - 1]
            veto = against(start, end, rule.label)
            if len(parts) > _MAX_PARTS or (veto and veto.rank):
                continue
            if veto:
                proposals.add("veto", veto.rule.id, f"off {veto.rule}", place, 0.4 * chance)
                if not veto.rule.pattern.prefix and before.isalpha():
                    line = proposals.rule(TAG, f"{before} [{shape}]")
                    proposals.add("exception", before, line, place, chance)
            else:
                # A bare number is never one by itself, so the word before it comes along.
                has_word = any(map(str.isalpha, survey.texts[text].forms(start, end)))
                line = proposals.rule(ALSO, shape if has_word else f"{before} [{shape}]")
                proposals.add("near miss", rule.id, line, place, chance)


def propose_phrases(survey: Survey, proposals: Proposals) -> None:
    """Untagged phrases around an anchor, with that anchor and with any."""
    anchors = _anchors(survey)
    every = f"({' | '.join(sorted(anchors))})"
    known = {
        frame
        for place in survey.spans
        for at, symbol in enumerate(survey.symbols[place.text][place.start : place.end])
        if symbol in anchors
        for frame in _frames(survey, place, at)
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
            place = Place(text, at - before, at + after + 1)
            if not survey.is_free(place):
                continue
            plausibility = _plausibility(survey, place)
            for frame in _frames(survey, place, before):
                # A frame that some span has with another anchor is far likelier than a new one.
                chance = plausibility**0.5 if frame in known else 0.5 * plausibility
                fillers = {anchor: 0.8, every: 1.0} if len(anchors) > 1 and before + after else {anchor: 1.0}
                for filler, share in fillers.items():
                    line = proposals.rule(ALSO, frame.replace(_ANCHOR, filler))
                    proposals.add("new phrase", frame, line, place, chance * share)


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


def _frames(survey: Survey, place: Place, anchor_at: int) -> Iterator[str]:
    """The phrase with a gap for its anchor, and also with any word between its first one and the anchor."""
    symbols = survey.symbols[place.text][place.start : place.end]
    symbols[anchor_at] = _ANCHOR
    yield " ".join(symbols)
    if anchor_at == 2 and symbols[1] not in survey.numeric:
        yield " ".join([symbols[0], "<word>", *symbols[2:]])


def _plausibility(survey: Survey, place: Place) -> float:
    first, last = survey.symbols[place.text][place.start], survey.symbols[place.text][place.end - 1]
    opens = (survey.first[first] + 0.1) / (survey.inside[first] + survey.before[first] + 1)
    closes = (survey.last[last] + 0.1) / (survey.inside[last] + survey.after[last] + 1)
    inner = prod(map(survey.belonging, survey.symbols[place.text][place.start + 1 : place.end - 1]))
    return survey.fit(place) * (opens * closes) ** 0.5 * inner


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
    alone: dict[str, dict[Place, float]] = defaultdict(dict)
    filling: dict[tuple[str, str], dict[Place, float]] = defaultdict(dict)
    for text, at, word in strangers:
        around, place = survey.symbols[text], Place(text, at, at + 1)
        pair = around[at - 1], around[at + 1]
        alone[word][place] = survey.fit(place) * (between[pair] / (between[pair] + pairs[pair] + 1)) ** 0.5
        for before, after in ((1, 0), (0, 1), (2, 0), (1, 1), (0, 2)):
            slot = tuple(around[max(at - before, 0) : at]), tuple(around[at + 1 : at + 1 + after])
            if slot in slots and survey.is_free(place := Place(text, at - before, at + after + 1)):
                ((name, count),) = slots[slot].most_common(1)
                filling[name, word][place] = survey.fit(place) * count / (count + 3)

    for word, places in alone.items():
        # Nearly every use of such a word must fit, as the line tags them all.
        chance = 2 * (sum(places.values()) / (len(places) + 1)) ** 2
        for place in places if chance > 0.02 and not survey.inside[word] else ():
            proposals.add("new word", word, proposals.rule(ALSO, word), place, chance)
    for (name, word), places in filling.items():
        share = len(places) / (survey.total[word] + 1)
        # A member is about as common as the others, and "for" is no month however often a number follows.
        share *= min(survey.inside[name] / survey.total[word], 1)
        for place, fit in places.items():
            proposals.add(
                "new member", name, f"{name} = {word}", place, fit**2 * min(share + survey.telling(word), 1)
            )
