import json
import stat
from pathlib import Path

import pytest

from spacy_tempboot import TempbootError, check, extract, fix
from spacy_tempboot.fixing.folder import ModelFolder

DCT = "2024-03-15"
SURGERY = "Surgery was on 3 May 2021. She was discharged on 6 May 2021. "


def found(text, field="value"):
    return {record["text"]: record.get(field) for record in extract(text, DCT, model="mine")}


@pytest.mark.parametrize(
    "text, right, other, field, expected",
    [
        (
            "It is due [two sleeps from now].",
            "2024-03-17",
            "five sleeps from now",
            "value",
            {"five sleeps from now": "2024-03-20"},
        ),
        (
            "Due by [knock-off Friday].",
            "Friday at 5pm",
            "knock-off tomorrow",
            "value",
            {"knock-off tomorrow": "2024-03-16T17:00"},
        ),
        (
            "We dine at [Taco Tuesday].",
            "None",
            "Taco Tuesday, on Tuesday 5 March",
            "value",
            {"Tuesday 5 March": "2024-03-05"},
        ),
        ("Pay [within 30 days].", "P30D", "Reply within a week", "value", {"within a week": "P1W"}),
        ("It took about [3 days].", "P3D", "It took about 3 days.", "value", {"3 days": "P3D"}),
        ("Seen on [03/04/2021].", "2021-04-03", "05/06/2021", "value", {"05/06/2021": "2021-06-05"}),
        ("It was moved [Monday].", "2024-03-25", "He left Monday.", "value", {"Monday": "2024-03-11"}),
        (
            SURGERY + "Pay [ten days] after surgery.",
            "when=none",
            "Surgery was yesterday. Pay ten days after surgery, or a week after surgery.",
            "when",
            {"yesterday": None, "ten days": None, "a week": "2024-03-21"},
        ),
        (
            SURGERY + "Seen [ten days] after surgery.",
            "when=2021-05-16",
            "Discharged yesterday. Seen ten days after surgery.",
            "when",
            {"yesterday": None, "ten days": "2024-03-24"},
        ),
        (
            "It is [ten days] after Paris.",
            "anchor=none",
            "It is 2 days after Paris.",
            "anchor",
            {"2 days": None},
        ),
    ],
)
def test_each_kind_of_mistake(tempboot, text, right, other, field, expected):
    assert fix(text, right, model="mine", dct=DCT).lines
    assert found(other, field) == expected and check("mine") == []


def test_the_command_shows_and_asks_and_check_has_a_status(tempboot):
    Path("notes.txt").write_text("It is nine sleeps from now.")
    command = (
        "fix",
        "It is due [two sleeps from now].",
        "in 2 days",
        "-m",
        "mine",
        "--dct",
        DCT,
        "--corpus",
        "notes.txt",
    )
    refused = tempboot(*command, stdin=b"n\n")
    assert "<count> sleeps from now" in refused.out and "[nine sleeps from now] 2024-03-24" in refused.out
    assert not Path("mine").exists() and not Path("mine-examples.jsonl").exists()
    assert tempboot(*command, stdin=b"y\n").status == 0 == tempboot("check", "-m", "mine").status

    assert stat.S_IMODE(Path("mine-examples.jsonl").stat().st_mode) == 0o600
    assert not [
        path for path in Path("mine").rglob("*") if path.is_file() and b"It is due" in path.read_bytes()
    ]
    Path("mine/temporal_hard_rules/corrections.txt").write_text("")
    failed = tempboot("check", "-m", "mine")
    assert failed.status == 1 and "0 of 1" in failed.out
    # Retraining makes it true again, also in a model that starts from this one.
    Path("seeds.txt").write_text("hump day => Wednesday")
    assert tempboot("bootstrap", "--seeds", "seeds.txt", "--start", "mine", "-o", "next").status == 0
    assert "1 of 1" in tempboot("check", "-m", "next").out


def test_a_fix_breaks_no_earlier_example_and_replaces_one_of_the_same_place(tempboot):
    fix("The fair is on [Taco Tuesday].", "Tuesday", model="mine", dct=DCT)
    fix("We dine at [Taco Tuesday].", "none", model="mine", dct=DCT)
    assert check("mine") == []
    fix("We dine at [Taco Tuesday].", "Tuesday at 6pm", model="mine", dct=DCT)
    folder = ModelFolder(Path("mine"))
    assert check("mine") == [] and len(folder.examples()) == 2
    for example in folder.examples()[::-1]:
        folder.undo(example)
    assert found("We dine at Taco Tuesday.") == {"Tuesday": "2024-03-19"}


def test_another_language(tempboot):
    fix("Es ist [in zwei Schläfchen] fällig.", "2024-03-17", model="mine", dct=DCT, lang="de")
    assert found("in fünf Schläfchen") == {"in fünf Schläfchen": "2024-03-20"}


@pytest.mark.parametrize(
    "text, right, message",
    [
        ("No brackets.", "none", "one pair of brackets"),
        ("[Two] [pairs].", "none", "one pair of brackets"),
        ("Never [closed.", "none", "one pair of brackets"),
        ("Empty [ ].", "none", "Mark some words"),
        ("In the [mid]dle.", "today", "whole words"),
        ("See you [anon].", "whenever", "cannot be read"),
        ("See you [anon].", "", "cannot be read"),
        ("See you [anon].", "colour=red", "The fields are"),
        ("See you [anon].", "2024-13-45", "No correction"),
        ("[x] " + "y" * 100_000, "none", "at most 100,000"),
    ],
    ids=lambda given: given[:20],
)
def test_bad_input_gets_one_error_and_saves_nothing(tempboot, text, right, message):
    with pytest.raises(TempbootError, match=message):
        fix(text, right, model="mine", dct=DCT)
    assert list(Path().iterdir()) == []


def test_a_damaged_example_is_named_by_its_line(tempboot):
    fix("On [Friday].", "Friday", model="mine")
    file = Path("mine-examples.jsonl")
    file.write_text(file.read_text() + "\r\n" + json.dumps({"format": 1, "text": "x"}))
    assert "mine-examples.jsonl, line 3" in tempboot("check", "-m", "mine").err
