"""Texts as people write them. It is Wednesday 10 January 2024, unless a row gives another day."""

from datetime import datetime

import pytest
from dateutil.rrule import rrulestr

from spacy_tempboot import extract


@pytest.mark.parametrize(
    ("text", "words", "value"),
    [
        ("The workshop runs Tuesday from 2pm.", "Tuesday", "2024-01-16"),
        ("He scored 50 runs on Tuesday.", "Tuesday", "2024-01-09"),
        ("They married in 2009. The figures came out on the 8th.", "8th", "2024-01-08"),
        ("The conference is in October.", "October", "2024-10"),
        ("The figure is higher than in June.", "June", "2023-06"),
        ("She is recovering after surgery on Friday.", "Friday", "2024-01-05"),
        ("I'm flying to Boston on Monday.", "Monday", "2024-01-15"),
        ("They were told to leave by Monday.", "Monday", "2024-01-15"),
        ("She came on 3 March 2011. We decided to operate on 5 March.", "5 March", "2011-03-05"),
        ("The launch that we postponed on Monday is off.", "Monday", "2024-01-08"),
        ("The visit was rescheduled for Tuesday.", "Tuesday", "2024-01-16"),
        ("Next week I'm free on Thursday.", "Thursday", "2024-01-18"),
        ("I'm away next week, can we do Thursday?", "Thursday", "2024-01-11"),
        ("The fair is June 3-7. I'll speak on Wednesday.", "Wednesday", "2024-06-05"),
        ("He came on Monday 3 May 2021 and left on Friday.", "Friday", "2021-05-07"),
        ("Born 5/17/48; passport expires 5/17/31.", "5/17/31", "2031-05-17"),
        ("Rates rose in March, June and September 2021.", "March", "2021-03"),
        ("We can't build that in two weeks.", "two weeks", "P2W"),
        ("The change window is 3 June 2024, 11pm to 7am.", "7am", "2024-06-04T07:00"),
        ("From now till 31 Dec.", "31", "2024-12-31"),
        ("Friday, Dr Lee, 3:30 p.m., 1295 Science Tower.", "3:30", "2024-01-12T15:30"),
        ("Date: 18 January\nDoors: 6:30 pm\nTalk: 7:00", "7:00", "2024-01-18T19:00"),
        ("It broke on Monday at 2:10 am and was fixed by 4:30.", "4:30", "2024-01-08T04:30"),
        ("On 3 May 2021 she came at 22:40. At 01:15 she fainted.", "01:15", "2021-05-04T01:15"),
        ("Party 10pm-2am on Saturday", "10pm", "2024-01-13T22:00"),
        ("The party is on Saturday; RSVP by Thursday. It starts at 8pm.", "8pm", "2024-01-13T20:00"),
        ("I'm available Mon 9-11am, Tue 1-3pm.", "11am", "2024-01-15T11:00"),
        ("Call on Friday at 9am Pacific (5pm London).", "5pm", "2024-01-12T17:00Z"),
        ("Dinner tomorrow 7pm (Victoria)", "7pm", "2024-01-11T19:00"),
        ("Ann commented on Jun 5, 2023\nI'll fix it tomorrow.", "tomorrow", "2023-06-06"),
        ("June 5, 2023\n\nDear Ms Lee,\nYour form came yesterday.", "yesterday", "2023-06-04"),
        ('{"ts": "2023-03-02T10:00:00Z", "text": "ship it tomorrow"}', "tomorrow", "2023-03-03"),
        ("Bob - Yesterday at 9:14 PM\nsee you tomorrow", "tomorrow", "2024-01-10"),
        ("The book was published on May 8, 2023\nand I read it yesterday.", "yesterday", "2024-01-09"),
        ("Signed March 3, 2015. Payment falls due on the 15th of the month.", "15th", "XXXX-XX-15"),
        ("If it falls on a Saturday, it is due the following Monday.", "Monday", "XXXX-WXX-1"),
    ],
)
def test_value(found, text, words, value):
    assert found(text, words)["value"] == value


@pytest.mark.parametrize(
    ("text", "words", "when", "basis"),
    [
        (
            "She was admitted with fever and cough on 7 July 2023. Two days after admission she fell.",
            "Two",
            "2023-07-09",
            "counted",
        ),
        ("After surgery on 5 March 2021 she did well until POD 6.", "POD", "2021-03-11", "counted"),
        (
            "Surgery was planned for 3 May 2021 but took place on 10 May 2021. On POD 2 he walked.",
            "POD",
            "2021-05-12",
            "counted",
        ),
        (
            "Pre-admission testing was done on 3 May 2020. On hospital day 2 he walked.",
            "day 2",
            None,
            "assumed",
        ),
        (
            "He was hospitalised from 3 to 10 May 2021. Two weeks after discharge he fell.",
            "Two",
            "2021-05-24",
            "counted",
        ),
        (
            "The catheter was removed on 3 May 2020; two days after catheter removal he left.",
            "two",
            "2020-05-05",
            "assumed",
        ),
        ("Your surgery is on 10 April 2024. Stop aspirin 7 days before.", "7 days", "2024-04-03", "assumed"),
        ("Reply within two weeks of the date of this letter.", "two", "2024-01-24", "counted"),
    ],
)
def test_event(found, text, words, when, basis):
    record = found(text, words)
    assert (record.get("when"), record["basis"]) == (when, basis)


