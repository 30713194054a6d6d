"""The automaton against a matcher that is too simple to be wrong, and the syntax against itself."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.patterns.elements import Choice, Class, Exact, Filter, Form, Pattern, Repeat, literal
from spacy_tempboot.patterns.matcher import MAX_MATCH_PIECES, Matcher
from spacy_tempboot.patterns.syntax import parse_members, parse_pattern
from spacy_tempboot.text.annotation import annotate
from spacy_tempboot.text.pieces import Pieces

CLASSES = {
    "ab": parse_members("a | b"),
    "not-a": parse_members("<ab>&!a | c&<capitalised>"),
    "long": parse_members("<not-a> | a c+ | <digits> -? <ab>"),
}
simple = st.sampled_from(
    [*map(Form, ["a", "b", "c", "-", "0", "00"]), Exact("7")]
    + [*map(Class, ["ab", "not-a", "digits", "word", "any", "break", "glued", "line-start"])]
)
filters = st.builds(Filter, st.tuples(simple) | st.just(()), st.tuples(simple))


def phrases(elements, least=1):
    return st.lists(elements, min_size=least, max_size=3).map(tuple)


plain = simple | filters | st.just(Class("long"))
choices = st.lists(phrases(plain), min_size=1, max_size=3).map(lambda options: Choice(tuple(options)))
elements = plain | choices | st.builds(Repeat, plain | choices, st.sampled_from("?+*"))
patterns = st.builds(Pattern, phrases(elements), phrases(elements, 0), phrases(elements, 0))
texts = st.lists(
    st.sampled_from(["a ", "B ", "b", "c ", "C ", "-", "7 ", "3", "x ", "\n", "\n\n"]), max_size=9
)


def ends(phrase, pieces, start):
    """Every place where the phrase can end."""
    places = {start}
    for element in phrase:
        places = {end for place in places for end in element_ends(element, pieces, place)}
    return places


def element_ends(element, pieces, start):
    match element:
        case Choice(options):
            return {end for option in options for end in ends(option, pieces, start)}
        case Class(name) if name in CLASSES:
            return element_ends(Choice(CLASSES[name]), pieces, start)
        case Repeat(inner, times):
            reached = ends([inner], pieces, start)
            while times != "?" and (more := {e for p in reached for e in ends([inner], pieces, p)} - reached):
                reached |= more
            return reached | ({start} if times != "+" else set())
    if start >= len(pieces):
        return set()
    match element:
        case Form(form):
            fits = pieces[start].form == form
        case Exact(lower):
            fits = pieces[start].lower == lower
        case Class(name):
            fits = name in pieces[start].shapes
        case Filter(required, forbidden):
            fits = all(element_ends(part, pieces, start) for part in required)
            fits = fits and not any(element_ends(part, pieces, start) for part in forbidden)
    return {start + 1} if fits else set()


@settings(max_examples=120)
@given(st.lists(patterns, min_size=1, max_size=5), st.lists(texts, min_size=1, max_size=3))
def test_the_automaton_finds_what_a_naive_matcher_finds(patterns, texts):
    patterns += [Pattern(pattern.infix[:1]) for pattern in patterns]
    matcher = Matcher(patterns, CLASSES)
    for pieces in (Pieces("".join(words)) for words in texts):
        expected = {
            (start, end, number)
            for number, pattern in enumerate(patterns)
            for origin in range(len(pieces))
            for start in ends(pattern.prefix, pieces, origin)
            for end in ends(pattern.infix, pieces, start)
            if ends(pattern.postfix, pieces, end) and pieces.can_span(start, end)
        }
        assert {(start, end, n) for start, end, numbers in matcher(pieces) for n in numbers} == expected


@settings(max_examples=60)
@given(st.lists(patterns, min_size=1, max_size=5), texts, texts)
def test_stored_states_change_no_match(patterns, seen, unseen):
    built = Matcher(patterns, CLASSES)
    built(Pieces("".join(seen)))
    stored, pieces = Matcher(patterns, CLASSES, built.state_table()), Pieces("".join([*unseen, *seen]))
    assert stored(pieces) == built(pieces)


@given(patterns)
def test_a_pattern_reads_back_as_it_is_written(pattern):
    assert parse_pattern(str(pattern)) == pattern


@settings(max_examples=40)
@given(st.text(min_size=1, max_size=12) | st.text('a1 \\[]()|?+*<>#"&!=:.,/-', min_size=1, max_size=12))
def test_any_phrase_can_be_written_as_a_pattern(text):
    if phrase := literal(text):
        assert parse_pattern(str(Pattern(phrase))) == Pattern(phrase)


@given(st.text('a1 \\[]()|?+*<>"&!=:', max_size=12))
def test_any_text_is_a_pattern_or_a_clear_error(text):
    try:
        pattern = parse_pattern(text)
    except TempbootError:
        return
    assert parse_pattern(str(pattern)) == pattern


def found(pattern, pieces, classes=None):
    hits = Matcher([parse_pattern(pattern)], classes or {})(pieces)
    return [pieces.surface(start, end) for start, end, _ in hits]


def test_a_match_has_a_bounded_length():
    lengths = [len(text.split()) for text in found("a+", Pieces("a " * 100))]
    assert max(lengths) == MAX_MATCH_PIECES


def test_a_pattern_that_matches_everywhere_is_bounded_and_then_refused():
    assert len(found("<any>* [<any>+] <any>*", Pieces("a " * 200))) <= 200 * MAX_MATCH_PIECES
    with pytest.raises(TempbootError, match=r"`<any>\+` matches nearly every"):
        found("<any>+", Pieces("a " * 6000))


@pytest.mark.parametrize(
    "pattern, expected",
    [
        ("lemma:week", ["weeks"]),
        ("pos:NUM pos:NOUN", ["two weeks"]),
        ("lemma:for [chunk:NP]", ["the last two weeks"]),
        ("chunk:NP:week", ["the last two weeks"]),
        ("chunk:NP:<span>", ["the last two weeks"]),
        ("chunk:NP:month", []),
        ("two weeks =COMPLETE-PHRASE", ["the last two weeks"]),
        ("ent:GPE", ["New York"]),
        ("lemma:in ent:GPE [for]", ["for"]),
        ("chunk:NP:week [.]", ["."]),
        ("lemma:in chunk:NP [york]", []),
    ],
)
def test_elements_that_need_annotation(core_nlp, pattern, expected):
    doc = core_nlp("She has lived in New York for the last two weeks.")
    assert found(pattern, Pieces(doc.text, annotate(doc)), {"span": parse_members("day | week")}) == expected
