"""What raw text adds to the seeds, and what it keeps them from doing."""

import random

import pytest

from spacy_tempboot import artifact, tag_text
from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.seed_files import Seed, read_seeds
from spacy_tempboot.lang.locale import own_rules
from spacy_tempboot.learn.assembly import assemble
from spacy_tempboot.learn.raw.known_words import KnownWords
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.suggestions.file import is_filled_in, suggestions_text
from spacy_tempboot.learn.task import Model, Task
from spacy_tempboot.pipeline.loading import blank_pipeline
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import Corpus, build_corpus


def texts(*templates):
    """In a template, `a/b` is one of the two, # a small number and @ a year."""
    draw = random.Random(0)

    def word(slot):
        numbers = {"#": draw.randint(2, 28), "@": draw.randint(1900, 2020)}
        return str(numbers.get(slot) or draw.choice(slot.split("/"))).replace("_", " ")

    return [" ".join(map(word, draw.choice(templates).split())) for _ in range(900)]


def learn(lang, seeds, start, raw=(), negatives=(), cache=None):
    nlp = blank_pipeline(lang)
    corpus = build_corpus(map(Document, range(len(raw)), raw), nlp, cache) if raw else Corpus()
    seeds = [Seed(*seed.split(" => ")) for seed in seeds]
    phrases, meanings = tuple(s.phrase for s in seeds), tuple(s for s in seeds if s.meaning)
    outcome = load_recipe()(Task(nlp, corpus, Checkpoints(), phrases, negatives, meanings=meanings), start)
    return outcome, assemble(blank_pipeline(lang), outcome.model)


def found(nlp, text):
    return {span["text"]: span.get("value") for span in tag_text(nlp, text, "2024-03-13")}


def bundled():
    return Model(artifact.bundled_rules("en"), artifact.bundled_soft("en"))


NUMBER_SEEDS = [
    "six thirty",
    "five hundred and thirty",
    "twenty second",
    "fifteenth",
    "9",
    "Feb. 4.",
    "week",
    "then",
    "fall",
]


@pytest.fixture(scope="module")
def narrow():
    return learn("en", NUMBER_SEEDS, bundled())[1]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("what is five divided by one", []),
        ("turn off my first alarm", []),
        ("We saw 9 ships and 4.", []),
        ("It came on Jan. 14.", ["Jan. 14"]),
        ("If so, then prices fall further.", []),
        ("We were gone by then.", ["then"]),
        ("make it six thirty instead", ["six thirty"]),
        ("the party moved to 9.", ["9"]),
    ],
)
def test_with_no_corpus_a_seed_with_no_time_word_stays_narrow(narrow, text, expected):
    assert list(found(narrow, text)) == expected


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    hours, counts = "two/three/four/five/seven/eight", "two/three/four/five/seven/eight/ten"
    raw = texts(
        "ping/buzz us_round 5_pm/noon/7_am/9:30/midnight sharp",
        "ping/buzz us_round 6_pm/noon/8_am/10:15/midnight sharp",
        "ping/buzz us_round 4_pm/11_am/2:45/1_am sharp",
        f"ping/buzz us_round {hours}/1_pm/2_pm/3_pm/4_am/5_am/6_am/7_pm/8_pm/9_pm/10_pm/11_pm/noon sharp",
        f"add/buy/sell {counts} apples/pears/chairs to the list",
        "they left/came on Monday/Friday/Wednesday/Wendesday/Tuesday morning/evening by train",
        "the level was/reached # glim/brin/thale per litre",
        "it was closely/close of @ by train",
        "the troops were marching/standing by the river",
        "it took # days/weeks/months/sennights to finish",
    )
    return learn("en", ["six", "week"], bundled(), raw, ("1999 glim",), tmp_path_factory.mktemp("cache"))


def test_a_misspelling_inherits_the_meaning(english):
    assert found(english[1], "We will meet next Wendesday.") == {"next Wendesday": "2024-03-20"}
    assert not found(english[1], "They kept on marching.")


def test_a_corpus_does_not_widen_a_lone_unit(english):
    patterns = [rule.pattern for rule in english[0].model.rules.rules if rule.stats.get("seed") == "week"]
    assert patterns and all(pattern.postfix for pattern in patterns)


def test_the_english_grammar_gets_no_inflections(english):
    assert "closely" not in KnownWords(english[0].model.rules).in_spans


def test_a_negative_protects_other_units_of_measure(english, narrow):
    assert found(narrow, "It was in 1999 brin.")
    assert not found(english[1], "It was in 1999 brin.")
    assert found(english[1], "It was in 1999 that we met.") == {"1999": "1999"}


