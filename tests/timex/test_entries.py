"""Calendar entries: days and hours, intervals, rules and zones. It is Wednesday 10 January 2024."""

from datetime import datetime

import pytest
from dateutil.rrule import rrulestr

from spacy_tempboot import TempbootError, extract


@pytest.mark.parametrize(
    ("text", "words", "value"),
    [
        ("When: Thursday 18 January\nWhere: Room 4\nStart time: 10:30", "10:30", "2024-01-18T10:30"),
        ("Time: 4:00 pm\nDate: Friday, January 19, 2024", "4:00", "2024-01-19T16:00"),
        ("What about Monday? 3pm works for me.", "3pm", "2024-01-15T15:00"),
        ("The review is on 22 January. We start at 9:30 and finish at 4.", "4.", "2024-01-22T16:00"),
        ("Are you free Friday? Say 3:30. From next week I am away.", "3:30", "2024-01-12T15:30"),
        ("I saw her on Monday. Call me at 3pm.", "3pm", "2024-01-10T15:00"),
        ("The party is on Saturday evening. Come at 8:30.", "8:30", "2024-01-13T20:30"),
        ("The vessel berthed on 9 May 2022 at 1945.", "1945", "2022-05-09T19:45"),
        ("Drinks on Friday at 8?", "8", "2024-01-12T20:00"),
        ("Wake me at 6:30 tomorrow.", "6:30", "2024-01-11T06:30"),
        ("Logged 2024-01-05 3:30 by cron.", "3:30", "2024-01-05T03:30"),
        ("Interview with the whole panel Monday 10:00.", "Monday", "2024-01-15T10:00"),
        ("The trial has been delayed until December.", "December", "2024-12"),
        ("Last night I came home. At 2am I woke.", "2am", "2024-01-10T02:00"),
        ("Is Monday OK?", "Monday", "2024-01-15"),
        ("Would Monday work for you?", "Monday", "2024-01-15"),
        ("Did you see her on Monday?", "Monday", "2024-01-08"),
        ("Updated agenda for Monday", "Monday", "2024-01-15"),
        ("Analysts forecast a rebound in October.", "October", "2024-10"),
        ("We will see the worst storm in five years.", "five", "P5Y"),
        ("I was wondering if we could meet on Monday.", "Monday", "2024-01-15"),
        ("I have booked the room for Monday.", "Monday", "2024-01-15"),
        ("Join us on December 5.", "December", "2024-12-05"),
        ("Shares are up 5% from Thursday's close.", "Thursday", "2024-01-04"),
        ("Sales have risen since year-end.", "year-end", "2023"),
        ("We start at 2pm and finish at 7.", "7", "2024-01-10T19:00"),
        ("The trip is on April 8-10. We leave on the 8th.", "8th", "2024-04-08"),
        ("Bob [2023-03-14 10:15]: lunch tomorrow?", "tomorrow", "2023-03-15"),
        ("Progress note 03/14/2023: fell yesterday.", "yesterday", "2023-03-13"),
        ("Admitted 28 Nov 2023. Stroke in June 2019. A scan was done on 29 Nov.", "29", "2023-11-29"),
        ("Seen on 4 May 2019. Two days earlier he had fallen. The next day he left.", "next", "2019-05-05"),
        ("DOB: 03/14/30", "03", "1930-03-14"),
        ("The lease expires 12/31/55.", "12", "2055-12-31"),
    ],
)
def test_what_an_expression_leaves_out(found, text, words, value):
    assert found(text, words)["value"] == value


@pytest.mark.parametrize(
    ("text", "words", "interval"),
    [
        ("We meet tomorrow, 1:30-3:00.", "3:00", ["2024-01-11T13:30:00", "2024-01-11T15:00:00"]),
        ("We dance on Friday 10pm to 2am.", "2am", ["2024-01-12T22:00:00", "2024-01-13T02:00:00"]),
        ("A 90-minute class on Friday at 2pm.", "2pm", ["2024-01-12T14:00:00", "2024-01-12T15:30:00"]),
        ("It is on Monday at 10. It lasts two hours.", "10", ["2024-01-15T10:00:00", "2024-01-15T12:00:00"]),
        ("I am away for two weeks from 3 June.", "June", ["2024-06-03T00:00:00", "2024-06-17T00:00:00"]),
        ("In the nine months ended March 31, 2023.", "nine", ["2022-07-01T00:00:00", "2023-04-01T00:00:00"]),
        (
            "Meet today at 3pm Springfield time for an hour.",
            "3pm",
            ["2024-01-10T15:00:00", "2024-01-10T16:00:00"],
        ),
        ("Hold 2 hours from 3pm on Friday.", "3pm", ["2024-01-12T15:00:00", "2024-01-12T17:00:00"]),
        ("It is Monday to Friday from 9am to 5pm.", "Monday", ["2024-01-15T00:00:00", "2024-01-20T00:00:00"]),
        ("He came on 3 March 2021 with a fever for five days.", "March", None),
        ("Can we move the call from 2pm to 4pm?", "4pm", None),
    ],
)
def test_interval(found, text, words, interval):
    assert found(text, words).get("interval") == interval


