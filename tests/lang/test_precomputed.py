import shutil

import pytest

from scripts.build_languages import LANGUAGES
from spacy_tempboot.artifact.bundled import bundled_rules, bundled_tagger, common_states
from spacy_tempboot.lang.examples import context_examples, examples
from spacy_tempboot.lang.knowledge import PARSED_GRAMMAR, read_english
from spacy_tempboot.patterns.rule_file import class_lines, rule_lines
from spacy_tempboot.patterns.stored_rules import rule_sets_in
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.text.pieces import Pieces
from spacy_tempboot.timex.phrase.grammar import COMMON_PARSES, Grammar, words_of

STALE = "Run scripts/precompute.py."


@pytest.mark.parametrize("lang", ["en", *LANGUAGES])
def test_the_stored_states_are_those_of_the_rules(lang):
    assert common_states(lang).read(), STALE
    texts = [example.text for example in examples(lang) + context_examples(lang)]
    # Words in another order leave the stored states.
    pieces = Pieces("\n\n".join(texts + [" ".join(sorted(text.split())) for text in texts]))
    assert bundled_tagger(lang).matcher(pieces) == Tagger(bundled_rules(lang)).matcher(pieces), STALE


def test_the_stored_grammar_is_the_written_one():
    rows = PARSED_GRAMMAR.read()
    assert rows, STALE
    for stored, written in zip(rule_sets_in(rows), read_english(), strict=True):
        assert stored == written and list(stored.classes) == list(written.classes), STALE
        # Equality leaves out statistics, and the meanings of members.
        assert list(rule_lines(stored.rules)) == list(rule_lines(written.rules)), STALE
        assert list(class_lines(stored.classes)) == list(class_lines(written.classes)), STALE


def test_the_stored_parses_are_those_of_the_grammar():
    stored, grammar = COMMON_PARSES.read(), Grammar({})
    assert stored, STALE
    for example in examples("en"):
        for start, end in example.spans:
            grammar.parse(words_of(example.text[start:end]))
    fresh = grammar.derivation_table()
    shared = fresh.keys() & stored.keys()
    assert len(shared) > len(fresh) / 2, STALE
    assert all(fresh[key] == stored[key] for key in shared), STALE


def test_other_rules_get_no_stored_states(tmp_path):
    shipped = common_states("de")
    copy = shipped._replace(rule_folder=shutil.copytree(shipped.rule_folder, tmp_path / "rules"))
    assert copy.read()
    (copy.rule_folder / "corrections.txt").write_text("tag nimmerleinstag\n")
    assert copy.read() is None
