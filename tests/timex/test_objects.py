from datetime import datetime, timedelta, timezone

import pytest
from dateutil.relativedelta import relativedelta

from spacy_tempboot.timex.objects import duration_of, interval_of

NEW_YORK = timezone(timedelta(hours=-5))


@pytest.mark.parametrize(
    ("value", "start", "end"),
    [
        ("1998-10", datetime(1998, 10, 1), datetime(1998, 11, 1)),
        ("199", datetime(1990, 1, 1), datetime(2000, 1, 1)),
        ("2025-W01", datetime(2024, 12, 30), datetime(2025, 1, 6)),
        ("2023-W37-WE", datetime(2023, 9, 16), datetime(2023, 9, 18)),
        ("2024-W11-5T09:30", datetime(2024, 3, 15, 9, 30), datetime(2024, 3, 15, 9, 31)),
        ("2024-W11-5TMO", datetime(2024, 3, 15, 6), datetime(2024, 3, 15, 12)),
        ("2021-Q4", datetime(2021, 10, 1), datetime(2022, 1, 1)),
        ("2021-H2", datetime(2021, 7, 1), datetime(2022, 1, 1)),
        ("2023-WI", datetime(2022, 12, 1), datetime(2023, 3, 1)),
        ("2023-09-14TAF", datetime(2023, 9, 14, 12), datetime(2023, 9, 14, 18)),
        ("2023-09-14T24:00", datetime(2023, 9, 15), datetime(2023, 9, 15, 0, 1)),
        (
            "2023-09-14T15:00:30-05",
            datetime(2023, 9, 14, 15, 0, 30, tzinfo=NEW_YORK),
            datetime(2023, 9, 14, 15, 0, 31, tzinfo=NEW_YORK),
        ),
    ],
)
def test_interval(value, start, end):
    assert interval_of(value) == (start, end)


@pytest.mark.parametrize(
    "value", ["XXXX-07", "2021-XX-XX", "2023-09-14TXX:XX", "BC0044", "PRESENT_REF", "P1D"]
)
def test_no_interval_without_a_fixed_date(value):
    assert interval_of(value) is None


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("PT1H30M", timedelta(minutes=90)),
        ("PT2.5H", timedelta(minutes=150)),
        ("P2W", timedelta(14)),
        ("P1Y2M3D", relativedelta(years=1, months=2, days=3)),
        ("P1.5Y", relativedelta(months=18)),
        ("P1C", relativedelta(years=100)),
        ("P2E", relativedelta(years=20)),
        ("P2L", relativedelta(years=2000)),
        ("PXD", None),
        ("PAST_REF", None),
    ],
)
def test_duration(value, expected):
    assert duration_of(value) == expected