@pytest.mark.parametrize(
    ("text", "days", "more"),
    [
        ("Every other Tuesday at 3pm until February 1.", "01-16 15:00, 01-30 15:00", False),
        (
            "Every Monday and Wednesday 6-7pm starting January 22 for a week.",
            "01-22 18:00, 01-24 18:00",
            False,
        ),
        ("Weekly on Friday at 4pm, 2 times.", "01-12 16:00, 01-19 16:00", False),
        ("Daily at 8am and 8:30pm.", "01-10 20:30, 01-11 08:00, 01-11 20:30", True),
        ("Sync Mon-Fri at 9:15 every week.", "01-10 09:15, 01-11 09:15, 01-12 09:15, 01-15 09:15", True),
        ("Set up a biweekly sync on Thursday at 2pm.", "01-11 14:00, 01-25 14:00", True),
        ("On the second and fourth Tuesday of each month.", "01-23 00:00, 02-13 00:00, 02-27 00:00", True),
        ("On the 1st and 15th of every month.", "01-15 00:00, 02-01 00:00", True),
        ("On the last day of each month.", "01-31 00:00, 02-29 00:00", True),
        ("On the last business day of every quarter.", "03-29 00:00, 06-28 00:00", True),
        ("On the third Saturday of June every year.", "06-15 00:00", True),
        ("Every 4 hours from 9am to 5pm.", "01-10 09:00, 01-10 13:00, 01-10 17:00, 01-11 09:00", True),
    ],
)
def test_dateutil_expands_a_rule(text, days, more):
    record = next(record for record in extract(text, dct="2024-01-10T09:00") if "rrule" in record)
    rule, wanted = (
        rrulestr(record["rrule"], dtstart=datetime.fromisoformat(record["first"])),
        days.split(", "),
    )
    expanded = [f"{day:%m-%d %H:%M}" for day in rule[: len(wanted) + 1]]
    assert (expanded[: len(wanted)], len(expanded) > len(wanted)) == (wanted, more)


def test_a_course_of_doses_has_a_count(found):
    assert found("Give 1 g q8h x10d.", "q8h")["rrule"] == "FREQ=HOURLY;INTERVAL=8;COUNT=30"
    assert found("Pay in twelve (12) monthly installments.", "monthly")["rrule"] == "FREQ=MONTHLY;COUNT=12"


@pytest.mark.parametrize(
    "text", ["Take it twice a week.", "We meet three days a week.", "Call every few weeks."]
)
def test_a_set_that_does_not_say_when_has_no_rule(text):
    [record] = extract(text)
    assert record["type"] == "SET" and "rrule" not in record


def test_times_in_a_day_are_spread_evenly_and_marked_as_assumed(found):
    record = found("Take it twice a day for 10 days.", "twice")
    assert (record["rrule"], record["basis"]) == ("FREQ=HOURLY;INTERVAL=12;COUNT=20", "assumed")


@pytest.mark.parametrize(
    ("text", "rule", "first", "skipped"),
    [
        ("Every Friday until April 26 except March 29.", "BYDAY=FR;UNTIL=20240426", "01-12", ["03-29"]),
        ("Every Monday, excluding Feb 5-6 and May 27.", "BYDAY=MO", "01-15", ["02-05", "02-06", "05-27"]),
        ("Every weekday except Wednesday at 9am.", "BYDAY=MO,TU,TH,FR;BYHOUR=9;BYMINUTE=0", "01-11", []),
        ("Daily except weekends.", "BYDAY=MO,TU,WE,TH,FR", "01-10", []),
        ("Each Monday in March.", "BYDAY=MO;UNTIL=20240331", "03-04", []),
        ("9:15am every Mon and Fri.", "BYDAY=MO,FR;BYHOUR=9;BYMINUTE=15", "01-12", []),
        ("Every Sat & Sun 10am-2pm.", "BYDAY=SA,SU;BYHOUR=10;BYMINUTE=0", "01-13", []),
    ],
)
def test_the_days_of_a_weekly_series(text, rule, first, skipped):
    record = extract(text, dct="2024-01-10")[0]
    assert (record["rrule"], record["first"][5:10]) == (f"FREQ=WEEKLY;{rule}", first)
    assert [day[5:] for day in record.get("exdates", [])] == skipped


