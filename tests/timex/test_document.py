"""Expressions in their context. Unless a test says otherwise, the date is Thursday 14 September 2023."""

import pytest

HISTORY = (
    "The siege began on [28 October 1941]. The city fell on [November 12], and [the next day] it burned."
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We met on [Tuesday].", ["2023-09-12"]),
        ("We will meet on [Tuesday].", ["2023-09-19"]),
        ("On [Friday] the board resigned.", ["2023-09-08"]),
        ("He said it will be held on [Monday].", ["2023-09-18"]),
        ("She said [Thursday] that it was over.", ["2023-09-14"]),
        ("We moved house in [July].", ["2023-07"]),
        ("We'll move house in [July].", ["2024-07"]),
        ("He died on [September 20].", ["2022-09-20"]),
        ("They announced a [September 20] deadline.", ["2023-09-20"]),
        ("It will rain. We met on [Tuesday].", ["2023-09-12"]),
        ("She was born on [February 29].", ["2020-02-29"]),
        ("Founded in [1985], it lost money in [July].", ["1985", "2023-07"]),
        ("I will be back in [three days].", ["2023-09-17"]),
        ("It was built in [three days].", ["P3D"]),
        ("[Second-quarter] profit rose from $2 million [a year earlier].", ["2023-Q2", "2022-Q2"]),
        ("They left on [Monday], and came back [two days later].", ["2023-09-11", "2023-09-13"]),
        ("On [Monday] the alarm rang at [6 am].", ["2023-09-11", "2023-09-11T06:00"]),
        ("Sales fell in [the year] ended [March 31].", ["P1Y", "2023-03-31"]),
        ("Filed [2018]-[12].", ["2018", "2018-12"]),
        ("The meeting is on [Tuesday].", ["2023-09-19"]),
        ("I'm leaving on [Monday].", ["2023-09-18"]),
        (
            "We left on [5 May 2023] and came [the next evening] at [7:30].",
            ["2023-05-05", "2023-05-06TEV", "2023-05-06T19:30"],
        ),
        ("It was [the summer] of [1969].", ["1969-SU", "1969"]),
        ("The review has been moved to [Monday].", ["2023-09-18"]),
        ("It was postponed until [Wednesday].", ["2023-09-20"]),
        ("It had been due to expire on [Tuesday].", ["2023-09-12"]),
        ("Schedule a call with the whole sales team on [Wednesday].", ["2023-09-20"]),
        ("Did I call on [Wednesday]?", ["2023-09-13"]),
        ("The price is above [Tuesday]'s.", ["2023-09-12"]),
        ("She flies home in [two weeks].", ["2023-09-28"]),
        ("Founded in [March 1985]. It reported a loss in [July].", ["1985-03", "2023-07"]),
        ("It was revised on [Friday] to [December]'s level.", ["2023-09-08", "2022-12"]),
        ("Sales fell in [the third quarter] from [a year earlier].", ["2023-Q3", "2022-Q3"]),
        ("We stayed for [one night], and [one night] it rained.", ["P1D", "2023-09-14TNI"]),
        ("I left at [1015], and will be back by [5].", ["2023-09-14T10:15", "2023-09-14T17:00"]),
        ("Scans were taken at [1], [3] and [6 months].", ["P1M", "P3M", "P6M"]),
        ("Class is [May 3] - [4] ([Fri]-[Sat]).", ["2024-05-03", "2024-05-04"] * 2),
        ("It was the [Spring] Offensive of [1918].", ["1918-SP", "1918"]),
        ("Prices peaked at [2008] levels.", ["2008"]),
        ("The film runs [1h30] and starts at [20h30].", ["PT1H30M", "2023-09-14T20:30"]),
        ("She had a stroke, and [two months later] she died.", ["XXXX-XX"]),
        ("He fell ill in [1985]. [Two days later] he died.", ["1985", "1985-XX-XX"]),
        (
            "He came on [3 May], fell ill in [July] and died [two days later].",
            ["2023-05-03", "2023-07", "2023-XX-XX"],
        ),
        ("I will call you [two days later].", ["2023-09-16"]),
        ("On [12 March] he came in. At [14:00] he fell.", ["2023-03-12", "2023-03-12T14:00"]),
        ("On [12 March] he came in. At [14:00] he will leave.", ["2023-03-12", "2023-09-14T14:00"]),
        ("It ends at [noon] on [the day] preceding the closing.", ["XXXX-XX-XXT12:00", "XXXX-XX-XX"]),
        ("Pay on [30 June] and [31 December each year].", ["XXXX-06-30", "XXXX-12-31"]),
        ("Take it [2-3 times daily].", ["P1D"]),
        ("Sales in [1H23] rose.", ["2023-H1"]),
        ("Open [0900]-[1700].", ["2023-09-14T09:00", "2023-09-14T17:00"]),
        ("See you in [June].", ["2024-06"]),
        ("The law takes effect [July 1].", ["2024-07-01"]),
        ("In [two weeks]' time it is over.", ["2023-09-28"]),
        ("It fell on [Oct. 19, 1987], [a Monday].", ["1987-10-19", "1987-10-19"]),
        ("We left on [Sept. 4], [Wednesday] it rained.", ["2023-09-04", "2023-09-13"]),
        ("We ship in [week 40].", ["2023-W40"]),
        ("Pain was scored at [week 12], and in [week 3] of treatment.", ["XXXX-WXX", "XXXX-WXX"]),
        ("It was [winter 2020/21].", ["2021-WI"]),
        ("It was [the winter of 1941]-[42].", ["1942-WI", "1942"]),
        ("[FY 2023]-[24], [H1 2025]", ["2023", "2024", "2025-H1"]),
        ("in [the 5th] and [6th centuries]", ["04", "05"]),
        ("I am out from [Sep 4] to [23 this year].", ["2023-09-04", "2023-09-23"]),
        ("GET / [10/Oct/2000:13:55:36 -0700]", ["2000-10-10T13:55:36-07"]),
    ],
)
def test_anchoring_to_the_document_date(values, text, expected):
    assert values(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (HISTORY, ["1941-10-28", "1941-11-12", "1941-11-13"]),
        ("They landed on [20 December 1943] and left in [January].", ["1943-12-20", "1944-01"]),
        ("We left on [3 March 2022] and came back on [June 5].", ["2022-03-03", "2022-06-05"]),
        (
            "He came in [May 2011]. He had fallen [ten years earlier]. He left in [June].",
            ["2011-05", "2001", "2011-06"],
        ),
        ("It was built in [May 1588], and restored in [the 80s].", ["1588-05", "198"]),
        ("He was born in [May 1895], as [the 80s] were over.", ["1895-05", "188"]),
        ("He fell in [May 1940]. [Years later] he died.", ["1940-05", "XXXX"]),
        ("He fell in [May 1940]. [A few months later] he died.", ["1940-05", "1940-XX"]),
        ("In [1914] war came. By [November] it had stalled.", ["1914", "1914-11"]),
        ("In [218 BC] he marched. [The following year] he won.", ["BC0218", "BC0217"]),
        ("It began in [June 1950]. [Three days later] it spread.", ["1950-06", "1950-XX-XX"]),
        (
            "It fell in [May 1940]. (A film came in [June 2004].) In [July] and in [August 1940] it held.",
            ["1940-05", "2004-06", "1940-07", "1940-08"],
        ),
    ],
)
def test_anchoring_in_a_narrative(values, text, expected):
    assert values(text) == expected


