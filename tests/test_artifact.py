import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_tempboot import artifact
from spacy_tempboot.errors import TempbootError
from spacy_tempboot.patterns.elements import literal
from spacy_tempboot.patterns.rule_file import parse_rule_file
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.text.pieces import Pieces

LEARNED = '<unit> = day | week\ntag <digits> <unit>\ntag today  # {"count": 3, "seed": "a # b"}\n'


@pytest.fixture
def folder(tmp_path):
    stated = parse_rule_file(LEARNED, "test")
    artifact.write_rules(RuleSet(stated.rules, stated.added_members), tmp_path)
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def spans(folder, text="today 1 day 2 week 3 moon dusk"):
    nlp = spacy.blank("en")
    nlp.add_pipe("temporal_hard_rules").from_disk(folder)
    doc = nlp(text)
    return [span.text for span in doc.spans["timex"]]


def test_the_bundled_rules_round_trip_with_their_statistics():
    rules = artifact.bundled_rules()
    again = artifact.rules_from_bytes(artifact.rules_to_bytes(rules))
    assert again == rules
    assert [rule.stats for rule in again.rules] == [rule.stats for rule in rules.rules]


def test_hand_edits_become_corrections_and_outlive_saving(folder):
    edit(folder / "rules.txt", "tag today", "TAG dusk")
    edit(folder / "classes.txt", "week", "moon")
    assert spans(folder) == ["1 day", "3 moon", "dusk"]
    artifact.write_rules(artifact.read_rules(folder), folder / "again")
    assert spans(folder / "again") == ["1 day", "3 moon", "dusk"]
    assert "off <unit> = week" in (folder / "again" / "corrections.txt").read_text()


def test_a_file_saved_on_windows_is_no_edit(folder):
    path = folder / "rules.txt"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b" \r\n\r\n"))
    assert artifact.read_rules(folder).corrections == RuleSet().corrections


@pytest.mark.parametrize(
    "line, message",
    [
        ("dusk", "a rule starts with one of"),
        ("tag <nope>", "there is no class <nope>"),
        ("tag (a", "closing \\) is missing"),
        ("<unit> = half <unit>", "may not contain itself"),
        ("<year> = yr", "built in"),
        ("tag " + "a " * 201, "at most 200 elements"),
    ],
)
def test_a_bad_line_is_named(folder, line, message):
    (folder / "corrections.txt").write_text(f"\n{line}\n")
    with pytest.raises(TempbootError, match=f"corrections.txt, line 2: .*{message}"):
        artifact.read_rules(folder)


@pytest.mark.parametrize("name", ["rules.txt", "classes.txt", "learned.json"])
def test_a_truncated_file_is_refused(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:-12])
    with pytest.raises(TempbootError, match=f"{name} is truncated"):
        artifact.read_rules(folder)


LINES = ["tag a", "veto a", "off tag a", "<c> = x | y", "off <c> = x", "<c> = x", "tag <c> b", "# note", ""]


@given(st.lists(st.lists(st.sampled_from(LINES), max_size=4), max_size=4))
def test_corrections_made_in_steps_mean_the_same_after_saving(steps):
    rules = RuleSet(classes={"c": (literal("z"),)})
    for lines in steps:
        rules = rules.corrected(parse_rule_file("\n".join(lines), "step"))
    again = artifact.rules_from_bytes(artifact.rules_to_bytes(rules))
    text = Pieces("a x b y b z b")
    assert Tagger(again)(text) == Tagger(rules)(text)


def test_a_label_with_a_space_is_refused():
    with pytest.raises(TempbootError, match="has a space"):
        spacy.blank("en").add_pipe("temporal_hard_rules").add_phrase("night shift", label="WORK SHIFT")
