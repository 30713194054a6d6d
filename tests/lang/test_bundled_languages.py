"""Each bundled language against the sources in its folder."""

import re

import pytest

from spacy_tempboot import extract
from spacy_tempboot.artifact import bundled_rules
from spacy_tempboot.files.seed_files import read_phrases, read_seeds
from spacy_tempboot.lang.knowledge import language_folder
from spacy_tempboot.lang.locale import locale_of
from spacy_tempboot.learn.meanings.english import agree, plain_sense, sense_of, spaced
from spacy_tempboot.learn.meanings.words import is_expression
from spacy_tempboot.patterns.rule_file import parse_rule_file
from spacy_tempboot.timex.phrase.spans import span_meanings

LANGUAGES = sorted(path.parent.name for path in language_folder("en").parent.glob("*/seeds.txt"))
each_language = pytest.mark.parametrize("lang", LANGUAGES)


def lines_of(lang, name):
    text = (language_folder(lang) / name).read_text(encoding="utf-8")
    return [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]


def examples(lang):
    """The text, the document's date, and each span's words and value."""
    for line in lines_of(lang, "examples.txt"):
        if line.startswith("dct "):
            dct = line.removeprefix("dct ")
            continue
        marked, _, values = line.partition(" => ")
        spans = zip(re.findall(r"\[(.*?)\]", marked), values.split(), strict=True)
        yield re.sub(r"[\[\]]", "", marked), dct, list(spans)


@each_language
def test_the_sources_stay_within_their_limits(lang):
    seeds = read_seeds(language_folder(lang) / "seeds.txt")
    assert len(seeds) <= 400 and all(seed.meaning for seed in seeds)
    assert len(lines_of(lang, "rules.txt")) <= 60
    assert all(line.startswith("<cue-") for line in lines_of(lang, "cues.txt"))
    assert not list(language_folder(lang).glob("*.py"))


@each_language
def test_the_examples_get_their_spans_and_values(lang):
    wrong = []
    for text, dct, expected in examples(lang):
        found = [(span["text"], span.get("value") or "-") for span in extract(text, dct=dct, lang=lang)]
        if found != expected:
            wrong.append(f"{text}: {found}")
    assert not wrong, "\n".join(wrong)


@each_language
def test_the_model_is_not_behind_its_sources(lang):
    """`scripts/build_languages.py --check` compares them byte for byte, but takes far longer."""
    model, folder = bundled_rules(lang), language_folder(lang)
    for name in ("rules.txt", "cues.txt"):
        written = parse_rule_file((folder / name).read_text(encoding="utf-8"), name)
        assert set(written.rules) <= set(model.rules)
        for class_name, members in written.added_members.items():
            assert set(members) <= set(model.classes[class_name]), class_name
    seeds = read_seeds(folder / "seeds.txt")
    meanings = span_meanings(locale_of(lang).with_rules(model))
    for seed in seeds:
        if is_expression(seed):
            meaning = meanings[("", *spaced(seed.phrase))][1]
            assert agree(plain_sense(meaning), sense_of(seed.meaning)), seed
    assert [phrase for phrase in read_phrases(folder / "negatives.txt") if extract(phrase, lang=lang)] == []