def test_a_bare_part_of_the_day_in_a_history_is_on_no_one_day(values):
    text = "They came on [1 May 1950], [2 May 1950] and [9 June 1950]. They moved only at [night]."
    assert values(text)[-1] == "XXXX-XX-XXTNI"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("some wet Tuesday or other", {"type": "DATE"}),
        ("the dead of night", {"type": "TIME"}),
        ("days on end", {"type": "DURATION"}),
        ("whenever", {}),
    ],
)
def test_an_unknown_expression_has_a_type_if_a_word_shows_it(normalize, text, expected):
    [record] = normalize(f"[{text}]")
    assert record.pop("confidence") < 0.1 and record == expected


def test_modes_force_the_anchor(values):
    assert values(HISTORY, mode="news")[1] == "2022-11-12"
    recent = "We left in [March 2022] and came back on [June 5]."
    assert values(recent)[1] == "2023-06-05"
    assert values(recent, mode="narrative")[1] == "2022-06-05"


def test_scheduling_prefers_the_future(values):
    text = "Dentist [Tuesday]. Review in [July]. Call at [9am]. Vote in [two weeks]. We spoke on [Monday]."
    expected = ["2023-09-19", "2024-07", "2023-09-15T09:00", "2023-09-28", "2023-09-11"]
    assert values(text, dct="2023-09-14T15:00", mode="scheduling") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tuesday", "XXXX-WXX-2"),
        ("last Tuesday", "XXXX-WXX-2"),
        ("yesterday", "XXXX-XX-XX"),
        ("July", "XXXX-07"),
        ("March 5", "XXXX-03-05"),
        ("Christmas", "XXXX-12-25"),
        ("next week", "XXXX-WXX"),
        ("last year", "XXXX"),
        ("3 pm", "XXXX-XX-XXT15:00"),
        ("27-Mar-19", "2019-03-27"),
        ("5 May 2020", "2020-05-05"),
    ],
)
def test_no_reference_date_gives_x_fields(values, text, expected):
    assert values(f"[{text}]", dct=None) == [expected]


