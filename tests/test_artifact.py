import warnings
import zlib

import pytest
import spacy
import srsly
from hypothesis import given
from hypothesis import strategies as st

from spacy_tempboot import artifact
from spacy_tempboot.errors import TempbootError, TempbootWarning
from spacy_tempboot.patterns.elements import literal
from spacy_tempboot.patterns.rule_file import parse_rule_file
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.soft.model import SoftModel
from spacy_tempboot.text.pieces import Pieces

LEARNED = """
<unit> = day | week
<unit> = sleeps => days
tag <digits> <unit>
tag today  # {"count": 3, "seed": "a # b"}
tag quixby 00 / 0000  # {"seed": "Quixby 14 / 1961"}
tag eod => today at 5pm
"""


@pytest.fixture
def folder(tmp_path):
    stated = parse_rule_file(LEARNED, "test")
    artifact.write_rules(RuleSet(stated.rules, stated.added_members), tmp_path)
    return tmp_path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def spans(folder, text="today 1 day 2 week 3 moon dusk"):
    nlp = spacy.blank("xx")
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
    assert "<unit> = moon" in (folder / "again" / "corrections.txt").read_text()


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


@pytest.mark.parametrize("name", ["rules.txt", "classes.txt"])
@pytest.mark.parametrize("cut", [lambda text: "\n", lambda text: "tag dusk\n" + text[: text.rindex("# end")]])
def test_a_file_that_was_edited_and_then_truncated_is_refused(folder, name, cut):
    (folder / name).write_text(cut((folder / name).read_text()))
    with pytest.raises(TempbootError, match=f"{name} is truncated"):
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
        spacy.blank("xx").add_pipe("temporal_hard_rules").add_phrase("night shift", label="WORK SHIFT")


def delete_line(path, word):
    lines = path.read_text().splitlines(keepends=True)
    path.write_text("".join(line for line in lines if word not in line))


def everything_in(folder):
    data = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    packed = (srsly.read_msgpack(path)["body"] for path in folder.rglob("model.msgpack"))
    return (data + b"".join(map(zlib.decompress, packed))).lower()


@pytest.fixture
def saved(folder):
    nlp = spacy.blank("xx")
    rules = nlp.add_pipe("temporal_hard_rules", name="rules").from_disk(folder).rules
    nlp.add_pipe("temporal_soft_patterns").soft_model = SoftModel(rules)
    nlp.to_disk(folder / "model")
    return folder / "model"


@pytest.mark.filterwarnings("error")
def test_what_is_deleted_is_gone_and_saving_does_not_bring_it_back(saved, tmp_path):
    assert everything_in(saved).count(b"tag quixby") == 1
    delete_line(saved / "rules/rules.txt", "quixby")
    delete_line(saved / "rules/classes.txt", "sleeps")
    nlp = spacy.load(saved)
    nlp.from_bytes(nlp.to_bytes()).to_disk(tmp_path / "again")
    for model in (saved, tmp_path / "again"):
        assert b"quixby" not in everything_in(model) and b"sleeps" not in everything_in(model)
        assert spans(model / "rules", "Quixby 10 / 2020, 2 sleeps, 1 day") == ["1 day"]


def test_a_comment_keeps_no_digits_of_the_example(saved):
    assert b'"seed": "quixby 00 / 0000"' in everything_in(saved) and b"/ 1961" not in everything_in(saved)


def test_a_class_may_lose_all_its_members(folder):
    delete_line(folder / "classes.txt", "<unit>")
    (folder / "corrections.txt").write_text("tag a <unit>\n")
    artifact.write_rules(
        artifact.rules_from_bytes(artifact.rules_to_bytes(artifact.read_rules(folder))), folder
    )
    assert spans(folder) == ["today"]


def test_another_meaning_is_an_edit(folder):
    edit(folder / "rules.txt", "5pm", "6pm")
    edit(folder / "classes.txt", "=> days", "=> nights")
    artifact.write_rules(artifact.read_rules(folder), folder)
    moved = (folder / "corrections.txt").read_text()
    assert "tag eod => today at 6pm" in moved and "<unit> = sleeps => nights" in moved
    assert b"5pm" not in everything_in(folder) and b"=> days" not in everything_in(folder)


def test_the_soft_component_tags_without_the_hard_one(saved, tmp_path):
    edit(saved / "rules/rules.txt", "tag today", "tag dusk")
    spacy.load(saved, exclude=["rules"]).to_disk(tmp_path / "alone")
    for nlp in (spacy.load(saved, exclude=["rules"]), spacy.load(tmp_path / "alone")):
        doc = nlp("today 1 day at dusk")
        assert [span.text for span in doc.spans["timex"]] == ["1 day", "dusk"]


IDLE = [
    ("off deadbeef", "no such rule", True),
    ("off tag todya", "no such rule", True),
    ("off <unit> = month", "month is not listed in <unit>", True),
    ("off <uint> = day", "no class <uint>. Did you mean <unit>", True),
    ("<uint> = moon", "no rule uses <uint>.*Did you mean <unit>", False),
    ("<cue-pats> = wuz", "Did you mean <cue-past>", False),
    ("veto:timex today", "timex is not TIMEX", True),
    ("trim:DATE [about] <digits>", "no rule gives spans the label DATE", False),
    ("tag “cockcrow”", "Write cockcrow without them", True),
    ("tag at (dusk | ‘first light’)", "Write first light without them", True),
    ("<unit> = «moon»", "Write moon without them", True),
    ("tag dusk => gloaming", "no English time expression", True),
    ("tag q <digits> h => evry <digits> hourglasses", "no English time expression", True),
    ("tag dusk => {time 18}", "no braces", True),
    ("<unit> = moons => monsth", 'does not know "monsth"', False),
]


@pytest.mark.parametrize("line, message, sure", IDLE)
def test_a_line_that_does_nothing_is_named(folder, line, message, sure):
    rules = artifact.read_rules(folder)
    with (pytest.raises if sure else pytest.warns)(TempbootError if sure else TempbootWarning, match=message):
        artifact.parse_corrections(line, "add_rules", rules)
    for name in ("corrections.txt", "rules.txt"):
        artifact.write_rules(rules, folder)
        (folder / name).write_text(f"\n{line}\n{(folder / name).read_text()}")
        with pytest.warns(TempbootWarning, match=f"{name}, line 2: .*{message}"):
            assert "1 day" in spans(folder)


def test_lines_that_do_something_pass_in_silence(folder):
    lines = """
        <shift> = night shift | o'clock | 'tis the season
        tag the <shift>
        tag:SHIFT “ [<year>] ”
        veto:SHIFT "1999"
        tag dusk
        off tag dusk
        off tag today
        off <unit> = week
        <cue-past> = wuz
        <unit> = moons => months
        tag q <digits> h => every <digits> hours
        tag <digits> <unit> hence => <digits> <unit> from now
        tag come <word> => next <word>
    """
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        rules = artifact.read_rules(folder)
        artifact.write_rules(rules.corrected(artifact.parse_corrections(lines, "add_rules", rules)), folder)
        assert spans(folder, "today, the night shift") == ["the night shift"]