@pytest.mark.parametrize(
    ("text", "words", "dct", "begins"),
    [
        (
            "We grew in the quarter ended January 28, 2024, our Q1 FY24. Next quarter too.",
            "Next",
            "2024-03-15",
            "2024-02-01",
        ),
        ("Q3 FY24 (January-March 2024) was good. Q4 FY24 will be too.", "Q4", "2024-04-25", "2024-04-01"),
        (
            "Fiscal year: October 1 - September 30. Spending rose in Q2 FY2024.",
            "Q2",
            "2024-04-25",
            "2024-01-01",
        ),
        (
            "Results for the nine months ended 31 December 2025. The fourth quarter has begun well.",
            "fourth",
            "2026-03-04",
            "2026-01-01",
        ),
        ("The school year ends June 14. Q3 sales rose.", "Q3", "2024-10-20", "2024-07-01"),
        ("Q4 2024 earnings call. Revenue grew in the full year.", "full", "2025-01-29", "2024-01-01"),
    ],
)
def test_fiscal_calendar_from_the_text(found, text, words, dct, begins):
    assert found(text, words, dct)["begins"][:10] == begins


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("We are open Monday to Friday 9-5.", ["01-10 09", "01-11 09", "01-12 09", "01-15 09"]),
        (
            "Occurs every Tuesday effective 1/16/2024 until 1/23/2024 from 10:00 AM to 10:30 AM",
            ["01-16 10", "01-23 10"],
        ),
        ("Two weekly sessions, beginning Monday 5 February at 6pm.", ["02-05 18", "02-12 18"]),
        (
            "It is due quarterly on March 31, June 30, September 30 and December 31.",
            ["03-31 00", "06-30 00", "09-30 00", "12-31 00"],
        ),
        ("Every Tuesday for the rest of January", ["01-16 00", "01-23 00", "01-30 00"]),
        ("Choir is every other Wednesday evening at 7:30 until 30 January.", ["01-10 19", "01-24 19"]),
        ("We pay monthly on the 1st and 15th.", ["01-15 00", "02-01 00", "02-15 00", "03-01 00"]),
        (
            "Due quarterly on the 15th of January, April, July and October.",
            ["01-15 00", "04-15 00", "07-15 00", "10-15 00"],
        ),
        ("Twice a year, on 1 May and 1 November, we meet.", ["05-01 00", "11-01 00", "05-01 00", "11-01 00"]),
        ("We meet every Monday next month.", ["02-05 00", "02-12 00", "02-19 00", "02-26 00"]),
    ],
)
def test_the_first_occurrences_of_a_series(text, starts):
    entry = next(record for record in extract(text, dct="2024-01-10T08:00") if "rrule" in record)
    rule = rrulestr(entry["rrule"], dtstart=datetime.fromisoformat(entry["first"]))
    assert [f"{start:%m-%d %H}" for start in rule[:4]] == starts


def test_each_rate_of_a_list_has_its_own_rule():
    rules = [record["rrule"] for record in extract("Take it qhs, q.o.d. or t.i.d.")]
    assert rules == ["FREQ=DAILY", "FREQ=DAILY;INTERVAL=2", "FREQ=HOURLY;INTERVAL=8"]


@pytest.mark.parametrize(
    ("text", "words", "interval"),
    [
        (
            "The term begins on April 1, 2024 and ends on March 31, 2027.",
            "April",
            ["2024-04-01", "2027-04-01"],
        ),
        ("The fair begins on April 1, 2024 and the sale ends on May 3, 2024.", "April", []),
        ("A two-day workshop on 5 February.", "February", ["2024-02-05", "2024-02-07"]),
        ("Sales rose in the first nine months of last year.", "nine", ["2023-01-01", "2023-10-01"]),
    ],
)
def test_interval(found, text, words, interval):
    assert [edge[:10] for edge in found(text, words).get("interval", ())] == interval


def test_a_text_may_give_the_zone_of_all_its_times(found):
    record = found("All times are Eastern. The keynote is on Jan 25 at 9am.", "9am", timezone="Europe/Paris")
    assert record["begins"] == "2024-01-25T09:00:00-05:00"


@pytest.mark.parametrize(("country", "value"), [("AU", "2024-XX-XX"), ("AU-NSW", "2024-10-07")])
def test_a_holiday_that_varies_within_a_country_needs_the_region(found, country, value):
    assert found("We shut on Labour Day 2024.", "Labour", country=country)["value"] == value


@pytest.mark.parametrize(
    ("text", "words", "dct", "basis"),
    [
        ("It is due Wednesday, March 20, 2024.", "March", "2024-03-15", "stated"),
        ("It is due Tuesday, March 20, 2024.", "March", "2024-03-15", "assumed"),
        ("It ended last week.", "last", "2024-03-15", "counted"),
        ("It ended last week.", "last", "2024-03-17", "assumed"),
        ("It ended about two years ago.", "two", "2024-03-15", "assumed"),
        ("Prices rose in the past year.", "past", "2024-03-15", "assumed"),
        ("We meet every third Friday.", "third", "2024-03-15", "assumed"),
    ],
)
def test_a_choice_is_marked(found, text, words, dct, basis):
    assert found(text, words, dct)["basis"] == basis


def test_a_quarter_that_is_known_only_by_its_year_is_not_the_one_reported_on():
    text = "Sales fell in the first quarter of 2024. In 2024 it grew. That quarter it fell."
    assert extract(text, "2024-04-15", mode="narrative")[-1]["value"] == "2024-Q1"