def test_a_narrative_needs_no_reference_date(values):
    assert values(HISTORY + " I read it [yesterday].", dct=None)[1:] == [
        "1941-11-12",
        "1941-11-13",
        "XXXX-XX-XX",
    ]


def test_order_of_a_numeric_date(normalize, values):
    [open_order] = normalize("[03/04/2021]")
    assert (open_order["value"], open_order["readings"]) == ("2021-XX-XX", ["2021-03-04", "2021-04-03"])
    assert values("[03/04/2021] then [25/12/2021]")[0] == "2021-04-03"
    assert values("[03/04/2021] then [12/25/2021]")[0] == "2021-03-04"
    assert values("[03/04/2021] then [12/25/2021] then [25/12/2021]")[0] == "2021-XX-XX"
    assert values("[03/04/2021] then [25/12/2021]", date_order="MDY") == ["2021-03-04", "2021-12-25"]
    assert values("[Saturday 03/04/2021]") == ["2021-04-03"]
    assert values("[21/04/03]", date_order="YMD") == ["2021-04-03"]
    assert "readings" not in normalize("[04/04/2021]")[0]


def test_an_hour_without_am_or_pm_shows_both_readings(normalize):
    assert normalize("[5 o'clock]")[0]["readings"] == ["2023-09-14T05:00", "2023-09-14T17:00"]
    assert "readings" not in normalize("[05:00]")[0]


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("[April 4] - [May 16, 2018]", ["2018-04-04", "2018-05-16"]),
        ("[Dec 28] to [Jan 3, 2024]", ["2023-12-28", "2024-01-03"]),
        ("[Oct 24]-[26]", ["2023-10-24", "2023-10-26"]),
        ("[Oct 24]-[26, 2020]", ["2020-10-24", "2020-10-26"]),
        ("[28]-[3 May 2020]", ["2020-04-28", "2020-05-03"]),
        ("[3]-[5pm]", ["2023-09-14T15:00", "2023-09-14T17:00"]),
        ("[11]-[2pm]", ["2023-09-14T11:00", "2023-09-14T14:00"]),
        ("[10pm] until [2am]", ["2023-09-14T22:00", "2023-09-15T02:00"]),
        ("between [2] and [4 pm EST tomorrow]", ["2023-09-15T14:00-05", "2023-09-15T16:00-05"]),
        ("[1914]–[18]", ["1914", "1918"]),
        ("[1999]-[00]", ["1999", "2000"]),
        ("[264]–[241 BC]", ["BC0264", "BC0241"]),
        ("[two] to [three weeks]", ["P2W", "P3W"]),
    ],
)
def test_range_in_two_spans_or_one(normalize, text, ends):
    apart = normalize(text)
    assert [end["value"] for end in apart] == ends
    assert [end["range"] for end in apart] == [ends, ends]
    [whole] = normalize("[" + text.replace("[", "").replace("]", "") + "]")
    assert (whole["value"], whole["range"]) == (ends[0], ends)


