import re
from html import unescape

import pytest
import spacy

from spacy_tempboot.files.documents import Document
from spacy_tempboot.learn.task import Iteration, Model, Outcome, Task
from spacy_tempboot.patterns.rule_file import parse_rule_file
from spacy_tempboot.patterns.rules import RuleSet
from spacy_tempboot.report.run_report import write_report
from spacy_tempboot.runs.checkpoints import Checkpoints
from spacy_tempboot.runs.shards import Corpus, build_corpus

LEARNED = parse_rule_file(
    """<like-shift> = shift | watch => days
    tag <numeral> <like-shift> # {"seed": "2 <i>shift</i>"}
    tag dusk => evening
    tag dawn
    veto [dusk] mask""",
    "test",
)
RULES = RuleSet(LEARNED.rules, LEARNED.added_members, parse_rule_file("also noon", "test"))
TEXTS = [
    "<script>alert(1)</script> 3 watch & more\x1b[2J",
    "After 4 shift, at dusk.",
    "A dusk mask. 5 shift, noon",
]


@pytest.fixture
def report(tmp_path):
    def write(texts=TEXTS, labelled=()):
        nlp = spacy.blank("en")
        documents = [Document(n, text) for n, text in enumerate(texts)]
        corpus = build_corpus(documents, nlp, tmp_path) if texts else Corpus()
        task = Task(nlp, corpus, Checkpoints(), ("1 shift", "<b>dawn</b>"), labelled=labelled)
        history = [Iteration("seeds", n, Model(RULES), {"new words": 7 * n}) for n in range(3)]
        summary = write_report(
            tmp_path / "report.html", task, Outcome(Model(RULES), history, 1, ("<b>dawn</b>",))
        )
        return summary, (tmp_path / "report.html").read_text(encoding="utf-8")

    return write


def test_the_summary_has_counts_samples_and_unseen_seeds(report):
    summary, _ = report()
    assert [(str(row.rule), row.count) for row in summary.top_rules] == [
        ("tag <numeral> <like-shift>", 3),
        ("tag dusk => evening", 1),
        ("also noon", 1),
    ]
    assert [quote.match for quote in summary.top_rules[0].quotes] == ["3 watch", "4 shift"]
    assert str(summary.top_rules[1].quotes[0]) == "After 4 shift, at [dusk]."
    assert "\x1b" not in str(summary.top_rules[0].quotes[0])
    assert (summary.unseen_seeds, summary.spans, summary.rules) == (["<b>dawn</b>"], 5, 5)


def test_the_page_shows_progress_classes_and_every_rule(report):
    _, page = report()
    assert "kept: 1" in page and "new words <b>0 → 14</b>" in page
    assert re.findall(r'class="word learned">(\w+)', page) == ["shift", "watch"]
    shown = set(map(unescape, re.findall(r"<code>(.*?)</code>", page)))
    assert shown >= set(map(str, RULES.rules + RULES.corrections.rules))
    assert "A <mark>dusk</mark> mask" in page


def test_the_page_shows_meanings_and_the_seeds_with_no_value(report):
    _, page = report()
    assert 'shift <span class="meaning">=&gt; days</span>' in page
    assert re.search(r'<mark>dusk</mark>\.</bdi> <span class="meaning">=&gt; evening<', page)
    assert '<p id="valueless"><span class="word">&lt;b&gt;dawn' in page


def test_what_comes_with_a_language_is_not_called_learned(tmp_path):
    nlp = spacy.blank("et")
    rules = nlp.add_pipe("temporal_hard_rules").rules
    write_report(tmp_path / "report.html", Task(nlp, Corpus(), Checkpoints()), Outcome(Model(rules)))
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "jaanuar" in page and "word learned" not in page


def test_the_page_is_self_contained_and_text_stays_text(report):
    _, page = report()
    assert "&lt;/script&gt; <mark>3 watch</mark> &amp; more" in page
    assert page.count("<script") == 1 and "<i>" not in page and "<b>dawn" not in page
    assert not re.search(r"\b(src|href)=|url\(|@import", page)
    assert report()[1] == page


def test_without_text_no_seed_is_called_unseen(report):
    summary, page = report([])
    assert summary.unseen_seeds == summary.top_rules == []
    assert "tag dawn" in page and "never occurred" not in page


def test_labelled_documents_are_text_too(report):
    summary, _ = report([], (Document(0, "Up at dawn."),))
    assert [(str(row.rule), row.count) for row in summary.top_rules] == [("tag dawn", 1)]
