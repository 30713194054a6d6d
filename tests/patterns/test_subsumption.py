from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_tempboot.patterns.elements import COMPLETE_PHRASE, Chunk, Class, Form, Pattern, Tagged
from spacy_tempboot.patterns.matcher import Matcher
from spacy_tempboot.patterns.rule_file import parse_rule_file
from spacy_tempboot.patterns.subsumption import Generality, most_general, select_unsubsumed, subsumes
from spacy_tempboot.patterns.syntax import parse_pattern
from spacy_tempboot.text.annotation import Annotation
from spacy_tempboot.text.pieces import Pieces

READINGS = [
    ("day", "day", "NOUN"),
    ("days", "day", "NOUN"),
    ("week", "week", "NOUN"),
    ("weeks", "week", "NOUN"),
    ("saw", "see", "VERB"),
    ("saw", "saw", "NOUN"),
    ("last", "last", "ADJ"),
    ("last", "last", "VERB"),
]
CLASSES = parse_rule_file(
    "<unit> = day | days | week\n<period> = <unit> | last week\n<sight> = lemma:see", "test"
).added_members
GENERALITY = Generality(CLASSES, READINGS)


@pytest.mark.parametrize(
    ("general", "specific", "expected"),
    [
        ("day", "last [day]", True),
        ("last [day]", "saw last [day] week", True),
        ("saw [day]", "saw last [day]", False),
        ("[day] week", "last [day]", False),
        ("lemma:day", "days", True),
        ("pos:NOUN", "days", True),
        ("<unit>", "lemma:day", True),
        ("<period>", "lemma:day", True),
        ("<unit>", "lemma:week", False),
        ("pos:NOUN", "lemma:day", False),
        ("lemma:see", "saw", False),
        ("lemma:last", "last", True),
        ("pos:ADJ", "last", False),
        ("chunk:NP:<unit>", "chunk:NP:day", True),
        ("chunk:NP:<period>", "chunk:NP:<unit>", True),
        ("chunk:NP:<unit>", "chunk:VPact:day", False),
        ("lemma:last <unit>", "saw [last days]", True),
        ("day", "last day", False),
        ("day", "day =COMPLETE-PHRASE", False),
    ],
)
def test_the_order_of_generality(general, specific, expected):
    general, specific = parse_pattern(general), parse_pattern(specific)
    assert subsumes(general, specific, GENERALITY) == expected
    assert not subsumes(specific, general, GENERALITY)


def test_selection_refills_the_places_of_subsumed_patterns():
    ranked = list(map(parse_pattern, ["days", "day", "lemma:day", "saw", "last [saw]", "last", "weeks"]))
    assert list(map(str, select_unsubsumed(ranked, 3, GENERALITY))) == ["lemma:day", "saw", "last"]


ELEMENTS = [
    *(Form(form) for form in dict.fromkeys(form for form, _, _ in READINGS)),
    *(Tagged("lemma", lemma) for lemma in dict.fromkeys(lemma for _, lemma, _ in READINGS)),
    *(Tagged("pos", pos) for pos in ("NOUN", "VERB", "ADJ")),
    *map(Class, CLASSES),
    *(Chunk("NP", head) for head in (None, "day", "week", "see", *map(Class, CLASSES))),
]


@st.composite
def texts(draw):
    """Annotated text that keeps to the readings."""
    text, tokens, chunks = "", [], []
    for group in draw(st.lists(st.lists(st.sampled_from(READINGS), min_size=1, max_size=2), max_size=30)):
        start = len(text)
        for form, lemma, pos in group:
            tokens.append((len(text), len(text) + len(form), lemma, pos))
            text += form + " "
        if draw(st.booleans()):
            chunks.append((start, len(text) - 1, "NP", group[-1][1]))
    return Pieces(text, Annotation(("lemma", "pos", "chunk"), tokens, chunks, []))


def phrases(least):
    return st.lists(st.sampled_from(ELEMENTS), min_size=least, max_size=2).map(tuple)


patterns = st.builds(Pattern, phrases(1), phrases(0), phrases(0), st.sampled_from([(), (COMPLETE_PHRASE,)]))


def instances(patterns, pieces):
    return {(start, end) for start, end, _ in Matcher(patterns, CLASSES)(pieces)}


@settings(max_examples=30)
@given(texts())
def test_an_element_matches_wherever_one_below_it_does(pieces):
    found = {element: instances([Pattern((element,))], pieces) for element in ELEMENTS}
    for general, specific in permutations(ELEMENTS, 2):
        if subsumes(Pattern((general,)), Pattern((specific,)), GENERALITY):
            assert found[specific] <= found[general], (general, specific)


@settings(max_examples=60)
@given(st.lists(patterns, max_size=25), texts())
def test_dropping_subsumed_patterns_loses_no_match_and_leaves_none_subsumed(candidates, pieces):
    kept = most_general(candidates, GENERALITY)
    assert instances(kept, pieces) == instances(candidates, pieces)
    assert not any(subsumes(general, specific, GENERALITY) for general, specific in permutations(kept, 2))


@settings(max_examples=60)
@given(patterns, st.data(), texts())
def test_a_pattern_made_more_general_subsumes_the_original(specific, data, pieces):
    def raised(phrase):
        return tuple(data.draw(st.sampled_from(sorted(GENERALITY.above[e], key=str))) for e in phrase)

    cut = st.integers(0, 2)
    prefix, postfix = specific.prefix[data.draw(cut) :], specific.postfix[: data.draw(cut)]
    general = Pattern(raised(specific.infix), raised(prefix), raised(postfix), specific.modifiers)
    assert subsumes(general, specific, GENERALITY)
    assert instances([specific], pieces) <= instances([general], pieces)
