import re
from collections import defaultdict
from datetime import date, datetime, timedelta

from dateutil.rrule import rrulestr
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_tempboot.lang.knowledge import english_forms
from spacy_tempboot.lang.locale import locale_of
from spacy_tempboot.timex.objects import duration_of, interval_of
from spacy_tempboot.timex.phrase.grammar import ACTIONS
from spacy_tempboot.timex.phrase.productions import compile_productions
from spacy_tempboot.timex.settings import MODES
from spacy_tempboot.timex.write.draft import FIELDS

DAYS = st.dates(date(1000, 1, 1), date(2900, 1, 1))
NUMERALS = [
    "0",
    "00",
    "1",
    "5",
    "12",
    "24",
    "31",
    "60",
    "100",
    "0300",
    "1990",
    "9999",
    "2.5",
    "1/2",
    "9" * 19,
]
NUMERALS += [
    "1:30",
    "23:59:60",
    "12.30",
    "2/30",
    "3/4",
    "0/2020",
    "3/4/21",
    "2020-02-30",
    "0000-01-01",
    "20200102",
]
_PRODUCTIONS = defaultdict(list)
for _production in compile_productions(english_forms(), ACTIONS):
    _PRODUCTIONS[_production.symbol].append(_production)


def random_phrase(random, symbol="<expression>", depth=0):
    """A phrase that the grammar nearly always covers, with awkward numbers in it."""
    if symbol in _PRODUCTIONS and depth < 14:
        slots = [
            s for s in random.choice(_PRODUCTIONS[symbol]).slots if not s.optional or random.random() < 0.4
        ]
        return " ".join(random_phrase(random, random.choice(slot.symbols), depth + 1) for slot in slots)
    return random.choice(NUMERALS) if symbol[0] in "<(0" else symbol.strip('"\\')


@settings(max_examples=200)
@given(
    st.randoms(use_true_random=True),
    st.sampled_from([None, "0001-01-01", "2024-02-29T23:59", "9999-12-31"]),
    st.sampled_from(MODES),
)
def test_phrases_of_the_grammar_give_well_formed_values(normalize, random, dct, mode):
    links = [" ", "-", " to ", " and ", ", ", " at ", " of ", ". It was ", " will be in "]
    text = "".join(f"[{random_phrase(random)}]{random.choice(links)}" for _ in range(4))
    for attributes in normalize(text, dct=dct, mode=mode):
        value = attributes.get("value")
        if value is not None:
            assert re.fullmatch(r"[A-Z\d][A-Z\d:.+_-]*", value) and "--" not in value
            start, end = interval_of(value) or (0, 1)
            assert start < end
            assert duration_of(value) is None or attributes["type"] in ("DURATION", "SET")


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="[]"), min_size=1))
def test_any_text_keeps_its_span(normalize, text):
    assert len(normalize(f"on [x{text}x] and [5{text}5]")) == 2


@given(DAYS, st.sampled_from(["%B %d, %Y", "%d %b %Y", "%Y-%m-%d", "%A, %d %B %Y", "%d-%b-%Y", "%Y%m%d"]))
def test_written_dates_agree_with_datetime(values, day, layout):
    [value] = values(f"[{day.strftime(layout)}]")
    assert value == day.isoformat()
    start = datetime(day.year, day.month, day.day)
    assert interval_of(value) == (start, start + timedelta(1))


@given(DAYS, st.integers(1, 5000))
def test_counted_days_and_weeks_agree_with_datetime(values, today, count):
    year, week, _ = (today + timedelta(weeks=count)).isocalendar()
    found = values(f"[{count} days ago]; [{count} weeks from now]", dct=today)
    assert found == [(today - timedelta(count)).isoformat(), f"{year}-W{week:02}"]


@given(DAYS, st.integers(1, 7))
def test_last_weekday_lies_in_the_seven_days_before(values, today, back):
    day = today - timedelta(back)
    assert values(f"[last {day:%A}]", dct=today) == [day.isoformat()]


@given(st.integers(1900, 2100), st.integers(1, 12), st.integers(28, 32))
def test_a_date_has_a_value_only_if_datetime_accepts_it(values, year, month, day):
    try:
        expected = date(year, month, day).isoformat()
    except ValueError:
        expected = None
    assert values(f"[{year}-{month:02}-{day}]") == [expected]


_EXPRESSIONS = """two weeks|3pm|9:30|Monday|5 May 2020|2020-05-05 09:00:00|every Monday|daily|Q3|the quarter|7
|the day|1015|the next day|5 business days|the third day|last month|FY24|an hour|every 2 weeks|03/04/21
|31 December 9999|a few days|POD 3|a few days later|the first Monday of every month|3pm CST|Labor Day"""
_CUES = sorted({cue for cues in locale_of("en").cues.values() for cue in cues})


@settings(max_examples=200)
@given(
    st.randoms(use_true_random=True),
    st.sampled_from([None, "2024-02-29T23:59+01:00"]),
    st.sampled_from(MODES),
)
def test_any_mix_of_cues_gives_fields_that_parse(normalize, random, dct, mode):
    def part():
        kind = random.random()
        if kind < 0.35:
            return f"[{random.choice(_EXPRESSIONS.split('|')).strip()}]"
        common = ["after", "surgery", "of", "at", "for", "on", "to", "until", "ended", "the", *'.,:("\n>']
        return random.choice(common if kind < 0.8 else _CUES)

    text = " ".join(part() for _ in range(random.randint(1, 14)))
    anchors = random.choice([{}, {"surgery": "2021-03-05"}])
    for fields in normalize(text, dct=dct, mode=mode, anchors=anchors, explain=True):
        assert set(fields) <= set(FIELDS) and fields["why"]
        assert ("basis" in fields) == ("value" in fields)
        for start, end in [fields[name] for name in ["interval"] if name in fields]:
            assert datetime.fromisoformat(start) < datetime.fromisoformat(end)
        if "rrule" in fields:
            rrulestr(fields["rrule"], dtstart=datetime(2020, 1, 1))