def test_a_range_between_times_on_two_days(normalize):
    start, _, end, _ = normalize("It ran from [10pm] on [Friday] to [2am] on [Saturday].")
    assert start["range"] == end["range"] == ["2023-09-08T22:00", "2023-09-09T02:00"]


def test_a_range_in_a_list_goes_by_its_own_year(values):
    assert values("[May 5, 2016] or [March 21]-[28, 2016]") == ["2016-05-05", "2016-03-21", "2016-03-28"]


def test_two_years_with_a_slash_are_a_range(normalize):
    assert normalize("[2011/12]")[0]["range"] == ["2011", "2012"]
    assert [(date["value"], date.get("range")) for date in normalize("[2011/05]")] == [("2011-05", None)]


def test_a_negated_limit_keeps_its_sense(normalize):
    limits = normalize("[not less than ten days] [nor more than sixty (60) days]")
    assert [limit["mod"] for limit in limits] == ["EQUAL_OR_MORE", "EQUAL_OR_LESS"]


def test_a_list_shares_fields_but_is_no_range(normalize):
    dates = normalize("on [3], [4] and [5 May 1945]")
    assert [(date["value"], date.get("range")) for date in dates] == [
        (f"1945-05-0{day}", None) for day in (3, 4, 5)
    ]
    assert not any("range" in end for end in normalize("in the [six months] to [June]"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("at [3pm] on [5 May 2020]", ["2020-05-05T15:00", "2020-05-05"]),
        ("[tomorrow evening] at [7:30]", ["2023-09-15TEV", "2023-09-15T19:30"]),
        ("Meet at [3pm] in room 5 [tomorrow]", ["2023-09-15T15:00", "2023-09-15"]),
        ("It is on [Friday], class of [1992], [3:30pm]", ["2023-09-15", "1992", "2023-09-15T15:30"]),
        ("Meet at [3pm] and leave [tomorrow]", ["2023-09-14T15:00", "2023-09-15"]),
        ("Block [9] to [5] on [Monday]", ["2023-09-18T09:00", "2023-09-18T17:00", "2023-09-18"]),
        ("at [9] [every morning]", ["XXXX-XX-XXT09:00", "XXXX-XX-XXTMO"]),
        ("[every Monday] at [4pm]", ["XXXX-WXX-1", "XXXX-WXX-1T16:00"]),
        ("[every Monday] and [Wednesday]", ["XXXX-WXX-1", "XXXX-WXX-3"]),
        ("[every Monday] and [Friday] at [6pm]", ["XXXX-WXX-1", "XXXX-WXX-5", "XXXX-WXX-5T18:00"]),
        ("[every year] on [May 5]", ["P1Y", "XXXX-05-05"]),
        ("She took it [twice daily] on [Monday]", ["P1D", "2023-09-11"]),
        ("[tomorrow] between [9] and [11]", ["2023-09-15", "2023-09-15T09:00", "2023-09-15T11:00"]),
        ("[5 pm] on [the third business day]", ["XXXX-XX-XXT17:00", "XXXX-XX-XX"]),
        (
            "Polls will close at [8 p.m.] ([1800 GMT]) on [Sunday]",
            ["2023-09-17T20:00", "2023-09-17T18:00Z", "2023-09-17"],
        ),
    ],
)
def test_a_time_takes_the_day_beside_it(values, text, expected):
    assert values(text) == expected
