"""A run with no seeds, on small invented corpora."""

import random

import pytest

from spacy_tempboot import tag_text
from spacy_tempboot.files.documents import Document
from spacy_tempboot.lang.locale import own_rules
from spacy_tempboot.learn.assembly import assemble
from spacy_tempboot.learn.raw.affixes import Affixes, Inflection
from spacy_tempboot.learn.recipe import load_recipe
from spacy_tempboot.learn.task import Model, Task
from spacy_tempboot.pipeline.loading import blank_pipeline
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import build_corpus


@pytest.fixture
def learn(tmp_path):
    def run(lang, *templates):
        """In a template, `a/b` is one of the two, and `3-9` a number in that range."""
        draw = random.Random(0)

        def word(slot):
            low, dash, high = slot.partition("-")
            if low.isdecimal() and high.isdecimal():
                return str(draw.randint(int(low), int(high)))
            return draw.choice(slot.split("/")).replace("_", " ")

        texts = [" ".join(map(word, draw.choice(templates).split())) for _ in range(600)]
        corpus = build_corpus(map(Document, range(len(texts)), texts), blank_pipeline(lang), tmp_path)
        outcome = load_recipe()(Task(blank_pipeline(lang), corpus, Checkpoints()), Model(own_rules(lang)))
        return assemble(blank_pipeline(lang), outcome.model)

    return run


def values(nlp, text):
    return [span.get("value") for span in tag_text(nlp, text, "2024-03-13")]


def test_rates_of_endings_worked_by_hand():
    stems = ["karat", "lapat", "vonat", "divat"]
    affixes = Affixes({*stems, "falat", *(f"{stem}on" for stem in stems)})
    assert Inflection("szombaton", 7, 4 / 5) in set(affixes.inflections("szombat"))


def test_a_weekday_gets_the_ending_of_its_rhymes_though_the_text_lacks_it(learn):
    nlp = learn("hu", "a vonat/divat/lapat/kirakat és a vonaton/divaton/lapaton/kirakaton 1900-2020")
    assert values(nlp, "múlt héten, szombaton") == ["2024-03-09"]


def test_a_prefix_is_attached(learn):
    nlp = learn("he", "ספרים/ילדים/חדרים/שירים/מלכים עם מספרים/מילדים/מחדרים/משירים/ממלכים 1900-2020")
    assert values(nlp, "מנובמבר 2019") == ["2019-11"]


def test_a_changed_stem_and_an_abbreviation_stand_where_months_do(learn):
    nlp = learn("sk", "bolo to 1-28 januára/marca/mája/septembra/októbri/septemb 1900-2020 doma")
    assert values(nlp, "v októbri 2011 a 3 septemb 2019") == ["2011-10", "2019-09-03"]


def test_ages_and_amounts_lose_to_their_rivals_and_lengths_stay(learn):
    nlp = learn(
        "id",
        "pria/wanita berusia 13-90 tahun datang/pergi/tidur",
        "kami menunggu selama 2-9 tahun/bulan/hari/minggu datang/pergi/tidur",
        "ada 101-990 ekor di sana",
    )
    assert values(nlp, "Dia berusia 40 tahun. Ada 1987 ekor.") == []
    assert values(nlp, "selama 37 tahun, pada 1987") == ["P37Y", "1987"]


def test_round_years_show_the_word_for_decades(learn):
    nlp = learn("sv", "det var på 1920-talet/1950-talet/1970-talet/1880-talet", "han kom 1901-2019 hit")
    assert values(nlp, "under 1960-talet") == ["196"]


def test_words_around_known_directions_become_cues(learn):
    rest = "domov/sem/tam/hore/dolu autom/vlakom/pešo/sám/znova"
    nlp = learn("sk", f"včera/predvčerom prišiel {rest}", f"zajtra/pozajtra príde {rest}")
    assert values(nlp, "Peter príde v piatok") == ["2024-03-15"]
    assert values(nlp, "Peter prišiel v piatok") == ["2024-03-08"]


def test_names_count_in_lower_case_where_the_text_has_them_so(learn):
    nlp = learn("tr", "maç pazartesi/salı/çarşamba/perşembe/cumartesi günü 1900-2020")
    assert values(nlp, "maç cumartesi günü") == ["2024-03-09"]
