"""Fit the judge that every language but English shares. Its features are shapes and classes, and no words.

It learns from the labelled dev files and from raw text. There, what a language's negatives and vetoes forbid
is wrong and the rest is right. So one language's vetoes teach the others where false spans stand.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from thinc.types import Ragged

from benchmarks.harness import argument_parser
from scripts.build_languages import LANGUAGES
from spacy_tempboot import artifact
from spacy_tempboot.artifact.bundled import SHARED_JUDGE
from spacy_tempboot.patterns.rule_file import parse_rule
from spacy_tempboot.patterns.rules import DEFAULT_LABEL
from spacy_tempboot.patterns.tagger import choose, resolve
from spacy_tempboot.soft.judge.features import describe
from spacy_tempboot.soft.judge.scorer import Judge, RuleSource
from spacy_tempboot.soft.matched import read
from spacy_tempboot.soft.model import SoftModel
from spacy_tempboot.soft.records import sized
from spacy_tempboot.soft.table import hash_names, rows_of
from spacy_tempboot.soft.weighted import weighted_slots
from spacy_tempboot.text.pieces import Pieces

RAW_CHARACTERS = 150_000
LEAST_LANGUAGES = 4
LABELLED_WEIGHT, L2, THRESHOLD = 5.0, 10.0, 0.4
JUDGED = ("<loose-lapse>", *(f"<article>? <{name}>" for name in ("which-year", "a-period", "day-part")))
"""The rules of the shared grammar that also match ages, amounts, titles and names. All others are firm."""
_NO_WORD = re.compile(
    r"<[\w-]+>|^(text|classes|length|holds|first|last|rule \w+)\b"
    r"|, (first|last|lower|capitalised|upper|other)\b"
)
"""The parts of a feature's name that are no words of the text."""

Example = tuple[str, list[str], bool, float]
"""A match's language and features, whether it is right, and its weight."""


def examples(lang: str, text: str, gold: list[dict[str, Any]] | None) -> Iterator[Example]:
    matched = read(Pieces(text), artifact.bundled_tagger(lang))
    kept = {span[:2] for span in resolve(matched.matches)}
    if gold is None:
        matched = matched._replace(matches=matched.matches._replace(vetoes=[]))
    chosen = kept if gold is not None else {match[:2] for match in choose(matched.matches.tags)}
    for (start, end), names in zip(*describe(matched, DEFAULT_LABEL)):
        if (start, end) in chosen:
            names = [name for name in names if not any(map(str.isalpha, _NO_WORD.sub("", name)))]
            # In a script without spaces, every piece is glued to the one before.
            names = [name for name in names if "<glued>" not in name and "other" not in name]
            if gold is None:
                yield lang, names, any(start < last and first < end for first, last in kept), 1.0
            else:
                first, last = matched.pieces.characters(start, end)
                yield lang, names, any(s["start"] < last and first < s["end"] for s in gold), LABELLED_WEIGHT


def all_examples(data: Path) -> Iterator[Example]:
    for lang in LANGUAGES:
        size = 0
        for document in srsly.read_jsonl(data / lang / "raw.jsonl"):
            yield from examples(lang, document["text"], None)
            if (size := size + len(document["text"])) > RAW_CHARACTERS:
                break
        if (data / lang / "dev.jsonl").exists():
            for document in srsly.read_jsonl(data / lang / "dev.jsonl"):
                yield from examples(lang, document["text"], document["spans"] + document.get("ignore", []))


def fit(found: list[Example]) -> Judge:
    languages = defaultdict(set)
    for lang, names, _, _ in found:
        for name in names:
            languages[name].add(lang)
    shared = [name for name in languages if len(languages[name]) >= LEAST_LANGUAGES]
    features = np.sort(hash_names(shared))
    rows = [rows_of(hash_names(names), features) for _, names, _, _ in found]
    model = sized(weighted_slots(L2), len(features), 1)
    inputs = Ragged(np.concatenate(rows), np.fromiter(map(len, rows), np.int32))
    truths, weights = (np.array([each[part] for each in found], np.float32) for part in (2, 3))
    model.attrs["fit"](model, inputs, truths[:, None], weights, np.ones(len(features) + 1))
    judged = frozenset(parse_rule(f"tag {pattern}").id for pattern in JUDGED)
    return Judge(
        RuleSource(DEFAULT_LABEL), model, (DEFAULT_LABEL,), features, (THRESHOLD,), judged, None, True
    )


def main() -> None:
    found = list(all_examples(argument_parser(__doc__).parse_args().data / "languages"))
    judge = fit(found)
    artifact.write_weights(SoftModel(scorers=(judge,)), SHARED_JUDGE)
    counts = Counter(is_right for _, _, is_right, _ in found)
    print(f"{len(judge.features):,} weights, from {counts[True]:,} right, {counts[False]:,} wrong matches.")


if __name__ == "__main__":
    main()
