"""Seeds with meanings, through real pipelines."""

import pytest

from spacy_tempboot import artifact, load_pipeline, tag_text
from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.seed_files import Seed
from spacy_tempboot.lang.locale import locale_of, own_rules
from spacy_tempboot.learn.assembly import assemble
from spacy_tempboot.learn.meanings.teaching import teach
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.task import Model, Task
from spacy_tempboot.pipeline.loading import blank_pipeline
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import Corpus

SEEDS = {
    "en": """q8h => every 8 hours; 2 sleeps => two days; EOD Friday => Friday at 5pm; Jänner => January
        overmorrow => the day after tomorrow; six thirty => 6:30; Monday blursday; flibber
        3/52 => 3 weeks; 2 sprints => 4 weeks; net 30 => 30 days""",
    "de": """vor drei Tagen => 3 days ago; Jänner => January; Ende Mai => the end of May; 15 Uhr => 3pm
        9 Uhr => 9am; vergangenen => last; Montag früh => Monday morning; Heiligabend => Christmas Eve
        zwo => two; in zwei Jährchen => in 2 years; der => the; Tag der Arbeit => May Day
        Rosenmontag => 2 days before Ash Wednesday; dreitägige => 3 days
        ein Zehner => 10 days; das dritte Jahrhundert => the 3rd century
        vor gestern => the day before yesterday""",
    "zh": "去年底 => the end of last year; 三点半 => 3:30; 每天 => every day; 上个礼拜 => last week",
    "sv": """klockan 15 => 15:00; kvart i fem => 4:45; på måndagar => every Monday; vecka 38 => week 38
        den 18/9 => 18 September; var 8 h => every 8 hours""",
    "tr": """iki yıllık => 2 years; 1990'larda => the 1990s; Mayıs sonunda => the end of May
        hafta sonu => the weekend; 80 kuşağı => the 1980s""",
}


def seeds_of(lines):
    parts = [line.partition("=>") for line in lines.replace("\n", ";").split(";")]
    return [Seed(a.strip(), b.strip(), f"seeds.txt, line {n}") for n, (a, _, b) in enumerate(parts, 1)]


def taught(lang, lines):
    """Without the rest of the learner's loop, which is slower and has nothing to add."""
    nlp = load_pipeline(lang=lang)
    nlp.get_pipe(artifact.HARD_RULES).rules = teach(seeds_of(lines), own_rules(lang), locale_of(lang)).rules
    return nlp


def learn(lang, lines, start=None):
    seeds = seeds_of(lines)
    phrases, meanings = tuple(s.phrase for s in seeds), tuple(s for s in seeds if s.meaning)
    task = Task(blank_pipeline(lang), Corpus(), Checkpoints(), phrases, meanings=meanings)
    return load_recipe()(task, start or Model(own_rules(lang)))


def values(nlp, text):
    return [(span["text"], span.get("value")) for span in tag_text(nlp, text, "2024-03-13")]


@pytest.fixture(scope="module")
def english():
    bundled = Model(artifact.bundled_rules("en"), artifact.bundled_soft("en"))
    return learn("en", SEEDS["en"], bundled)


@pytest.fixture(scope="module")
def pipelines(english):
    others = {lang: taught(lang, lines) for lang, lines in SEEDS.items() if lang != "en"}
    return {"en": assemble(blank_pipeline("en"), english.model), **others}


@pytest.mark.parametrize(
    "lang, text, value",
    [
        ("en", "q12h", "PT12H"),
        ("en", "eleven sleeps", "P11D"),
        ("en", "3 sleeps ago", "2024-03-10"),
        ("en", "EOD tomorrow", "2024-03-14T17:00"),
        ("en", "5 Jänner 2020", "2020-01-05"),
        ("en", "overmorrow morning", "2024-03-15TMO"),
        ("en", "6/52", "P6W"),
        ("en", "three sprints", "P6W"),
        ("en", "net 60", "P60D"),
        ("sv", "klockan 9.30", "2024-03-13T09:30"),
        ("sv", "kvart i elva", "2024-03-13T10:45"),
        ("sv", "på fredagar", "XXXX-WXX-5"),
        ("sv", "den 24/3", "2024-03-24"),
        ("tr", "üç aylık", "P3M"),
        ("tr", "1980'lerde", "198"),
        ("tr", "yıl sonunda", "2024"),
        ("tr", "gelecek hafta sonu", "2024-W12-WE"),
        ("tr", "60 kuşağı", "196"),
        ("de", "vor zwei Jahren", "2022"),
        ("de", "vor zwo Jährchen", "2022"),
        ("de", "3. Jänner 2020", "2020-01-03"),
        ("de", "Ende 2020", "2020"),
        ("de", "17 Uhr", "2024-03-13T17:00"),
        ("de", "vergangenen Monat", "2024-02"),
        ("de", "morgen früh", "2024-03-14TMO"),
        ("de", "Heiligabend 2020", "2020-12-24"),
        ("de", "Rosenmontag 2023", "2023-02-20"),
        ("de", "fünftägige", "P5D"),
        ("zh", "明年底", "2025"),
        ("zh", "明天十五点半", "2024-03-14T15:30"),
        ("zh", "每周", "P1W"),
        ("zh", "下个礼拜", "2024-W12"),
    ],
)
def test_shared_parts_become_slots_and_rules_compose(pipelines, lang, text, value):
    assert values(pipelines[lang], text) == [(text, value)]


