"""The .ics output and the HTML timeline, from records worked by hand."""

import re
from datetime import date, datetime, timedelta, timezone

import pytest
from dateutil.rrule import rrulestr
from icalendar import Calendar

from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.writers import write_documents


def document(text, *records):
    spans = [
        {
            "start": text.index(words),
            "end": text.index(words) + len(words),
            "label": "TIMEX",
            "rule": "r",
            **f,
        }
        for words, f in records
    ]
    return Document("mail", text, "2024-01-10", spans)


def day(number, **fields):
    edges = {"begins": f"2024-01-{number}T00:00:00", "ends": f"2024-01-{number + 1}T00:00:00"}
    return {"type": "DATE", "value": f"2024-01-{number}", **edges, **fields}


def clock(value, **fields):
    return {"type": "TIME", "value": value[:16], "begins": value, "ends": value, **fields}


@pytest.fixture
def calendar(tmp_path):
    def calendar(*arguments):
        write_documents([document(*arguments)], tmp_path / "x.ics")
        data = (tmp_path / "x.ics").read_bytes()
        assert all(len(line) <= 75 and b"\n" not in line for line in data.split(b"\r\n"))
        parsed = Calendar.from_ical(data)
        assert parsed.subcomponents and not parsed.get_missing_tzids()
        assert all(event["uid"] and event["dtstamp"] and not event.errors for event in parsed.events)
        return parsed.events

    return calendar


def test_days_times_ranges_and_deadlines(calendar):
    talk = {"interval": ["2024-01-11T14:00:00", "2024-01-11T15:30:00"]}
    fair = {"interval": ["2024-01-20T00:00:00", "2024-01-23T00:00:00"]}
    events = calendar(
        "Talk on Thursday, 2 to 3:30pm. Pay on Friday; thanks. The fair is 20 to 22 January. "
        "Call at noon UTC+1. Reply within ten days of notice. It took an hour in 2019.",
        ("Thursday", day(11)),
        ("2", clock("2024-01-11T14:00:00", **talk)),
        ("3:30pm", clock("2024-01-11T15:30:00", **talk)),
        ("Friday", day(12, basis="assumed")),
        ("20", day(20, **fair)),
        ("22 January", day(22, **fair)),
        ("noon UTC+1", clock("2024-01-10T12:00:00+01:00")),
        ("ten days", {"type": "DURATION", "value": "P10D", "when": "2024-01-25"}),
        ("an hour", {"type": "DURATION", "value": "PT1H"}),
        ("2019", {"value": "2019", "begins": "2019-01-01T00:00:00", "ends": "2020-01-01T00:00:00"}),
    )
    assert [(e["dtstart"].dt, e.get("dtend") and e["dtend"].dt, e.get("status")) for e in events] == [
        (datetime(2024, 1, 11, 14), datetime(2024, 1, 11, 15, 30), None),
        (date(2024, 1, 12), date(2024, 1, 13), "TENTATIVE"),
        (date(2024, 1, 20), date(2024, 1, 23), None),
        (datetime(2024, 1, 10, 11, tzinfo=timezone.utc), None, None),
        (date(2024, 1, 25), date(2024, 1, 26), None),
    ]
    assert events[1]["summary"] == "[assumed] Pay on Friday; thanks."
    assert len({event["uid"] for event in events}) == 5


@pytest.mark.parametrize(
    "start, until, last",
    [
        (
            {"first": "2024-03-12T23:00:00-04:00", "zone": "America/New_York"},
            "20241106T045959Z",
            "23:00-0500",
        ),
        ({"first": "2024-03-12T23:00:00+05:30"}, "20241105T182959Z", "23:00+0530"),
        ({"first": "2024-03-12T23:00:00"}, "20241105T235959", "23:00"),
    ],
)
def test_a_recurrence_keeps_its_local_time_and_its_last_day(calendar, start, until, last):
    rule = {"rrule": "FREQ=WEEKLY;BYDAY=TU;BYHOUR=23;UNTIL=20241105"}
    (event,) = calendar("Tuesdays at 11pm", ("Tuesdays", {"type": "SET", **rule, **start}), ("11pm", rule))
    written = event["rrule"].to_ical().decode()
    assert f"UNTIL={until};" in f"{written};"
    assert f"{rrulestr(written, dtstart=event['dtstart'].dt)[-1]:%Y-%m-%d %H:%M%z}" == f"2024-11-05 {last}"


def test_the_last_day_of_a_set_is_no_event_and_events_of_one_sentence_differ(calendar):
    daily = {"rrule": "FREQ=DAILY;UNTIL=20240120", "first": "2024-01-10"}
    events = calendar(
        "Rest daily until the 20th, and call on the 25th.",
        ("daily", daily),
        ("the 20th", day(20)),
        ("the 25th", day(25)),
    )
    assert [event["summary"].partition(":")[0] for event in events] == ["daily", "the 25th"]
    assert events[0]["rrule"]["UNTIL"] == [date(2024, 1, 20)]


@pytest.mark.parametrize("first", ["2024-01-12", "2024-01-12T09:00:00", "2024-01-12T09:00:00+01:00"])
def test_a_day_that_a_set_skips_is_left_out_and_is_no_event(calendar, first):
    weekly = {"rrule": "FREQ=WEEKLY;BYDAY=FR", "first": first, "exdates": ["2024-01-19"]}
    [event] = calendar("Yoga every Friday except the 19th.", ("every Friday", weekly), ("the 19th", day(19)))
    [skipped] = event["exdate"].dts
    assert skipped.dt - event["dtstart"].dt == timedelta(days=7)


def test_the_years_that_stand_for_no_date_give_no_event_and_end_no_set(calendar):
    daily = {"rrule": "FREQ=DAILY;UNTIL=99991231", "first": "2024-01-12T09:00:00-05:00"}
    edges = [("A", clock("0001-01-01T00:30:00+05:00")), ("B", clock("9999-12-31T23:59:00-05:00"))]
    [event] = calendar("A. B. Daily.", *edges, ("Daily", daily))
    assert "UNTIL" not in event["rrule"]


def test_a_calendar_without_events_is_valid(calendar):
    assert calendar("daily", ("daily", {"type": "SET", "rrule": "FREQ=DAILY"})) == []


def test_the_timeline_is_in_order_of_time_and_marks_what_is_assumed(tmp_path):
    tagged = document(
        "On <i>Friday, not 11 January.", ("Friday", day(19, basis="assumed")), ("11 January", day(11))
    )
    write_documents([tagged], tmp_path / "x.html")
    page = (tmp_path / "x.html").read_text()
    rows = re.findall(r'<tr( class="assumed")?><td>([\d-]+).*?class="bar" style="left:([\d.]+)%', page)
    assert rows == [("", "2024-01-11", "10.00"), (' class="assumed"', "2024-01-19", "90.00")]
    assert "<i>Friday" not in page and "<script" not in page
