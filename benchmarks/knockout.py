"""Delete a random tenth of the grammar's forms. An example that then loses its value must not be sure."""

import random
import re
from collections.abc import Iterator
from dataclasses import replace

from spacy_tempboot.artifact import HARD_RULES
from spacy_tempboot.evaluation.labels import Labelled, overlap, verdicts
from spacy_tempboot.lang.knowledge import language_folder
from spacy_tempboot.pipeline.loading import load_pipeline
from spacy_tempboot.pipeline.tagging import model_of
from spacy_tempboot.timex.write.confidence import SURE

from .harness import argument_parser, print_table

DCT = "2023-09-14T10:00"
SHARE = 0.1
REPORTED_SEEDS = range(100, 110)
"""The weights are fitted with other seeds."""


def knocked_out(seed: int):  # type: ignore[no-untyped-def]
    """The bundled pipeline, whose matcher lacks a tenth of the forms: the members of several elements."""
    nlp, draw = load_pipeline(), random.Random(seed)
    component = nlp.get_pipe(HARD_RULES)
    classes = {
        name: tuple(member for member in members if len(member) < 2 or draw.random() >= SHARE) or members[:1]
        for name, members in component.rules.classes.items()
    }
    component.rules = replace(component.rules, classes=classes)
    return nlp


def grammar_examples() -> Iterator[Labelled]:
    """The grammar's examples, labelled with what the whole grammar gives them."""
    tag = model_of(load_pipeline())
    for path in sorted((language_folder("en") / "examples").glob("*.txt")):
        for line in path.read_text("utf-8").splitlines():
            if "[" in line and not line.startswith(("#", "?")):
                text = (
                    re.sub(r"[][]", "", line.partition(" => ")[0]).replace("\\n", "\n").replace("\\t", "\t")
                )
                spans = [
                    {name: r[name] for name in ("start", "end", "value")}
                    for r in tag(text, DCT, None)
                    if "value" in r
                ]
                yield Labelled("knock-out", text, spans, {"dct": DCT}, is_partial=True)


def losses(seed: int, documents: list[Labelled]) -> Iterator[tuple[str, list[dict]]]:
    """Each expression that loses its value, with the records that lie over it instead."""
    tag = model_of(knocked_out(seed))
    for document in documents:
        records = tag(document.text, DCT, None)
        judged = list(zip(records, verdicts(document, records)))
        for label in document.spans:
            over = [(record, is_right) for record, is_right in judged if overlap(record, label)]
            if not any(record.get("value") == label["value"] for record, _ in over):
                yield document.text, [record for record, is_right in over if not is_right]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--errors", action="store_true", help="print those that are sure and wrong")
    arguments, documents = parser.parse_args(), list(grammar_examples())
    lost = [each for seed in REPORTED_SEEDS for each in losses(seed, documents)]
    sure = [(text, r) for text, records in lost for r in [r for r in records if r["confidence"] >= SURE][:1]]
    for text, record in sure if arguments.errors else ():
        print(
            repr(text[max(record["start"] - 40, 0) : record["end"] + 40]),
            repr(record["text"]),
            record["value"],
        )
    row = [
        len(lost),
        100 * sum(bool(records) for _, records in lost) / len(lost),
        100 * len(sure) / len(lost),
        5,
    ]
    print_table("Knock-out, ten draws", ["values lost", "wrong (%)", "sure and wrong (%)", "target"], [row])


if __name__ == "__main__":
    main()