def test_two_entries_in_one_sentence_keep_their_own_times():
    rules = {record["rrule"] for record in extract("Mondays at 9am and Fridays at 2pm.")}
    assert rules == {"FREQ=WEEKLY;BYDAY=MO;BYHOUR=9;BYMINUTE=0", "FREQ=WEEKLY;BYDAY=FR;BYHOUR=14;BYMINUTE=0"}


@pytest.mark.parametrize(
    ("text", "settings", "begins", "basis"),
    [
        ("5 July 2024, 3pm London time", {}, "15:00:00+01:00", "stated"),
        ("5 July 2024, 3-4pm (Berlin time)", {}, "15:00:00+02:00", "stated"),
        ("3pm, San Francisco time, on 5 July 2024", {}, "15:00:00-07:00", "stated"),
        ("5 July 2024, 3pm", {"timezone": "asia/tokyo"}, "15:00:00+09:00", "stated"),
        ("5 July 2024, 3pm", {"dct": "2024-07-01T09:00-04:00"}, "15:00:00-04:00", "stated"),
        ("5 July 2024, 3pm Springfield time", {"timezone": "UTC"}, "15:00:00", "assumed"),
        ("5 July 2024, 3pm CST", {}, "15:00:00-06:00", "assumed"),
        ("5 July 2024, 3pm CST", {"country": "CN"}, "15:00:00+08:00", "stated"),
        ("5 July 2024, 3pm IST", {"timezone": "Europe/Dublin"}, "15:00:00+01:00", "stated"),
    ],
)
def test_zone(found, text, settings, begins, basis):
    record = found(text, "3", **settings)
    assert (record["begins"], record["basis"]) == (f"2024-07-05T{begins}", basis)


def test_a_recurring_time_keeps_its_zone(found):
    record = found("We meet every Tuesday at 3pm New York time.", "every")
    assert (record["zone"], record["first"]) == ("America/New_York", "2024-01-16T15:00:00-05:00")


def test_the_document_s_date_moves_into_the_zone_that_is_set(found):
    assert (
        found("It is today.", "today", dct="2024-01-10T23:30Z", timezone="Asia/Tokyo")["value"]
        == "2024-01-11"
    )


@pytest.mark.parametrize(
    ("holiday", "country", "value", "basis"),
    [
        ("Labor Day 2024", None, "2024-09-02", "assumed"),
        ("Labor Day 2024", "US", "2024-09-02", "stated"),
        ("Labour Day 2024", "DE-BY", "2024-05-01", "stated"),
        ("Thanksgiving 2024", "CA", "2024-10-14", "stated"),
        ("Canadian Thanksgiving 2024", "US", "2024-10-14", "stated"),
        ("Mother's Day 2024", "UK", "2024-03-10", "stated"),
        ("Independence Day 2024", "IN", "2024-08-15", "stated"),
        ("Independence Day 2024", "FR", "2024-XX-XX", "assumed"),
        ("Holi 2024", None, "2024-03-25", "stated"),
        ("Dussehra 2025", None, "2025-10-02", "stated"),
        ("Diwali 2024", None, "2024-10-31", "stated"),
    ],
)
def test_holiday(normalize, holiday, country, value, basis):
    [record] = normalize(f"[{holiday}]", country=country)
    assert (record["value"], record["basis"]) == (value, basis)


@pytest.mark.parametrize(
    ("country", "value"), [("US", "2021-03-04"), ("GB", "2021-04-03"), ("DE", "2021-04-03")]
)
def test_the_country_settles_an_open_date_order(values, country, value):
    assert values("[03/04/2021]", country=country) == [value]


@pytest.mark.parametrize(
    "settings",
    [{"country": "Narnia"}, {"country": "US-ZZ"}, {"timezone": "../etc"}, {"timezone": "Paris"}]
    + [{"fiscal_year_end": month} for month in (0, 13)],
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(TempbootError, match=repr(*settings.values())):
        extract("today", **settings)
