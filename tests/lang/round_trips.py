"""What CLDR itself writes in a language, with the value that each text must get back."""

from datetime import date, datetime, timedelta

from babel.dates import format_date, format_skeleton, format_time, format_timedelta

from spacy_tempboot.lang.cldr import cldr_locales

DCT = "2024-03-15"
DAYS = [date(2021, month, 2 * month + 1) for month in range(1, 13)]
AWAY = {
    timedelta(days=-3): "2024-03-12",
    timedelta(days=1): "2024-03-16",
    timedelta(days=2): "2024-03-17",
    timedelta(days=5): "2024-03-20",
    timedelta(days=-62): "2024-01",
    timedelta(days=-365): "2023",
    timedelta(days=365 * 21): "2045",
}
RELATIVE = {
    ("day", -1): "2024-03-14",
    ("day", 0): "2024-03-15",
    ("day", 1): "2024-03-16",
    ("week", 1): "2024-W12",
    ("month", -1): "2024-02",
    ("year", -1): "2023",
    ("year", 0): "2024",
    ("tue", -1): "2024-03-12",
}


def round_trips(code):
    locale = cldr_locales(code)[0]
    for day in DAYS:
        yield format_date(day, "long", locale), day.isoformat()
        yield format_date(day, "medium", locale), day.isoformat()
    for day in DAYS[:4]:
        yield format_date(day, "full", locale), day.isoformat()
        yield format_date(day, "short", locale), day.isoformat()
        yield format_skeleton("yMMMM", day, locale=locale), day.isoformat()[:7]
    if ":" in (clock := format_time(datetime(2024, 3, 15, 17, 45), "short", locale=locale)):
        yield clock, f"{DCT}T17:45"
    for delta, value in AWAY.items():
        text = format_timedelta(delta, add_direction=True, threshold=1, locale=locale)
        if text[0] not in "+-":
            yield text, value
    for (field, away), value in RELATIVE.items():
        text = locale._data["date_fields"][field].get("relative", {}).get(away)
        if text and text not in cldr_locales("en")[0]._data["date_fields"][field]["relative"].values():
            yield text, value
