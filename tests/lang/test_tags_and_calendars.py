import json

import pytest

from spacy_tempboot import TempbootError, extract, load_pipeline, parse

DCT = "2023-09-14"


@pytest.mark.parametrize(
    "tag, text, value",
    [
        ("en-GB", "Due on 03/04/2021.", "2021-04-03"),
        ("en_US", "Due on 03/04/2021.", "2021-03-04"),
        ("pt-BR", "Chegou ontem.", "2023-09-13"),
        ("es-419", "Llegó ayer.", "2023-09-13"),
        ("zh-Hant", "昨天", "2023-09-13"),
        ("no", "Han kom i går.", "2023-09-13"),
        ("DE", "Er kam gestern.", "2023-09-13"),
    ],
)
def test_language_tags(tag, text, value):
    assert [found["value"] for found in extract(text, DCT, lang=tag)] == [value]


@pytest.mark.parametrize(
    "tag, text, value",
    [
        ("ko", "계약일은 23.08.14 입니다.", "2023-08-14"),
        ("hu", "Dátum: 23.08.14.", "2023-08-14"),
        ("ja", "契約日は23/08/14です。期限は25/12/2021です。", "2014-08-23"),
        ("fr", "Nous viendrons pour la fête des mères 2024.", "2024-05-26"),
        ("fr-CA", "Nous viendrons pour la fête des mères 2024.", "2024-05-12"),
    ],
)
def test_a_language_has_its_own_customs_unless_the_text_or_region_shows_others(tag, text, value):
    assert extract(text, DCT, lang=tag)[0]["value"] == value


def test_a_region_sets_what_the_user_has_not():
    normalizer = load_pipeline(lang="en-AU").get_pipe("temporal_normalizer")
    assert (normalizer.lang, normalizer.country, normalizer.date_order) == ("en", "AU", "DMY")
    assert extract("Due on 03/04/2021.", lang="en-GB", date_order="MDY")[0]["value"] == "2021-03-04"


def test_each_text_gets_its_own_language(tempboot):
    texts = ["Er kam gestern Abend spät an.", "She arrived yesterday.", "Посылка пришла вчера.", "2023-09-13"]
    found = extract(texts, DCT, lang="auto")
    assert [(each["lang"], each["value"][:10]) for each in found] == [
        (lang, "2023-09-13") for lang in ("de", "en", "ru", "en")
    ]
    run = tempboot("tag", "-", "--lang", "auto", "--dct", DCT, stdin=texts[0].encode())
    assert json.loads(run.out)["spans"][0]["lang"] == "de"
    assert parse("factures depuis mars", DCT, lang="auto")["lang"] == "fr"


def test_a_pipeline_cannot_detect_its_language():
    with pytest.raises(TempbootError, match="one language"):
        load_pipeline(lang="auto")


@pytest.mark.parametrize(
    "lang, text, value, basis",
    [
        ("fa", "۱۴۰۱/۰۱/۰۱", "2022-03-21", "stated"),
        ("fa", "۲۲ بهمن ۱۳۵۷", "1979-02-11", "stated"),
        ("fa", "2022/03/04", "2022-03-04", "stated"),
        ("ar", "1445/09/01", "2024-03-11", "assumed"),
        ("ar", "1 شوال 1445 هـ", "2024-04-10", "assumed"),
        ("ar", "12/03/2022", "2022-03-12", "stated"),
        ("he", "ה' באייר תש\"ח", "1948-05-14", "stated"),
        ("he", 'י"ד באדר תשפ"ד', "2024-03-24", "stated"),
        ("th", "15/03/2567", "2024-03-15", "stated"),
        ("zh", "民國112年5月8日", "2023-05-08", "stated"),
        ("zh", "112/05/08", "2023-05-08", "stated"),
        ("zh", "2023年农历八月十五", "2023-09-29", "stated"),
        ("zh", "2023年农历闰二月初一", "2023-03-22", "stated"),
    ],
)
def test_dates_of_other_calendars(lang, text, value, basis):
    assert [(found["value"], found["basis"]) for found in extract(text, DCT, lang=lang)] == [(value, basis)]


def test_a_day_that_another_calendar_lacks_has_no_value():
    assert ["value" in found for found in extract("۳۱ اسفند ۱۴۰۱", DCT, lang="fa")] == [False]
