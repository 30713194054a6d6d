import re

import numpy as np
import pytest

from spacy_tempboot.learn.xiao.covering import foil_gain, laplacian, laplacian_gain
from spacy_tempboot.learn.xiao.induction import Grid
from spacy_tempboot.patterns.syntax import parse_pattern
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.soft.examples import LabelledText, mentions
from spacy_tempboot.soft.phrases.layout import Layout, WordClasses
from spacy_tempboot.soft.phrases.units import LEFT, RIGHT, Units
from spacy_tempboot.text.annotation import annotate
from spacy_tempboot.text.pieces import Pieces


def example(marked, nlp=None):
    text = re.sub("[][]", "", marked)
    pieces = Pieces(text, annotate(nlp(text)) if nlp else None)
    if "[" not in marked:
        return LabelledText(pieces)
    return LabelledText(pieces, [(*pieces.covering(marked.index("["), marked.index("]") - 1), "X")])


def tagged(rules, text, nlp=None):
    pieces = example(text, nlp).pieces
    return [pieces.surface(*span[:2]) for span in Tagger(rules)(pieces)]


def test_the_measures_against_worked_examples():
    assert laplacian(2, 5 + 0.7 * 10) == pytest.approx(3 / 15)
    counts = np.array([1.0]), np.array([4.0]), (15.0, 5.0)
    assert laplacian_gain()(*counts) == pytest.approx([16 / 21 - 2 / 6])
    assert laplacian_gain(caution=2)(*counts) == pytest.approx([18 / 23 - 4 / 8])
    assert foil_gain()(*counts) == pytest.approx([4 * np.log(0.8 / 0.25)])


SEEDS = [example(f"from [{hour}:30] until 9:45 or so") for hour in range(1, 5)]


@pytest.mark.parametrize("quality", [laplacian_gain(), foil_gain()])
def test_context_tells_equal_fillers_apart(quality):
    rules = Grid(quality)(SEEDS, [], ["X"], {})
    assert tagged(rules, "from 7:15 until 8:20 or so") == ["7:15"]
    [rule] = rules.rules
    assert parse_pattern(str(rule.pattern)) == rule.pattern
    assert rule.stats == {"count": 4, "precision": 0.8}


def test_automatic_tags_count_for_less_and_weak_rules_go_unless_a_seed_needs_them():
    grid, seed = Grid(foil_gain(), max_laplacian=0.2), [example("see [Ann] there")]
    automatic = [example(f"from [{hour}:30] until 9:45") for hour in range(1, 7)]
    # Five automatic tags give 1 / 4.5, and six give 1 / 5.2.
    for count, expected in ((5, []), (6, ["7:15"])):
        rules = grid(seed, automatic[:count], ["X"], {})
        assert tagged(rules, "from 7:15 until 8:20") == expected
        assert tagged(rules, "see Ann there") == ["Ann"]
    assert Grid(foil_gain(), cover_seeds=False)(seed, [], ["X"], {}).rules == ()


def test_a_word_of_one_document_enters_no_rule():
    rules = Grid(foil_gain())(
        [example("we met [Zofia], at Quirin"), example("we met Cy at Di")], [], ["X"], {}
    )
    assert rules.rules and not re.search("zofia|quirin", " ".join(map(str, rules.rules)))


def test_the_shift_lets_the_context_stand_further_out_where_that_helps():
    seeds = [
        example(f"ends 1:00 x x x x starts [{hour}:30] x x x x ends 9:45 x x x x") for hour in range(1, 5)
    ]
    apart = example("x x starts at [5:30] x x x x ends 9:45")
    for shift, shown, expected in ((False, [apart], []), (True, [], []), (True, [apart], ["7:15"])):
        rules = Grid(foil_gain(), window=1, cover_seeds=False, shift=shift)(seeds + shown, [], ["X"], {})
        assert tagged(rules, "starts by 7:15") == expected


def test_a_filler_counts_once_however_often_it_is_mentioned():
    def report(text, victim):
        pieces, fillers = Pieces(text), {"X": [[victim]]}
        return LabelledText(pieces, mentions(pieces, fillers), fillers=fillers)

    seeds = [report(f"they shot {name} , and Bo fled", name) for name in ("Al", "Cy", "Di", "Ed")]
    seeds += [report("Flo , " * 9 + "and Bo fled", "Flo")] * 2
    rules = Grid(laplacian_gain(), cover_seeds=False)(seeds, [], ["X"], {})
    assert rules.rules and not any("flo" in str(rule) for rule in rules.rules)
    assert tagged(rules, "they shot Gus , and Bo fled") == ["Gus"]


def test_rules_use_chunks(core_nlp):
    victims = ["the old farmer", "a teacher", "two young priests", "the mayor"]
    seeds = [example(f"The gunmen kidnapped [{victim}] near the river.", core_nlp) for victim in victims]
    rules = Grid(foil_gain())(seeds, [], ["X"], {})
    assert "chunk:NP" in str(rules.rules[0])
    assert tagged(rules, "The gunmen kidnapped a very rich banker near the river.", core_nlp) == [
        "a very rich banker"
    ]


def test_the_substitutions_of_table_1(core_nlp):
    pieces = example(
        "The seminar will be held in the hall, and Mary Smith will speak at 3 pm.", core_nlp
    ).pieces
    units = Units(Layout(pieces, WordClasses({}, ()), pieces.annotation.layers))
    expected = [
        "NP_seminar",
        "VPpas_hold",
        "PP",
        ",",
        "and",
        "NP_PERSON",
        "VPact_speak",
        "at",
        "NP_TIME",
        ".",
    ]
    assert units.substituted(1, RIGHT, 10)[0] == expected
    assert units.substituted(len(pieces) - 1, LEFT, 10)[0] == expected[::-1]
