"""Summer time, and what differs by country."""

import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from zoneinfo import ZoneInfo

import holidays
import pytest

from spacy_tempboot import extract, load_pipeline, tag_text

NEW_YORK = ZoneInfo("America/New_York")


def test_threads_get_the_right_business_days():
    def deadline(year):
        text = "Pay within ten business days after delivery."
        return extract(text, anchors={"delivery": f"{year}-12-20"}, country="DE-BY")[0]["when"]

    years = range(1995, 2060)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            found = list(pool.map(deadline, years))
    finally:
        sys.setswitchinterval(interval)
    bavaria = holidays.country_holidays("DE", subdiv="BY")
    assert found == [str(bavaria.get_nth_working_day(date(year, 12, 20), 10)) for year in years]


@pytest.mark.parametrize(
    "given",
    [
        {"dct": datetime(2024, 3, 9, 23, 30, tzinfo=NEW_YORK)},
        {"dct": "2024-03-09T23:30", "timezone": "America/New_York"},
    ],
)
def test_hours_are_those_that_pass(found, given):
    shift = found("It starts on 9 March 2024 at 10pm for eight hours.", "eight hours", **given)
    assert shift["interval"] == ["2024-03-09T22:00:00-05:00", "2024-03-10T07:00:00-04:00"]
    assert found("I will call in 3 hours.", "3 hours", **given)["begins"] == "2024-03-10T03:30:00-04:00"


def test_a_doc_keeps_the_zone_of_its_date():
    nlp = load_pipeline()
    doc = nlp.make_doc("We meet on 4 July 2024 at 3pm.")
    doc._.dct = datetime(2024, 1, 9, 12, tzinfo=NEW_YORK)
    doc = nlp(doc)
    assert doc._.dct == "2024-01-09T12:00:00-05:00"
    assert doc.spans["timex"][-1]._.timex_begins == "2024-07-04T15:00:00-04:00"


@pytest.mark.parametrize(
    "words, readings",
    [
        ("10 March 2024 at 2:30am", ["2024-03-10T02:30-05", "2024-03-10T02:30-04"]),
        ("3 November 2024 at 1:30am", ["2024-11-03T01:30-04", "2024-11-03T01:30-05"]),
    ],
)
def test_a_time_that_the_clocks_skip_or_repeat_has_both_readings(found, words, readings):
    time = found(words, ":30", timezone="America/New_York")
    assert (time["readings"], time["basis"]) == (readings, "assumed")


def test_an_offset_is_not_certain_in_another_season(found):
    winter = "2024-01-10T09:00+01:00"
    july = found("We meet on 10 July 2024 at 3pm.", "3pm", dct=winter)
    assert july["basis"] == "assumed" and "2024-07-10T15:00+02" in july["readings"]
    assert found("We meet on 12 January 2024 at 3pm.", "3pm", dct=winter)["basis"] == "stated"
    assert found("We meet on 10 July 2024 at 3pm.", "3pm", dct="2024-01-10T09:00+05:30")["basis"] == "stated"


def test_a_range_over_two_zones_goes_by_its_instants(found):
    assert found("Today 3pm CET - 11am EST", "11am")["value"] == "2024-01-10T11:00-05"


@pytest.mark.parametrize(
    "lang, text", [("de", "um 16:40 GMT+02:00"), ("fr", "à 16:40 UTC+2"), ("sv", "16:40 GMT+0200")]
)
def test_an_offset_after_gmt_is_read_in_any_language(lang, text):
    assert [found["value"] for found in extract(text, dct="2024-01-10", lang=lang)] == ["2024-01-10T16:40+02"]


def test_the_weekend_is_the_countrys(found):
    weekend = found("See you next weekend.", "weekend", country="SA")
    assert (weekend["begins"][:10], weekend["ends"][:10]) == ("2024-01-19", "2024-01-21")
    assert found("We open every weekend.", "weekend", country="SA")["rrule"] == "FREQ=WEEKLY;BYDAY=FR,SA"
    series = found("Report every business day.", "business", country="IL")
    assert series["rrule"] == "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,SU"
    assert "2024-07-04" in found("Report every business day.", "business", country="US")["exdates"]


def test_southern_seasons(found):
    summer = found("It opened in the summer of 2020.", "summer", country="AU")
    assert (summer["value"], summer["begins"][:10]) == ("2020-SU", "2019-12-01")
    assert found("It opens next winter.", "winter", country="AR")["begins"][:10] == "2024-06-01"


def test_the_eids_follow_the_country_and_an_estimate_is_assumed(found):
    def eid(year, country):
        record = found(f"Closed for Eid al-Fitr {year}.", "Eid", country=country)
        return record["value"], record["basis"]

    assert eid(2024, "IN") == ("2024-04-11", "stated")
    assert eid(2024, "TR") == ("2024-04-10", "stated")
    assert eid(2024, "US") == ("2024-04-10", "assumed")
    assert eid(2070, "TR")[1] == "assumed"


@pytest.mark.parametrize("country, day", [("US", "2150-07-01"), ("TR", "2070-09-01")])
def test_business_days_beyond_the_tables_are_assumed(found, country, day):
    text = "Pay within 200 business days after delivery."
    assert found(text, "200", anchors={"delivery": day}, country=country)["basis"] == "assumed"


@pytest.mark.parametrize("country", ["DE-Augsburg", "de-augsburg"])
def test_a_subdivision_may_have_a_name(found, country):
    due = found(
        "Pay one business day after delivery.", "one", anchors={"delivery": "2024-08-07"}, country=country
    )
    assert due["when"] == "2024-08-09"


@pytest.mark.parametrize(
    "settings", [{"lang": "lt"}, {"country": "SE"}, {"country": "ZA"}, {"country": "CA"}]
)
def test_writing_the_year_first_does_not_order_a_date_that_has_it_last(found, settings):
    day = found("03/04/2021", "2021", **settings)
    assert (day["value"], sorted(day["readings"])) == ("2021-XX-XX", ["2021-03-04", "2021-04-03"])


def test_an_impossible_date_is_not_read_backwards():
    assert not any("value" in found for found in extract("le 31/06/17", dct="2024-01-10", lang="fr"))


def test_conventions_hold_in_every_part_of_a_long_text():
    nlp = load_pipeline()
    nlp.max_length = 20_000
    filler = "Nothing happens here.\n\n" * 2000
    text = f"Our fiscal year ends June 30. All times are Eastern.\n\n{filler}Q1 FY25: 1 July 2024 at 9am."
    *_, quarter, _, time = spans = tag_text(nlp, text, "2024-01-10")
    assert (quarter["begins"][:10], time["begins"]) == ("2024-07-01", "2024-07-01T09:00:00-04:00")
    assert [span["text"] for span in spans].count("June 30") == 1
