"""Rebuild the weights of the bundled English model from the written grammar and three labelled corpora."""

from argparse import ArgumentParser
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import cast

from spacy_tempboot import artifact
from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.readers import read_documents
from spacy_tempboot.lang.knowledge import written_knowledge
from spacy_tempboot.patterns.rule_file import parse_rule
from spacy_tempboot.patterns.rules import DEFAULT_LABEL, TAG
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.soft.arrays import parameter
from spacy_tempboot.soft.examples import LabelledText
from spacy_tempboot.soft.judge.features import LONGEST_TAG
from spacy_tempboot.soft.judge.scorer import Judge
from spacy_tempboot.soft.judge.training import fit_to_rules
from spacy_tempboot.soft.model import SoftModel
from spacy_tempboot.soft.table import hash_names, rows_of
from spacy_tempboot.text.pieces import Pieces

CORPORA = ("news", "wikiwars", "tweets")
SPLITS = ("train", "dev")
L2, THRESHOLD = 2.0, 0.5
EXTRA_TRUST = 1.0
"""Added to the fitted weight of the longest `tag` match.

The corpora leave many true expressions untagged. Without this, the model would learn to drop plain ones, such
as "at noon", from other text.
"""
FIRM_PATTERNS = (
    "<calendar-date>",
    "<plain-day>",
    "<counted-day>",
    "<relative-period>",
    "<dated-part>",
    "<time>",
    "<timed>",
    "[<day-of-a-time> , <time>] !<weekday>&!<today>&!<meridiem>",
    "[<time> , <day-after-a-time>] !<numeral>&!<named-hour>",
    "<offset>",
    "[(<unit-before> | <unit-after>)] <ending>",
    "<set>",
    "<dosing>",
    "<event-day>",
    "[<anniversary>] (of | thereof | hereof | date)",
)
"""The model may not overrule the rules that tag these.

Their matches are plain, but the corpora have few of them, or leave them untagged, as they do "quarterly".
"""


def labelled_text(document: Document, tagger: Tagger) -> LabelledText:
    """A gold span that no rule offers teaches nothing.

    Most are WikiWars' TIMEX2 spans, such as "two months of fighting". Counting the TIMEX3 span inside one as
    wrong would teach the other convention.
    """
    pieces = Pieces(document.text)
    matches = tagger.match(pieces)
    offered = {match[:2] for match in matches.tags + matches.maybes}
    gold = [pieces.covering(span["start"], span["end"]) for span in document.spans]
    ignored = [pieces.covering(span["start"], span["end"]) for span in document.ignore]
    spans = [(*extent, DEFAULT_LABEL) for extent in gold if extent in offered]
    return LabelledText(pieces, spans, ignored + [extent for extent in gold if extent not in offered])


def mistaken_rules(text: LabelledText, tagger: Tagger) -> list[str]:
    """The rule of each span that the rules alone give, and that the labels contradict."""
    right = {span[:2] for span in text.spans}
    return [
        span.rule
        for span in tagger(text.pieces)
        if span[:2] not in right
        and not any(span.start < end and start < span.end for start, end in text.ignore)
    ]


def fit(documents: Iterable[Document]) -> SoftModel:
    grammar = written_knowledge("en")
    tagger = Tagger(grammar)
    texts = [labelled_text(each, tagger) for each in documents]
    soft = fit_to_rules(grammar, texts, l2=L2, folds=0)
    scorer = cast(Judge, soft.scorers[0])
    parameter(scorer.model, "W")[rows_of(hash_names([LONGEST_TAG]), scorer.features)] += EXTRA_TRUST
    # Of a rule that never went wrong in the corpora, the model knows nothing that could overrule it.
    mistaken = {rule for text in texts for rule in mistaken_rules(text, tagger)}
    firm = {rule.id for rule in grammar.rules if rule.action == TAG} - mistaken
    judged = scorer.judged.difference(firm, (parse_rule(f"tag {each}").id for each in FIRM_PATTERNS))
    return replace(
        soft, scorers=(replace(scorer, thresholds=(THRESHOLD,), judged=judged, divisible=frozenset()),)
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with news/, wikiwars/ and tweets/")
    parser.add_argument("--output", type=Path, default=artifact.BUNDLED / "en")
    args = parser.parse_args()
    files = [args.data / corpus / f"{split}.jsonl" for corpus in CORPORA for split in SPLITS]
    soft = fit(document for path in files for document in read_documents(path))
    artifact.write_weights(soft, args.output / artifact.SOFT_PATTERNS)
    print(f"Wrote {len(soft.scorers[0].features):,} weights to {args.output}.")


if __name__ == "__main__":
    main()
