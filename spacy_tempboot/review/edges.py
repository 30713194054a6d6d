"""Proposals to move the edges of spans: to take a word in, to drop one, or to join two spans."""

from collections import Counter
from itertools import pairwise

from ..patterns.rules import EXTEND, TRIM
from .proposals import EXTEND_LEFT, EXTEND_RIGHT, JOIN, TRIMMING, Proposals
from .survey import BREAK, Survey
from .tagged_texts import Passage

# A mended edge removes a false span and finds a true one.
_ERRORS_MENDED = 2


def propose_extensions(survey: Survey, proposals: Proposals) -> None:
    """A neighbour is the likelier to belong, the more it keeps to spans, and to one kind of them."""
    for left in (True, False):
        cases = []
        for (text, start, end), parts in survey.parts.items():
            at, edge = (start - 1, parts[0].symbol) if left else (end, parts[-1].symbol)
            wider = Passage(text, min(start, at), max(end, at + 1))
            is_open = at not in survey.covered[text] and at not in survey.decided[text]
            if is_open and survey.texts[text].can_span(wider.start, wider.end):
                is_word = survey.texts[text][at].text[0].isalnum()
                cases.append((wider, survey.words[text][at], survey.symbols[text][at], edge, is_word))
        pairs = Counter((symbol, edge) for _, _, symbol, edge, _ in cases)
        variety = Counter((symbol, edge) for _, symbol, edge in {case[1:4] for case in cases})
        edges = Counter(parts[0 if left else -1].symbol for parts in survey.parts.values())
        beside = survey.before if left else survey.after
        for wider, word, symbol, edge, is_word in cases:
            loyalty = (survey.inside[symbol] + beside[symbol]) / (survey.total[symbol] + 2)
            habit = pairs[symbol, edge] / (edges[edge] + 2)
            evidence = 0.1 + loyalty + habit + survey.belonging(symbol)
            chance = 0.4 * survey.guesswork * evidence * survey.fit(wider) * (1 if is_word else 0.05)
            # A class is offered only where the examples can show more than one of its words.
            for taken in (symbol, word) if variety[symbol, edge] > 1 else (word,):
                for condition, share in ((edge, 1.0), ("<any>", 0.4 * survey.belonging(symbol))):
                    pattern = f"[{taken}] {condition}" if left else f"{condition} [{taken}]"
                    kind, line = EXTEND_LEFT if left else EXTEND_RIGHT, proposals.rule(EXTEND, pattern)
                    proposals.add(kind, symbol, line, wider, _ERRORS_MENDED * chance * share)


def propose_joins(survey: Survey, proposals: Proposals) -> None:
    for one, other in pairwise(survey.spans):
        between = survey.words[one.text][one.end]
        if one.text == other.text and other.start == one.end + 1 and between != BREAK:
            pattern = f"{survey.parts[one][-1].symbol} [{between}] {survey.parts[other][0].symbol}"
            chance = 0.1 + 0.3 * survey.belonging(survey.symbols[one.text][one.end])
            joined = Passage(one.text, one.start, other.end)
            proposals.add(
                JOIN, between, proposals.rule(EXTEND, pattern), joined, 3 * chance * survey.guesswork
            )


def propose_trims(survey: Survey, proposals: Proposals) -> None:
    """An edge word is the likelier not to belong, the more often what is left is a span by itself."""
    shapes = Counter(tuple(part.symbol for part in parts) for parts in survey.parts.values())
    matched = {
        Passage(text, *match[:2])
        for text, found in enumerate(survey.matches)
        for match in found.tags + found.maybes
    }
    for text, start, end in survey.spans:
        for at, rest in ((start, Passage(text, start + 1, end)), (end - 1, Passage(text, start, end - 1))):
            if not survey.texts[text].can_span(rest.start, rest.end):
                continue
            word, parts = survey.words[text][at], survey.shapes.parts(rest)
            if word.startswith("<") or at in survey.decided[text]:
                continue
            alone = shapes[tuple(part.symbol for part in parts)]
            loose = 1 - survey.belonging(survey.symbols[text][at])
            # What is left must still hold the span's most telling word.
            kept = max(map(survey.telling, survey.symbols[text][rest.start : rest.end]))
            chance = survey.guesswork**2 * (0.1 + 0.2 * loose) * (alone + 0.3) / (alone + 1)
            chance *= min(kept / survey.telling(survey.symbols[text][at]), 1) ** 2
            chance *= 1 if rest in matched else 0.25
            left = at == start
            for condition, share in ((parts[0 if left else -1].symbol, 1.0), ("<any>", 0.7)):
                line = proposals.rule(TRIM, f"[{word}] {condition}" if left else f"{condition} [{word}]")
                proposals.add(TRIMMING, word, line, rest, _ERRORS_MENDED * chance * share)
