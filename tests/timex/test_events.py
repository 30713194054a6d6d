"""Expressions that count from an event."""

import pytest

from spacy_tempboot import expressions, load_pipeline

ANCHORS = {"Surgery": "2021-03-05", "date of admission": "2021-03-01", "the Closing Date": "2024-01-31"}


@pytest.mark.parametrize(
    ("text", "words", "anchor", "offset", "when"),
    [
        ("Two weeks after surgery she ran.", "Two", "surgery", "P2W", "2021-03-19"),
        ("A month after the operation she ran.", "month", "operation", "P1M", "2021-04-05"),
        ("It began five days prior to her admission.", "five", "admission", "-P5D", "2021-02-24"),
        ("Six months postoperatively he was well.", "Six", "surgery", "P6M", "2021-09-05"),
        ("Three days after he was admitted, he fell.", "Three", "admission", "P3D", "2021-03-04"),
        ("Scans at 3, 6 and 12 months after surgery were clear.", "3", "surgery", "P3M", "2021-06-05"),
        ("It fell 48 hours after surgery.", "48", "surgery", "PT48H", "2021-03-07"),
        ("The drain came out on POD 2.", "POD", "surgery", "P2D", "2021-03-07"),
        ("He left on the fourth postoperative day.", "fourth", "surgery", "P4D", "2021-03-09"),
        ("She woke on hospital day 2.", "day", "admission", "P1D", "2021-03-02"),
        ("She woke on the third day of admission.", "third", "admission", "P2D", "2021-03-03"),
        ("She woke on the third day after admission.", "third", "admission", "P3D", "2021-03-04"),
        ("The night before surgery he fasted.", "night", "surgery", "-P1D", "2021-03-04TNI"),
        ("Pay within 30 days of the Closing Date.", "30", "closing date", "P30D", "2024-03-01"),
        ("Give 90 days' written notice before the closing.", "90", "closing", "-P90D", "2023-11-02"),
        (
            "It ends on the third anniversary of the Closing Date.",
            "third",
            "closing date",
            "P3Y",
            "2027-01-31",
        ),
        ("Ten days after the second surgery he ran.", "Ten", "second surgery", "P10D", None),
        ("A week after the end of treatment he ran.", "week", "end of treatment", "P1W", None),
        ("Sign ten days after the Closing Statement.", "ten", "closing statement", "P10D", None),
        ("A few days after surgery he ran.", "few", "surgery", None, None),
        ("It is two hours from London.", "two", None, None, None),
        ("She had three months of treatment.", "three", None, None, None),
    ],
)
def test_anchor_offset_and_when(found, text, words, anchor, offset, when):
    record = found(text, words, anchors=ANCHORS)
    assert [record.get(name) for name in ("anchor", "offset", "when")] == [anchor, offset, when]


@pytest.mark.parametrize(
    ("dating", "event", "when"),
    [
        ("She was discharged home on 10 March 2021.", "discharge", "2021-03-12"),
        ("On 10 March 2021, she underwent laparoscopic cholecystectomy.", "surgery", "2021-03-12"),
        ("Date of discharge: 10 March 2021", "discharge", "2021-03-12"),
        ("The fair is on 10 March 2021.", "the fair", "2021-03-12"),
        ('It is dated March 10, 2021 (the "Start Date").', "the Start Date", "2021-03-12"),
        ('"Option Date" means March 10, 2021.', "the Option Date", "2021-03-12"),
        ("Admitted on 8 March 2021, he had surgery two days after admission.", "surgery", "2021-03-12"),
        ("He was admitted for surgery on 10 March 2021.", "surgery", None),
        ("We discussed the surgery on 10 March 2021.", "surgery", None),
        ("He was seen after the surgery on 10 March 2021.", "surgery", None),
        ("Surgery set for 10 March 2021 was cancelled.", "surgery", None),
        ("He must be discharged by 10 March 2021.", "discharge", None),
        ("He was admitted on 10 March 2021, and admitted on 9 May 2021.", "admission", None),
        ("He was admitted on 10 March 2021. He was later readmitted.", "admission", None),
    ],
)
def test_the_text_dates_an_event_before_or_after_its_use(found, dating, event, when):
    use = f"It rained 2 days after {event}."
    assert found(f"{dating}\n\n{use}", "2 days").get("when") == when
    if "readmitted" not in dating:
        assert found(f"{use}\n\n{dating}", "2 days").get("when") == when


def test_a_given_anchor_outranks_the_text(found):
    text = "Surgery was on 1 May 2020. He ran a week after surgery."
    assert found(text, "week", anchors=ANCHORS)["when"] == "2021-03-12"


def test_a_story_goes_on_from_an_event_only_if_it_has_a_date(found):
    text = "He came on 3 March 2021. Two weeks after surgery he fell. Three days later he died."
    assert found(text, "Three", anchors=ANCHORS)["value"] == "2021-03-22"
    assert found(text, "Three")["value"] == "2021-XX-XX"


@pytest.mark.parametrize(
    ("country", "when", "basis"),
    [(None, "2024-07-15", "assumed"), ("US", "2024-07-16", "counted"), ("SA", "2024-07-15", "counted")],
)
def test_business_days_follow_the_country(found, country, when, basis):
    text = "Reply within ten (10) business days of the Notice Date."
    record = found(text, "ten", anchors={"notice date": "2024-07-01"}, country=country)
    assert (record["when"], record["basis"], record["business_days"]) == (when, basis, True)


def test_a_weekend_is_the_country_s_own(found):
    text = "It will ship on the next business day."
    assert found(text, "next", dct="2024-07-11", country="SA")["value"] == "2024-07-14"


@pytest.mark.parametrize(
    ("text", "words", "mod"),
    [
        ("Pay within 30 days.", "30", "EQUAL_OR_LESS"),
        ("Pay no later than 30 days after the closing.", "30", "EQUAL_OR_LESS"),
        ("Pay no later than 30 days before the closing.", "30", "EQUAL_OR_MORE"),
        ("Pay no later than March 3.", "March", "ON_OR_BEFORE"),
        ("Pay on or after March 3.", "March", "ON_OR_AFTER"),
    ],
)
def test_a_limit_sets_mod(found, text, words, mod):
    assert found(text, words)["mod"] == mod


def test_a_user_adds_event_words():
    nlp = load_pipeline()
    text = "The site went live on 3 May 2021. We met two days after the cutover."
    assert "when" not in expressions(nlp(text))[1]
    nlp.get_pipe("temporal_hard_rules").add_rules("<cue-event> = cutover | went live => cutover")
    doc = nlp(text)
    assert doc.spans["timex"][1]._.timex_when == "2021-05-05"
