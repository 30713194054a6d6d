"""Single expressions, written on Thursday 14 September 2023 at 10:00."""

import pytest

from spacy_tempboot.lang.knowledge import written_knowledge
from spacy_tempboot.patterns.elements import phrase_text

NOW = "2023-09-14T10:00"

DATES = """
October 1998 = 1998-10; Jan. 12th, 2018 = 2018-01-12; 23 SEP 2020 = 2020-09-23; 2020/Sep/23 = 2020-09-23
May/5/2020 = 2020-05-05; three days from Tuesday = 2023-09-22; next weekday = 2023-09-15
27-Mar-19 = 2019-03-27; 4-Jul-76 = 1976-07-04; Apr-17-2008 = 2008-04-17; 2018.11.23 = 2018-11-23
20200923 = 2020-09-23; 24/06/2022 = 2022-06-24; 9-18-15 = 2015-09-18; 12/2018 = 2018-12; 2018-03 = 2018-03
the twenty-first of May nineteen seventy-eight = 1978-05-21; two thousand and fifteen = 2015
yesterday = 2023-09-13; the day after tomorrow = 2023-09-16; last Tuesday = 2023-09-12
last Thursday = 2023-09-07; next Friday = 2023-09-22; this coming Friday = 2023-09-15
Monday of last week = 2023-09-04; next week on Tuesday = 2023-09-19; Friday the 13th = 2023-10-13
three days ago = 2023-09-11; two weeks ago = 2023-W35; a year and a half ago = 2022-03
the 3d of May last = 2023-05-03; the 22d day of May, 1846 = 1846-05-22
3 weeks from Friday = 2023-10-06; Tuesday week = 2023-09-26; 2 Mondays ago = 2023-09-04
4 days before Christmas = 2023-12-21; 3 business days from today = 2023-09-19; the 30th ultimo = 2023-08-30
the third Monday of next month = 2023-10-16; the last day of February 2024 = 2024-02-29
the last Friday in March 2024 = 2024-03-29; the first week of October = 2023-W40
this week = 2023-W37; the week after next = 2023-W39; the week of March 6, 2000 = 2000-W10
2021-W05-3 = 2021-02-03; week 53 of 2020 = 2020-W53; next weekend = 2023-W38-WE
Q3 2021 = 2021-Q3; last quarter = 2023-Q2; the fourth quarter of last year = 2022-Q4; H1 2020 = 2020-H1
the second half of 1989 = 1989-H2; the summer of '69 = 1969-SU; last winter = 2023-WI; next spring = 2024-SP
the 1990s = 199; the eighties = 198; the 1800s = 18; the 21st century = 20; the second millennium = 1
44 BC = BC0044; 15 March 44 B.C. = BC0044-03-15; AD 79 = 0079; the 470s BC = BC047; the 4th century BC = BC03
Christmas Day 2015 = 2015-12-25; Easter 2024 = 2024-03-31; Orthodox Easter 2024 = 2024-05-05
Thanksgiving 2018 = 2018-11-22; Black Friday 2019 = 2019-11-29; Memorial Day 2021 = 2021-05-31
Yom Kippur 2024 = 2024-10-12; Chinese New Year 2024 = 2024-02-10; Diwali 1850 = 1850-XX-XX
now = PRESENT_REF; recently = PAST_REF; a few years ago = PAST_REF
a few days later at noon = FUTURE_REF; the near future = FUTURE_REF
"""
TIMES = """
7:56:30 pm = 2023-09-14T19:56:30; 12am = 2023-09-14T00:00; 12 noon = 2023-09-14T12:00
midnight = 2023-09-14T24:00; 0800 hours = 2023-09-14T08:00; 340pm = 2023-09-14T15:40
half past seven in the evening = 2023-09-14T19:30; a quarter to one pm = 2023-09-14T12:45
seven thirty five pm = 2023-09-14T19:35; noon tomorrow = 2023-09-15T12:00; tonight at 8 = 2023-09-14T20:00
one afternoon = 2023-09-14TAF
last night = 2023-09-13TNI; last night at 2am = 2023-09-14T02:00; tomorrow morning = 2023-09-15TMO
3pm EST = 2023-09-14T15:00-05; 15:00 UTC+5:30 = 2023-09-14T15:00+05:30
3 pm Pacific Time = 2023-09-14T15:00-07
Jan 5, 2024 3 pm ET = 2024-01-05T15:00-05; 2021-05-18T10:30:00Z = 2021-05-18T10:30:00Z
Tue, 18 May 2021 10:30:00 -0500 = 2021-05-18T10:30:00-05; 05/21/2020 3:35 PM = 2020-05-21T15:35
in half an hour = 2023-09-14T10:30; 11 hours ago = 2023-09-13T23:00
two weeks from now at 3pm = 2023-09-28T15:00
"""
DURATIONS = """
thirty (30) days = P30D; 30 (thirty) days = P30D; eighteen (18) months = P18M
two hundred and fifty days = P250D
an hour and a half = PT1H30M; 5 1/2 hours = PT5H30M; 2.5 hours = PT2.5H; three quarters of an hour = PT45M
1 year, 2 months and 3 days = P1Y2M3D; 1h30m = PT1H30M; a fortnight = P2W; two decades = P20Y
.5 hours = PT0.5H; a week and a half = P1.5W; one point five hours = PT1H30M
ten-day = P10D; the past two weeks = P2W; a few minutes = PTXM; years = PXY; two bloody weeks = P2W
ten days of sporadic fighting = P10D; 2000 hours = PT2000H
"""
SETS = """
daily = P1D; every other week = P2W; every second = PT1S; every Saturday = XXXX-WXX-6; quarterly = P3M
Tuesday nights = XXXX-WXX-2TNI; each July = XXXX-07; every morning at 7 = XXXX-XX-XXT07:00
the 15th of every month = XXXX-XX-15; every Monday at 4pm = XXXX-WXX-1T16:00; weekends = XXXX-WXX-WE
"""


