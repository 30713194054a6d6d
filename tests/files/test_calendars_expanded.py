"""From text to a calendar file, whose occurrences a second library lists."""

from datetime import datetime

import pytest
import recurring_ical_events
from dateutil.tz import tzical
from icalendar import Calendar

from spacy_tempboot import extract


@pytest.fixture
def calendar(tempboot, tmp_path):
    def calendar(text, *options, dct="2024-01-10T09:00", name="x.txt"):
        (tmp_path / name).write_text(text)
        assert tempboot("tag", name, "--dct", dct, "--output", "x.ics", *options).status == 0
        return Calendar.from_ical((tmp_path / "x.ics").read_bytes())

    return calendar


def starts(calendar, until=(2025, 1, 1)):
    events = recurring_ical_events.of(calendar).between((2023, 1, 1), until)
    return sorted(event["dtstart"].dt.isoformat()[:16] for event in events)


def test_stamps_are_marked_and_are_no_events(calendar):
    text = (
        "See you on 12 January 2024.\n\nFrom: Ann\nSent: Monday, January 8, 2024 10:15 AM\n\nHello\n\n"
        "On Fri, Jan 5, 2024 at 9:00 AM Bob wrote:\n> Hi"
    )
    assert starts(calendar(text)) == ["2024-01-12"]
    first, *others = extract(text)
    assert "stamp" not in first and others and all(found["stamp"] for found in others)


def test_a_deadline_on_a_day_of_a_series_stays(calendar):
    found = calendar("We meet every Monday at 9am, and the report is due on 15 January.")
    assert starts(found, (2024, 1, 23)) == ["2024-01-15", "2024-01-15T09:00", "2024-01-22T09:00"]


def test_two_appointments_at_one_time_are_two_and_a_repeated_one_is_one(calendar):
    assert len(calendar("Call Ann on Friday at 3pm. Call Bob on Friday at 3pm.").events) == 2
    assert len(calendar("Review on Friday at 3pm\n\nThe budget review is on Friday at 3pm.").events) == 1


@pytest.mark.parametrize(
    "day, ends", [(31, ["01-31", "02-29", "03-31", "04-30"]), (30, ["01-30", "02-29", "03-30", "04-30"])]
)
def test_a_monthly_series_keeps_the_short_months(calendar, day, ends):
    found = calendar(f"Pay monthly starting {day} January 2024 for four months.")
    assert starts(found) == [f"2024-{end}" for end in ends]


def test_a_skipped_day_loses_all_its_times(calendar):
    found = starts(calendar("Take it every day at 9am and 5pm except 11 January."), (2024, 1, 13))
    assert found == [f"2024-01-{day}T{hour}:00" for day in (10, 12) for hour in ("09", "17")]


def test_midnight_ends_its_day_in_a_series_too(calendar):
    once = starts(calendar("It runs on Monday 15 January at midnight."))
    assert starts(calendar("It runs every Monday at midnight."))[:1] == once == ["2024-01-16T00:00"]


def test_a_series_never_starts_after_its_end(calendar):
    text = "We meet every Monday until 12 January 2024."
    assert "first" not in extract(text, dct="2024-01-10")[0]
    assert not any("rrule" in event for event in calendar(text).events)


def test_weeks_start_on_a_stated_day(calendar):
    assert calendar("We meet every other Sunday at 9am.").events[0]["rrule"]["WKST"] == ["MO"]


def test_an_offset_gives_a_zone_that_programs_know(calendar):
    dct = "2024-01-10T09:00-05:00"
    hourly = calendar("Take it every 8 hours starting tomorrow at 6am for one day.", dct=dct)
    assert starts(hourly) == ["2024-01-11T11:00", "2024-01-11T19:00", "2024-01-12T03:00"]
    assert not hourly.get_used_tzids()
    assert calendar("We meet every Monday at 9pm.", dct=dct).get_used_tzids() == {"Etc/GMT+5"}


@pytest.mark.parametrize("zone, hours", [("Europe/Paris", (1, 2)), ("America/New_York", (-5, -4))])
def test_summer_time_goes_on_without_end(calendar, tmp_path, zone, hours):
    calendar("We meet every Monday at 9am.", "--timezone", zone)
    written = tzical(str(tmp_path / "x.ics")).get()
    for year in (2024, 2040, 2090):
        offsets = (written.utcoffset(datetime(year, month, 1)).total_seconds() / 3600 for month in (1, 7))
        assert tuple(offsets) == hours


def test_ids_do_not_depend_on_the_messages_in_front(calendar):
    def ids(*bodies):
        box = "".join(
            f"From a@example.org Thu Jan 11 07:30:00 2024\nSubject: Hi\n\n{body}\n\n" for body in bodies
        )
        return {str(event["uid"]) for event in calendar(box, name="x.mbox").events}

    alone, behind = ids("Lunch on Friday."), ids("Tea on Monday.", "Lunch on Friday.")
    assert len(behind) == 2 and alone < behind
    assert len(ids("Lunch on Friday.", "Lunch on Friday.")) == 2
