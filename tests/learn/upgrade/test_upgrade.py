"""A model of format 1 is brought onto the current grammar with all that its user did."""

import shutil
from pathlib import Path

import pytest
import spacy

from spacy_tempboot import artifact, extract
from spacy_tempboot.learn.assembly import assemble
from spacy_tempboot.learn.task import Model
from spacy_tempboot.learn.upgrade.model import has_old_grammar, upgrade_model
from spacy_tempboot.patterns.rule_file import parse_rule

FORMAT_1 = Path(__file__).parents[2] / "saved" / "format-1"
ONLY_THE_NEW_GRAMMAR_READS = "half a dozen days"

CORRECTIONS = """
<unit> = sennight
<ago> = agone
extend [within] <amount>
tag <loosely> <count> moons
tag <duration-size> spell
off tag right? now
off tag <a-day> ,? <time>
off veto (aged | age of | age) [<lapse>]
off <small-number> = nine
"""
SPANS = {
    "It took a sennight, 3 days agone.": ["a sennight", "3 days agone"],
    "Pay within 30 days.": ["within 30 days"],
    "It took only three moons and a long spell.": ["only three moons", "long spell"],
    "Do it right now, on Mondays or at weekends.": ["weekends"],
    "Come on Friday 5pm, or 6pm Sunday, every Monday.": ["Friday", "5pm", "6pm Sunday", "every Monday"],
    "The wine was aged 18 months in oak.": ["18 months"],
    "It took eight years, not nine weeks ago.": ["eight years", "weeks ago"],
    "It was a long time past.": ["a long time past"],
}


@pytest.fixture
def old(tmp_path):
    """The saved pipeline, with the parts that the fixture leaves out."""
    folder = shutil.copytree(FORMAT_1, tmp_path / "old")
    nlp = spacy.blank("en")
    nlp.tokenizer.to_disk(folder / "tokenizer")
    nlp.vocab.to_disk(folder / "vocab")
    (folder / ".tempboot-output.json").write_text("[]")
    return folder


def append(path, text):
    path.write_text(path.read_text() + text if path.exists() else text)


def spans(nlp, text):
    return [span["text"] for span in extract(text, model=nlp)]


def test_corrections_and_learned_rules_have_the_same_effect_on_the_new_grammar(old):
    folder = old / artifact.HARD_RULES
    append(folder / "corrections.txt", CORRECTIONS)
    lines = (folder / "rules.txt").read_text().splitlines(keepends=True)
    (folder / "rules.txt").write_text(
        "".join(line for line in lines if not line.startswith("tag <weekdays> "))
    )
    rules = artifact.read_rules(folder)
    rules = rules.with_rules([parse_rule("tag a <duration-size> time past"), *rules.rules])
    before = Model(rules, artifact.read_soft(old / artifact.SOFT_PATTERNS, rules))
    after = upgrade_model(before)
    assert has_old_grammar(before.rules, "en") and not has_old_grammar(after.rules, "en")
    for model in (before, after):
        nlp = assemble(spacy.blank("en"), model)
        assert {text: spans(nlp, text) for text in SPANS} == SPANS
        assert (spans(nlp, ONLY_THE_NEW_GRAMMAR_READS) == [ONLY_THE_NEW_GRAMMAR_READS]) == (model is after)
    assert not list(artifact.corrections.idle_lines("\n".join(after.rules.corrections.lines), after.rules))


@pytest.mark.parametrize(
    "output, options", [("new", ["--start", "old"]), ("old", ["--start", "old"]), ("old", [])]
)
def test_retraining_brings_the_new_grammar_and_keeps_the_users_work(tempboot, old, output, options):
    append(old / "temporal_hard_rules/corrections.txt", "tag <duration-size> spell  # mine\n")
    append(old / "review.jsonl", '{"question": "q"}\n')
    Path("seeds.txt").write_text("next week\n")
    run = tempboot("bootstrap", "--seeds", "seeds.txt", "--output", output, *options)
    assert run.status == 0 and "Warning" not in run.err
    found = extract(
        f"By the witching bell, a long spell of {ONLY_THE_NEW_GRAMMAR_READS}.", model=Path(output)
    )
    assert [span["text"] for span in found] == ["the witching bell", "long spell", ONLY_THE_NEW_GRAMMAR_READS]
    assert found[0]["value"] == "XXXX-XX-XXT00:00"
    assert (
        "tag <duration-size> spell  # mine" in Path(output, "temporal_hard_rules/corrections.txt").read_text()
    )
    assert Path(output, "review.jsonl").read_text() == '{"question": "q"}\n'
