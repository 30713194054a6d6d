"""Languages that have nothing but CLDR."""

import subprocess
import sys
from datetime import date, datetime, timedelta
from functools import cache

import pytest
import spacy
from babel.dates import format_date, format_skeleton, format_time, format_timedelta

from spacy_tempboot import TempbootError, load_pipeline, tag_text
from spacy_tempboot.artifact import HARD_RULES, rules_from_bytes, rules_to_bytes
from spacy_tempboot.lang.cldr import cldr_locales
from spacy_tempboot.lang.locale import locale_of
from spacy_tempboot.patterns.rule_file import class_lines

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
    ("tue", 1): "2024-03-19",
}


def round_trips(code):
    """What CLDR itself writes in a language, with the value that each text must get back."""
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


@cache
def pipeline(lang):
    nlp = load_pipeline(lang=lang)
    nlp.get_pipe(HARD_RULES).rules = locale_of(lang).rules
    return nlp


def found(lang, text):
    return [(span["text"], span.get("value")) for span in tag_text(pipeline(lang), text, DCT)]


@pytest.mark.parametrize("lang", ["ar", "de", "he", "hu", "ko", "ru", "th", "zh"])
def test_what_cldr_writes_is_read_back(lang):
    expected = dict(round_trips(lang))
    assert len(expected) > 30
    assert {text: [value for _, value in found(lang, text)] for text in expected} == {
        text: [value] for text, value in expected.items()
    }


@pytest.mark.parametrize(
    "lang, text, words, value",
    [
        ("ru", "Выставка откроется двадцать седьмого марта.", "двадцать седьмого марта", "2024-03-27"),
        ("ru", "Храм построен в XVII веке.", "XVII веке", "16"),
        ("ru", "Прошло сто двадцать три дня.", "сто двадцать три дня", "P123D"),
        ("ru", "Это было прошлым летом, 2,5 года спустя.", "2,5 года", "P2.5Y"),
        ("ru", "Завод закрыли в мае 2020 г.", "мае 2020 г.", "2020-05"),
        ("ru", "Завод работает с 2000 года.", "2000 года", "2000"),
        (
            "ru",
            "Это было первого мая две тысячи двадцать третьего года.",
            "первого мая две тысячи двадцать третьего года",
            "2023-05-01",
        ),
        ("ru", "Приходите в пять часов вечера.", "пять часов вечера", "2024-03-15T17:00"),
        ("uk", "Сьогодні п’ятниця.", "Сьогодні п’ятниця", "2024-03-15"),
        ("de", "Der Baum steht seit 1.500 Jahren.", "1.500 Jahren", "P1500Y"),
        ("de", "Bis 22.03. bitte.", "22.03.", "2024-03-22"),
        ("de", "Die Frist ist der 05/10/2023.", "05/10/2023", "2023-10-05"),
        ("de", "Wir kommen Karfreitag 2024.", "Karfreitag 2024", "2024-03-29"),
        ("hu", "A határidő 2023. 10. 05. volt.", "2023. 10. 05", "2023-10-05"),
        ("ar", "وصل في ١٥ مارس ٢٠٢١", "١٥ مارس ٢٠٢١", "2021-03-15"),
        ("zh", "会议在２０２１年３月５日举行。", "２０２１年３月５日", "2021-03-05"),
        ("zh", "他一九九五年出生。", "一九九五年", "1995"),
        ("th", "ประชุมเมื่อ๕มีนาคม๒๕๖๔ที่กรุงเทพ", "๕มีนาคม๒๕๖๔", "2021-03-05"),
        ("zh", "下周六开会。", "下周六", "2024-03-23"),
        ("ja", "二十年かかった。", "二十年", "P20Y"),
        ("ja", "3分かかった。", "3分", "PT3M"),
        ("ko", "회의는 내일입니다.", "내일", "2024-03-16"),
        ("ko", "지난달 5일에 왔다.", "지난달 5일", "2024-02-05"),
        ("ru", "Это было год назад.", "год назад", "2023"),
        ("ru", "В марте холодно.", "марте", "2024-03"),
        ("ar", "في 5 تشرين الأول 2020", "5 تشرين الأول 2020", "2020-10-05"),
        ("ar", "وغدا يسافر", "وغدا", "2024-03-16"),
    ],
)
def test_numbers_and_dates_follow_the_language(lang, text, words, value):
    assert found(lang, text) == [(words, value)]


@pytest.mark.parametrize(
    "lang, text",
    [
        ("de", "We met last Tuesday, three days ago."),
        ("de", "Die 2000 Kilometer kosten 1999 Euro. Tel. +49 30 2010"),
        ("ru", "Его рост 1850 мм."),
        ("ru", "Это стоит 2000 рублей."),
        ("th", "ราคา 2500 บาท"),
        ("ko", "이분은 회사일 때문에 바쁘다."),
        ("ro", "Este mai mare."),
        ("zh", "二是发展。"),
        ("zh", "有2000人参加。"),
    ],
)
def test_english_and_amounts_are_not_tagged(lang, text):
    assert found(lang, text) == []


def test_a_word_without_a_meaning_is_not_read_as_english():
    nlp = load_pipeline(lang="hu")
    nlp.get_pipe(HARD_RULES).add_rules("tag may\ntag holnapután is => tomorrow")
    assert [span.get("value") for span in tag_text(nlp, "may, holnapután is", DCT)] == [None, "2024-03-16"]


def test_a_user_can_change_the_order_of_dates_and_add_cues():
    nlp = load_pipeline(lang="ru")
    nlp.get_pipe(HARD_RULES).add_rules("<cue-date-order> = mdy\n<cue-range> = по")
    first, second = tag_text(nlp, "с 05/10/2023 по 06/10/2023", DCT)
    assert tuple(first["range"]) == (first["value"], second["value"]) == ("2023-05-10", "2023-06-10")


def test_the_rules_survive_saving_with_their_meanings():
    rules = locale_of("th").rules
    saved = rules_from_bytes(rules_to_bytes(rules))
    assert saved.rules == rules.rules
    assert list(class_lines(saved.classes)) == list(class_lines(rules.classes))


@pytest.mark.parametrize("lang", ["xx", "ht"])
def test_a_language_with_nothing_to_go_on_gets_an_error(lang):
    nlp = spacy.blank(lang)
    with pytest.raises(TempbootError, match=f'no rules for the language "{lang}"'):
        nlp.add_pipe(HARD_RULES)
        nlp("last Tuesday")


def test_a_bundled_language_imports_neither_babel_nor_the_number_words():
    code = (
        "import sys; from spacy_tempboot.artifact import bundled_rules as rules;"
        "from spacy_tempboot.lang.locale import locale_of;"
        "assert locale_of('de').with_rules(rules('de')).date_order == 'DMY';"
        "assert not {'babel', 'unicode_rbnf'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