@pytest.mark.parametrize(
    "lang, text",
    [
        ("en", "The baby sleeps."),
        ("sv", "Se minut 3."),
        ("sv", "Rum 14 h."),
        ("en", "It weighs 30 net."),
        ("en", "Her pressure was 120/52."),
        ("en", "Take seven forty times."),
        ("de", "Die vergangenen zwo."),
        ("de", "Es war ein 3 zu 0."),
        ("de", "Die dritte Minute."),
    ],
)
def test_a_word_or_number_is_not_tagged_alone(pipelines, lang, text):
    assert values(pipelines[lang], text) == []


def test_a_name_or_an_idiom_gets_no_slots(pipelines):
    assert values(pipelines["de"], "Sie liebt jede Woche der Arbeit vor 1. Mai 2020.") == [
        ("1. Mai 2020", "2020-05-01")
    ]


def test_an_ending_that_holds_the_meaning_is_not_lost(pipelines):
    assert values(pipelines["sv"], "Vi ses på torsdag.") == [("torsdag", "2024-03-14")]


def test_rules_stay_readable(english):
    assert {"tag eod <a-day> => <a-day> at 5pm", "tag <count> sleeps => <count> days"} <= set(
        map(str, english.model.rules.rules)
    )


def test_seeds_that_end_with_no_value_are_listed(english):
    assert english.valueless == ("flibber",)


def test_a_seed_without_a_meaning_takes_no_value_away(pipelines):
    assert values(pipelines["en"], "We will meet Thursday blursday.")[-1] == (
        "Thursday blursday",
        "2024-03-14",
    )


def test_a_meaning_outranks_the_start():
    nlp = taught("de", "übermorgen => next week")
    assert values(nlp, "übermorgen") == [("übermorgen", "2024-W12")]


def test_meanings_are_taught_from_scratch_too():
    nlp = assemble(blank_pipeline("xx"), learn("xx", "3 dagu sidan => 3 days ago", Model()).model)
    assert values(nlp, "5 dagu sidan, 2021-03-04") == [
        ("5 dagu sidan", "2024-03-08"),
        ("2021-03-04", "2021-03-04"),
    ]


def test_seeds_of_one_form_that_disagree_are_both_named_and_stay_narrow():
    outcome = learn("de", "z 2 => 2 days; z 3 => 3 weeks")
    assert "line 1" in outcome.warnings[0] and "line 2" in outcome.warnings[0]
    nlp = assemble(blank_pipeline("de"), outcome.model)
    assert values(nlp, "z 2, z 3, z 4") == [("z 2", "P2D"), ("z 3", "P3W")]


@pytest.mark.parametrize(
    "lines, message",
    [
        ("heute => today; bald => whenever it suits", 'line 2: the meaning "whenever it suits"'),
        ("bald => at about gloamtime", "line 1: the meaning"),
        ("Nimmerleinstag => 31 February", "line 1: the meaning"),
        ("zehn vor fünf => 10 to 5", "line 1: the meaning"),
        ("Jänner => January; jänner => June", r"line 2\) contradicts .*line 1"),
    ],
)
def test_bad_meanings_are_refused_with_their_lines(lines, message):
    with pytest.raises(TempbootError, match=message):
        learn("de", lines)


@pytest.mark.parametrize("seed", ["Febr. => February", "Febr => February"])
def test_an_abbreviation_works_with_or_without_its_dot_and_takes_no_other_stop(seed):
    spans = tag_text(taught("de", seed), "Am 3. Febr. 2020 und am 4. Febr 2019, nicht im Mai.", "2024-03-15")
    assert [span["text"] for span in spans] == ["3. Febr. 2020", "4. Febr 2019", "Mai"]
    assert [span["value"] for span in spans[:2]] == ["2020-02-03", "2019-02-04"]
