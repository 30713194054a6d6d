import json
from datetime import datetime, timedelta, timezone

import pytest

from spacy_tempboot import TempbootError, extract, load_pipeline, parse

NOW = "2024-06-12T10:30"
"""A Wednesday."""


def window(text, **arguments):
    found = parse(text, NOW, **arguments)
    return " ".join((found[end] or "..").removesuffix("T00:00:00")[:16] for end in ("begins", "ends"))


@pytest.mark.parametrize(
    "text, wanted",
    [
        ("since March", "2024-03-01 .."),
        ("before 2020", ".. 2020-01-01"),
        (">= 2020", "2020-01-01 .."),
        ("after 2020", "2021-01-01 .."),
        ("until Friday", ".. 2024-06-15"),
        ("over two years ago", ".. 2022-06-12"),
        ("older than 30 days", ".. 2024-05-13"),
        ("less than a week ago", "2024-06-06 2024-06-13"),
        ("between now and Friday", "2024-06-12T10:30 2024-06-15"),
        ("after 3 March 2024, before 9 April 2024", "2024-03-04 2024-04-09"),
        ("2024-05-01..2024-05-10", "2024-05-01 2024-05-11"),
        ("January to April 2015", "2015-01-01 2015-05-01"),
        ("May to July", "2024-05-01 2024-08-01"),
        ("the next 3 weeks", "2024-06-12 2024-07-04"),
        ("last 7d", "2024-06-05 2024-06-13"),
        ("past 24h", "2024-06-11T10:30 2024-06-12T10:30"),
        ("last 2 quarters", "2023-10-01 2024-04-01"),
        ("the first half of last year", "2023-01-01 2023-07-01"),
        ("YTD", "2024-01-01 2024-06-13"),
        ("this week so far", "2024-06-10 2024-06-13"),
        ("rest of the week", "2024-06-12 2024-06-17"),
        ("before the end of July", ".. 2024-08-01"),
        ("the last three days of February", "2025-02-26 2025-03-01"),
        ("thu", "2024-06-13 2024-06-14"),
        ("q3", "2024-07-01 2024-10-01"),
        ("20240501", "2024-05-01 2024-05-02"),
        ("10.7.", "2024-07-10 2024-07-11"),
        ("tmrw 9", "2024-06-13T09:00 2024-06-13T09:01"),
        ("in 20 minutes", "2024-06-12T10:50 2024-06-12T10:51"),
        ("by 5pm tomorrow", "2024-06-13T17:00 2024-06-13T17:01"),
        ("after 6pm on Friday", "2024-06-14T18:00 2024-06-15"),
        ("until Friday 5pm", ".. 2024-06-14T17:00"),
        ("Friday 10pm-2am", "2024-06-14T22:00 2024-06-15T02:00"),
    ],
)
def test_windows(text, wanted):
    assert window(text) == wanted


@pytest.mark.parametrize(
    "lang, text, wanted",
    [
        ("de", "Rechnungen seit März", "2024-03-01 .."),
        ("de", "am 3.12. ab 18 Uhr", "2024-12-03T18:00 2024-12-04"),
        ("de", "16 Oct", "2024-10-16 2024-10-17"),
        ("fr", "les 30 derniers jours", "2024-05-13 2024-06-13"),
        ("zh", "三月以来", "2024-03-01 .."),
        ("et", "eile", "2024-06-11 2024-06-12"),
    ],
)
def test_other_languages(lang, text, wanted):
    assert window(text, lang=lang) == wanted


def test_the_preference_decides_only_what_the_words_leave_open():
    ahead, back = parse("Friday", NOW), parse("Friday", NOW, prefer="past")
    assert [back["value"], ahead["value"]] == ahead["readings"] == ["2024-06-07", "2024-06-14"]
    assert parse("5pm", NOW, prefer="past")["value"] == "2024-06-11T17:00"
    assert parse("we met on Friday", NOW)["value"] == "2024-06-07"
    assert "readings" not in parse("next Friday", NOW, prefer="past")


@pytest.mark.parametrize(
    "text, rest",
    [
        ("Call the bank next Friday at 3", "Call the bank"),
        ("emails from last month about budget", "emails about budget"),
        ("turn the lights on at 5pm", "turn the lights on"),
        ("meeting (Friday) with Bob", "meeting with Bob"),
        ("Tomorrow, call Ann.", "call Ann."),
        ("take pills daily at 8am", "take pills"),
        ("since March", ""),
    ],
)
def test_the_rest(text, rest):
    assert parse(text, NOW)["rest"] == rest


def test_a_series_and_a_length():
    series, length = parse("every Monday at 9am", NOW), parse("90 minutes", NOW)
    assert (series["rrule"], series["first"]) == (
        "FREQ=WEEKLY;BYDAY=MO;BYHOUR=9;BYMINUTE=0",
        "2024-06-17T09:00:00",
    )
    assert (length["value"], length["begins"], length["ends"]) == ("PT90M", None, None)


@pytest.mark.parametrize("text", ["lunch Monday and dinner Friday", "tomorrow and some other month"])
def test_a_further_time_or_an_unread_word_lowers_the_confidence(text):
    assert parse(text, NOW)["confidence"] < 0.5 < parse("lunch Monday", NOW)["confidence"]
    assert parse(text, NOW, min_confidence=0.5) is None


@pytest.mark.parametrize("text", ["", " ", "hello world", "Feb 30", "Ruby Tuesday"])
def test_no_time(text):
    assert parse(text, NOW) is None


def test_the_present_is_the_default_and_follows_the_zone():
    found = datetime.fromisoformat(parse("now", timezone="Asia/Tokyo")["begins"])
    assert found.utcoffset() == timedelta(hours=9)
    assert abs(datetime.now(timezone.utc) - found) < timedelta(minutes=2)


def test_settings_anchors_and_a_model_of_ones_own():
    assert window("5/6", date_order="DMY") == "2025-06-05 2025-06-06"
    assert window("FY25", fiscal_year_end=6) == "2024-07-01 2025-07-01"
    assert window("two weeks after surgery", anchors={"surgery": "2024-03-11"}) == "2024-03-25 2024-03-26"
    nlp = load_pipeline()
    nlp.get_pipe("temporal_hard_rules").add_rules("tag hump day => Wednesday")
    assert window("since hump day", model=nlp) == "2024-06-12 .."


@pytest.mark.parametrize(
    "arguments, message",
    [
        ({"text": None}, "one string"),
        ({"text": "a" * 1001}, "1,000"),
        ({"text": "a", "prefer": "up"}, "prefer"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(TempbootError, match=message):
        parse(**arguments)


def test_the_command(tempboot):
    run = tempboot("parse", "invoices since March", "--dct", "2024-06-10")
    assert json.loads(run.out) == parse("invoices since March", "2024-06-10")
    assert json.loads(tempboot("parse", "hello").out) is None


@pytest.mark.parametrize(
    "text, wanted",
    [
        ("Sales rose in the last 30 days.", ["2024-05-13", "2024-06-13"]),
        ("Sales are up 4% year to date.", ["2024-01-01", "2024-06-13"]),
        ("Sales are up year to date, against the same period last year.", ["2023-01-01", "2023-06-13"]),
        ("He wrote in the last two years of his life.", None),
        ("He spent the next three days in bed.", None),
    ],
)
def test_a_closed_window_in_a_document_has_its_interval(text, wanted):
    interval = extract(text, NOW)[-1].get("interval")
    assert (interval and [edge[:10] for edge in interval]) == wanted
