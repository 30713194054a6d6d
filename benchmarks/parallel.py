"""The same news in every language: F1 of the values on each line, beside that of CLDR alone."""

import re
from statistics import mean

import srsly

from scripts.build_languages import LANGUAGES
from spacy_tempboot import artifact
from spacy_tempboot.core.model import Model, tokenless_model
from spacy_tempboot.core.values import ValueReader
from spacy_tempboot.lang.locale import locale_of
from spacy_tempboot.patterns.tagger import Tagger
from spacy_tempboot.timex.settings import Settings

from .harness import argument_parser, print_table

_TIME = re.compile(r"(\d[-\d]*T\d\d)(:\d\d)?(:\d\d)?(Z|[-+][\d:]+)?")


def _values(record: dict) -> set[str]:
    """Its value and its `when`, with no zone or zero seconds. Sets and vague values do not count."""
    if record.get("type") == "SET" or re.search("X|_", record.get("value", "X")):
        return set()
    return {
        time[1] + (time[2] or ":00") + (time[3] or "").removesuffix(":00")
        if (time := _TIME.fullmatch(value))
        else value
        for value in (record["value"], record.get("when", record["value"]))
    }


def f1(model: Model, documents: list[dict]) -> float:
    """A line wants some values, each with its alternatives, and allows others."""
    wanted = found = right = wrong = 0
    for document in documents:
        records, start = model(document["text"], document["dct"], None), 0
        for line, labels in zip(document["text"].split("\n"), document["lines"]):
            given = [_values(each) for each in records if start <= each["start"] <= start + len(line)]
            want = labels.get("want", [])
            good = {value for entry in want for value in entry}
            allowed = good.union(labels.get("may", []), (value[:10] for value in good if value[10:11] == "T"))
            wanted += len(want)
            found += sum(any(not own.isdisjoint(entry) for own in given) for entry in want)
            right += sum(not own.isdisjoint(good) for own in given)
            wrong += sum(own.isdisjoint(allowed) for own in given if own)
            start += len(line) + 1
    precision, recall = right / (right + wrong), found / wanted
    return 200 * precision * recall / (precision + recall)


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--split", choices=("dev", "test"), default="test")
    arguments = parser.parse_args()
    rows = []
    for lang in *LANGUAGES, "et":
        documents = list(srsly.read_jsonl(arguments.data / "parallel" / f"{lang}-{arguments.split}.jsonl"))
        systems = (
            (artifact.bundled_tagger(lang), artifact.bundled_deciders(lang)),
            (Tagger(locale_of(lang).rules), ()),
        )
        models = (tokenless_model(lang, *system, ValueReader(lang, Settings())) for system in systems)
        rows.append([lang, *(f1(model, documents) for model in models if model)])
    means = [mean(row[column] for row in rows[:-1]) for column in (1, 2)]
    print_table(
        f"Value F1 ({arguments.split})",
        ["language", "as shipped", "CLDR alone"],
        [*rows, ["mean of the bundled", *means]],
    )


if __name__ == "__main__":
    main()