def _cases(kind, table):
    pairs = (case.split(" = ") for line in table.strip().splitlines() for case in line.split("; "))
    return [(text, kind, value) for text, value in pairs]


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    _cases("DATE", DATES) + _cases("TIME", TIMES) + _cases("DURATION", DURATIONS) + _cases("SET", SETS),
)
def test_type_and_value(normalize, text, kind, value):
    [attributes] = normalize(f"[{text}]", dct=NOW)
    assert (attributes.get("type"), attributes.get("value")) == (kind, value)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("early 2020", {"value": "2020", "mod": "START"}),
        ("mid-May 2020", {"value": "2020-05", "mod": "MID"}),
        ("the end of next month", {"value": "2023-10", "mod": "END"}),
        ("about two hours", {"value": "PT2H", "mod": "APPROX"}),
        ("at least 30 days", {"value": "P30D", "mod": "EQUAL_OR_MORE"}),
        ("no more than a week", {"value": "P1W", "mod": "EQUAL_OR_LESS"}),
        ("more than two years ago", {"value": "2021", "mod": "BEFORE"}),
        ("no later than 5 May 2020", {"value": "2020-05-05", "mod": "ON_OR_BEFORE"}),
        ("twice a week", {"value": "P1W", "freq": "2X"}),
        ("3 days a week", {"value": "P1W", "freq": "3D"}),
        ("each month", {"value": "P1M", "quant": "EACH"}),
        ("once every two weeks", {"value": "P2W", "quant": "EVERY", "freq": "1X"}),
    ],
)
def test_mod_quant_and_freq(normalize, text, expected):
    [attributes] = normalize(f"[{text}]")
    assert {
        name: attributes[name] for name in ("value", "mod", "quant", "freq") if name in attributes
    } == expected


@pytest.mark.parametrize(
    "text",
    [
        *(
            "February 30",
            "29 February 2023",
            "13/13/2020",
            "2021-02-31",
            "25:61",
            "14:30 am",
            "week 53 of 2021",
        ),
        *(
            "the fifth Monday of February 2023",
            "thirty (31) days",
            "Q5 2020",
            "2.5 BC",
            "flurble",
            "the 5th of Smarch",
        ),
        *("17", "99999 years from now", "March " * 50),
    ],
)
def test_impossible_or_unknown_expression_has_no_value(values, text):
    assert values(f"[{text}]") == [None]


def test_every_listed_holiday_has_a_date(values):
    for name in map(phrase_text, written_knowledge("en").classes["holiday"]):
        [value] = values(f"[{name} 2022]")
        assert value and value.startswith("2022-") and "X" not in value, name
