"""The English grammar against its examples, and against phrases that are generated from it."""

import random
import re
from dataclasses import replace

import pytest

from spacy_tempboot import extract
from spacy_tempboot.lang.knowledge import english_forms, language_folder, written_knowledge
from spacy_tempboot.lang.locale import locale_of
from spacy_tempboot.patterns.elements import Choice, Class, Exact, Filter, Form, Repeat, classes_used
from spacy_tempboot.patterns.keys import Lexicon
from spacy_tempboot.patterns.matcher import Matcher
from spacy_tempboot.patterns.rules import TAG, VETO
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.pipeline.tagging import tag_text
from spacy_tempboot.text.pieces import Pieces, split_phrase
from spacy_tempboot.text.shapes import BUILT_IN_CLASSES
from spacy_tempboot.timex.meanings import Meaning
from spacy_tempboot.timex.phrase.grammar import IMPOSSIBLE, english, words_of
from spacy_tempboot.timex.phrase.spans import span_meanings

NOW = "2023-09-14T10:00"
GRAMMAR = written_knowledge("en")


def examples(doubtful):
    for path in sorted((language_folder("en") / "examples").glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if line and not line.startswith("#") and line.startswith("? ") == doubtful:
                marked, _, values = line.removeprefix("? ").partition(" => ")
                text, spans = "", []
                marked = marked.replace("\\n", "\n").replace("\\t", "\t")
                for number, part in enumerate(re.split(r"(?<!\\)[\[\]]", marked)):
                    part = part.replace("\\", "")
                    spans += [(len(text), len(text) + len(part))] * (number % 2)
                    text += part
                values = [None if value == "none" else value for value in values.split("; ") if value]
                yield text, [(*span, value) for span, value in zip(spans, values, strict=True)]


def found(spans):
    return [(span["start"], span["end"], span.get("value")) for span in spans]


@pytest.mark.parametrize(("text", "expected"), list(examples(doubtful=False)))
def test_the_bundled_model_gives_each_example_its_spans_and_values(text, expected):
    assert found(extract(text, dct=NOW)) == expected


def test_a_doubtful_form_has_its_value_wherever_it_counts():
    nlp = load_pipeline(None)
    nlp.remove_pipe("temporal_soft_patterns")
    promoted = [replace(rule, action=TAG) for rule in GRAMMAR.rules if rule.action != VETO]
    nlp.get_pipe("temporal_hard_rules").rules = GRAMMAR.with_rules(promoted)
    for text, expected in examples(doubtful=True):
        assert set(expected) <= set(found(tag_text(nlp, text, NOW))), text


def test_every_rule_fires_in_an_example():
    matcher = Matcher([rule.pattern for rule in GRAMMAR.rules], GRAMMAR.classes)
    idle = set(GRAMMAR.rules)
    for text, expected in [*examples(doubtful=False), *examples(doubtful=True)]:
        pieces = Pieces(text)
        wanted = {pieces.covering(start, end) for start, end, _ in expected}
        hits = [(start, end, GRAMMAR.rules[n]) for start, end, numbers in matcher(pieces) for n in numbers]
        unwanted = {(start, end) for start, end, rule in hits if rule.action != VETO} - wanted
        for start, end, rule in hits:
            stops = any(a < end and start < b and (start <= a or b <= end) for a, b in unwanted)
            if stops if rule.action == VETO else (start, end) in wanted:
                idle.discard(rule)
    assert not idle, "\n".join(map(str, idle))


def test_every_class_is_defined_and_none_that_finds_spans_holds_itself():
    forms = english_forms()
    assert classes_used(map(Class, forms), forms) - forms.keys() - BUILT_IN_CLASSES == {"unknown"}
    in_use = GRAMMAR.classes_in_use() - BUILT_IN_CLASSES
    for name in in_use:
        assert name not in classes_used(
            (e for member in GRAMMAR.classes[name] for e in member), GRAMMAR.classes
        )


NUMBERS = "1 2 3 4 7 09 11 12 15 21 28 45 120 1,200 2.5 1/2 5/6 1987 1990 2021 2150 0630 1430 9:30 14:05 9.30"
NUMBERS += " 14:05:09 2021-05-18 31/12/2105 27.03.2019 03/2019 2019/20 20210518 140500 5/2020 2020/5 11/2020"
NUMBERS += " 2020/11 2000:13:55:36 202 1/10 10.15.22 9.15.22 14-05-09 09/10"
LEXICON = Lexicon(GRAMMAR.classes)


def generate(element, draw):
    """Words for an element, each with the space before it. They may break its conditions."""
    match element:
        case Exact(word):
            return f" {word}"
        case Form(form) if "0" not in form:
            return f" {form}"
        case Class(name) if name in GRAMMAR.classes:
            return "".join(generate(part, draw) for part in draw.choice(GRAMMAR.classes[name]))
        case Class("word"):
            return " Oslo"
        case Form() | Class():
            fitting = [n for n in NUMBERS.split() if str(element) in LEXICON.keys(split_phrase(n)[0])]
            return " " + draw.choice(fitting)
        case Choice(options):
            return "".join(generate(part, draw) for part in draw.choice(options))
        case Repeat(inner, times):
            return generate(inner, draw) if times == "+" or draw.random() < 0.35 else ""
        case Filter(required, forbidden):
            named = [part for part in required if isinstance(part, Form) and "0" not in part.form]
            text = generate(named[0] if named else required[0], draw)
            text = text.upper() if Class("upper") in required else text
            text = text.title() if Class("lower") in forbidden or Class("capitalised") in required else text
            return text.lstrip() if Class("glued") in required else text


def generated_phrases(rule, count):
    draw, phrases = random.Random(rule.id), set()
    tagger = Tagger(GRAMMAR.with_rules([rule]))
    for _ in range(count):
        phrase = "".join(generate(element, draw) for element in rule.pattern.infix).strip()
        pieces = Pieces(f"It was {phrase} then")
        if any(pieces.surface(*match[:2]) == phrase for match in tagger.match(pieces).tags):
            phrases.add(phrase)
    return sorted(phrases)


FORMS = [
    rule
    for rule in GRAMMAR.rules
    if rule.action == TAG and not rule.meaning and [type(part) for part in rule.pattern.elements] == [Class]
]


@pytest.mark.parametrize("rule", FORMS, ids=lambda rule: str(rule.pattern))
def test_a_generated_phrase_is_tagged_whole_and_keeps_the_meaning_of_its_form(rule):
    phrases = generated_phrases(rule, 40)
    assert phrases
    for phrase in phrases:
        spans = extract(f"It was {phrase} then")
        assert [span["text"] for span in spans] == [phrase]
        _, given = span_meanings(locale_of("en"))[(spans[0]["rule"], *Pieces(phrase).spaced[1:-1])]
        # A word list has no meaning of its own, and a dash between number words is read as two ends.
        own = english().parse(words_of(phrase), symbol=str(rule.pattern))
        # By itself, "last day" is the final one, and not yesterday.
        if isinstance(own, Meaning) and own is not IMPOSSIBLE and phrase != "last day":
            assert given.first == own, phrase
        elif own is None and "-" not in phrase:
            assert given.has_value, phrase
