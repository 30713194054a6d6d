"""Rebuild the bundled English model from the written grammar and three labelled corpora."""

from argparse import ArgumentParser
from collections import Counter
from dataclasses import replace
from pathlib import Path

from spacy_tempboot import artifact
from spacy_tempboot.files.documents import Document
from spacy_tempboot.files.readers import read_documents
from spacy_tempboot.lang.knowledge import written_knowledge
from spacy_tempboot.patterns.rules import DEFAULT_LABEL, TAG, RuleSet
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.soft.examples import LabelledText
from spacy_tempboot.soft.judge.features import LONGEST_TAG
from spacy_tempboot.soft.judge.training import fit_to_rules
from spacy_tempboot.soft.model import SoftModel
from spacy_tempboot.soft.table import hash_names, rows_of
from spacy_tempboot.text.pieces import Pieces

CORPORA = ("news", "wikiwars", "tweets")
SPLITS = ("train", "dev")
L2 = 2.0
EXTRA_TRUST, THRESHOLD = 1.0, 0.5
PRIOR_PRECISION, PRIOR_COUNT = 0.9, 2


def example_of(document: Document, tagger: Tagger) -> LabelledText:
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


def with_statistics(rules: RuleSet, examples: list[LabelledText]) -> RuleSet:
    tagger = Tagger(rules)
    counts: Counter[str] = Counter()
    hits: Counter[str] = Counter()
    for example in examples:
        for found in tagger(example.pieces):
            if not any(start < found.end and found.start < end for start, end in example.ignore):
                counts[found.rule] += 1
                hits[found.rule] += found[:3] in example.spans

    def precision(rule_id: str) -> float:
        return round((hits[rule_id] + PRIOR_PRECISION * PRIOR_COUNT) / (counts[rule_id] + PRIOR_COUNT), 2)

    return rules.with_rules(
        rule.with_stats(count=counts[rule.id], precision=precision(rule.id)) if rule.action == TAG else rule
        for rule in rules.rules
    )


def trusting_the_rules(soft: SoftModel) -> SoftModel:
    """Ask more evidence for overruling a `tag` rule, or for taking a `maybe`, than the corpora alone would.

    Their annotators skip many true expressions. In cross-validation this costs nothing, and on other text it
    keeps plain cases such as "at noon".
    """
    (scorer,) = soft.scorers
    weights = scorer.model.get_param("W")
    weights[rows_of(hash_names([LONGEST_TAG]), scorer.features)] += EXTRA_TRUST
    return replace(soft, scorers=(replace(scorer, thresholds=(THRESHOLD,)),))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with news/, wikiwars/ and tweets/")
    parser.add_argument("--output", type=Path, default=artifact.BUNDLED)
    args = parser.parse_args()

    grammar = written_knowledge("en")
    tagger = Tagger(grammar)
    files = [args.data / corpus / f"{split}.jsonl" for corpus in CORPORA for split in SPLITS]
    examples = [example_of(document, tagger) for path in files for document in read_documents(path)]
    rules = with_statistics(grammar, examples)
    soft = trusting_the_rules(fit_to_rules(rules, examples, l2=L2, folds=0))
    artifact.write_rules(rules, args.output / artifact.HARD_RULES)
    artifact.write_soft(soft, args.output / artifact.SOFT_PATTERNS)
    print(f"Wrote {len(rules.rules)} rules and {len(soft.scorers[0].features):,} weights to {args.output}.")


if __name__ == "__main__":
    main()
