"""On raw text: the commonest unread neighbours of spans, and the contexts of the least confident."""

from collections import Counter, defaultdict
from pathlib import Path

import srsly

from spacy_tempboot import extract
from spacy_tempboot.text.pieces import Pieces
from spacy_tempboot.timex.write.confidence import SURE, is_unread, neighbours

from .harness import argument_parser, print_table
from .labelled import Labelled, read

GENRES = ("contracts", "mail", "notes", "clinical", "newswire")
_LOW = 0.5
_CHARACTERS = 1_700_000


def audit(path: Path, top: int) -> list[object]:
    counts: Counter[str] = Counter()
    contexts: dict[str, Counter[str]] = defaultdict(Counter)
    samples: dict[str, str] = {}
    for document in srsly.read_jsonl(path):
        counts["characters"] += len(text := document["text"])
        if counts["characters"] > _CHARACTERS:
            break
        linked = read(Labelled(path.stem, text, [], {"dct": document.get("dct")})).linked
        pieces: Pieces = linked.text.pieces
        for expression, record in zip(linked.firsts, extract(text, document.get("dct"))):
            shape = " ".join(pieces.forms(expression.start, expression.end))
            unread = [(side, at) for side, at, kind in neighbours(linked, expression) if is_unread(kind)]
            counts.update(
                spans=1,
                unread=bool(unread),
                low=record["confidence"] < _LOW,
                sure=record["confidence"] >= SURE,
            )
            names = [("unread", f"{pieces[at].form} {side}") for side, at in unread]
            for kind, name in names + [("low", shape)] * (record["confidence"] < _LOW):
                contexts[kind][name] += 1
                start, end = record["start"], record["end"]
                samples[name] = " ".join(
                    f"{text[max(start - 25, 0) : start]}[{record['text']}]{text[end : end + 20]}".split()
                )
    for kind, counted in contexts.items():
        for name, count in counted.most_common(top):
            print(f"{path.stem}, {kind}: {count} {name}: {samples[name]}")
    return [
        path.stem,
        counts["spans"],
        *(1000 * counts[name] / counts["spans"] for name in ("unread", "low", "sure")),
    ]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--top", type=int, default=0, help="print so many contexts of each kind")
    arguments = parser.parse_args()
    rows = [audit(arguments.data / "unlabelled" / f"{genre}.jsonl", arguments.top) for genre in GENRES]
    print_table(
        "Audit, per 1,000 spans",
        ["genre", "spans", "with an unread neighbour", "confidence under 0.5", "sure"],
        rows,
    )


if __name__ == "__main__":
    main()