def test_suggestions_do_nothing_until_they_are_filled_in(english, tmp_path):
    text, path = suggestions_text(english[0].suggestions), tmp_path / "suggestions.txt"
    assert english[0].suggestions[0].phrase == "sennights"
    path.write_text(text, encoding="utf-8")
    assert read_seeds(path) == [] and not is_filled_in(text)
    path.write_text(text := text.replace("sennights => ?", "sennights => weeks"), encoding="utf-8")
    assert [seed[:2] for seed in read_seeds(path)] == [("sennights", "weeks")] and is_filled_in(text)


def test_inflected_forms_inherit_meanings(tmp_path):
    raw = texts(
        "ta tuli/läks # jaanuarist/veebruarist/aprillist/augustist koju",
        "see kestis/võttis # aastat/nädalat/päeva ära",
        "ta jäi/tuli # aastaks/nädalaks koju",
        "mees/naine tundis/tundus suurt/väikest rõõmu",
    )
    text, start = "5. veebruarist 2020 tuli ta 3 nädalaks ja tundis rõõmu", Model(own_rules("et"))
    assert found(learn("et", ["mullu => last year"], start)[1], text) == {"2020": "2020"}
    nlp = learn("et", ["mullu => last year"], start, raw, cache=tmp_path)[1]
    assert found(nlp, text) == {"5. veebruarist 2020": "2020-02-05", "3 nädalaks": "P3W"}


def test_a_taught_pattern_that_the_corpus_contradicts_is_narrowed(tmp_path):
    raw = texts(
        "er kam/ging gestern/heute/Montag/Dienstag/Freitag/Sonntag/morgen nach Hause",
        "sie blieb/schlief # Tage/Wochen/Jahre nach Plan",
        "der Preis stieg/fiel um # Prozent/Punkte/Euro an",
    )
    seeds, start = ["um 3 => 3:00"], Model(own_rules("de"))
    assert found(learn("de", seeds, start)[1], "der Preis stieg um 7 Punkte")
    nlp = learn("de", seeds, start, raw, cache=tmp_path)[1]
    assert not found(nlp, "der Preis stieg um 7 Punkte")
    assert found(nlp, "er kam um 3") == {"um 3": found(nlp, "er kam 3:00")["3:00"]}


def test_no_induced_class_mixes_what_cldr_tells_apart(tmp_path):
    raw = texts(
        "er kam/ging im Mai/Juni/Juli/Sommer/Herbst nach Hause", "sie blieb/kam # Monate/Tage/Uhr dort/hier"
    )
    seeds = ["im Mai", "im Juni", "im Sommer", "im Herbst", "3 Monate", "5 Tage", "7 Uhr"]
    classes = learn("de", seeds, Model(), raw, cache=tmp_path)[0].model.rules.classes
    groups = [{str(member[0]) for member in members} for members in classes.values()]
    (months,), (units,) = ([group for group in groups if word in group] for word in ("mai", "monate"))
    assert {"juni", "juli", "dezember"} <= months and months.isdisjoint({"sommer", "herbst"})
    assert "tage" in units and "uhr" not in units


@pytest.fixture(scope="module")
def spanish(tmp_path_factory):
    raw = texts(
        "mejoró/empeoró tras # días/meses/semanas de fiebre",
        "mejoró/empeoró en los últimos # días/meses de fiebre",
        "mejoró/empeoró en la semana siguiente/anterior de fiebre",
        "mejoró/empeoró en el mes/día siguiente/anterior de fiebre",
        "mejoró/empeoró en @ de fiebre",
        "el médico/cirujano dio/pidió un/otro parte/informe nuevo/largo a la madre/hija/enfermera",
    )
    seeds = [
        "3 días",
        "2 meses",
        "los últimos 6 meses",
        "la semana siguiente",
        "el mes siguiente",
        "1999",
        "finales de 1998",
    ]
    return learn("es", seeds, Model(), raw, cache=tmp_path_factory.mktemp("cache"))[1]


@pytest.mark.parametrize(
    "phrase", ["la tercera semana", "el siguiente mes", "el día anterior", "finales de la semana siguiente"]
)
def test_from_scratch_the_parts_of_seeds_combine_in_unseen_ways(spanish, phrase):
    assert list(found(spanish, f"Mejoró en {phrase} de fiebre.")) == [phrase]


def test_a_negative_without_spaces_is_not_generalised():
    nlp = learn("ja", [], Model(own_rules("ja")), negatives=("十分です",))[1]
    assert not found(nlp, "もう十分です") and list(found(nlp, "残りは3時間です")) == ["3時間"]
