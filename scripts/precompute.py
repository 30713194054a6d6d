"""Store the parsed grammar, and the states and parses that texts commonly need. Run it after rules change.

They come from each language's examples and, with --data, from raw text. They hold classes, and no sentences.
Newswire, contracts, window phrases and test splits are left out, because speed is measured on them.
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import srsly

from spacy_tempboot import parse
from spacy_tempboot.artifact.bundled import BUNDLED, bundled_rules, common_states
from spacy_tempboot.core.model import tokenless_model
from spacy_tempboot.core.values import ValueReader
from spacy_tempboot.lang.examples import examples
from spacy_tempboot.lang.knowledge import PARSED_GRAMMAR, read_english
from spacy_tempboot.patterns.stored_rules import rows_of
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.timex.phrase.grammar import COMMON_PARSES, english
from spacy_tempboot.timex.settings import Settings

_DOCUMENTS = 1_000
"""The most from each file."""
_FILES = ("languages/{}/raw.jsonl", "languages/{}/requests-dev.jsonl")
_ENGLISH_FILES = ("news/train.jsonl", "tweets/train.jsonl", "wikiwars/train.jsonl", "unlabelled/mail.jsonl")


def texts(lang: str, data: Path | None) -> Iterator[str]:
    yield from (example.text for example in examples(lang))
    for name in _FILES + _ENGLISH_FILES * (lang == "en") if data else ():
        if (path := data / name.format(lang)).exists():
            yield from (line["text"] for line in islice(srsly.read_jsonl(path), _DOCUMENTS))


def typed_phrases(data: Path | None) -> Iterator[str]:
    yield from (example.text[start:end] for example in examples("en") for start, end in example.spans)
    for name in ("short", "travel") if data else ():
        yield from (line["text"] for line in srsly.read_jsonl(data / "phrases" / f"{name}.jsonl"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="the folder of the benchmarks' corpora")
    data = parser.parse_args().data
    PARSED_GRAMMAR.write(rows_of(*read_english()))
    COMMON_PARSES.delete()
    for lang in sorted(folder.name for folder in BUNDLED.iterdir() if folder.name != "shared"):
        tagger = Tagger(bundled_rules(lang))
        model = tokenless_model(lang, tagger, (), ValueReader(lang, Settings()))
        for text in texts(lang, data):
            model(text, "2020-06-15", None)
        table = tagger.matcher.state_table()
        common_states(lang).write(table)
        print(f"{lang}: {len(table.rows):,} states")
    for phrase in typed_phrases(data):
        parse(phrase, "2020-06-15")
    COMMON_PARSES.write(english().derivation_table())


if __name__ == "__main__":
    main()
