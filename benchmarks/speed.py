"""Speed on unseen text, as a share of the tokenizer's own, and the time until a first sentence is tagged."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache
from multiprocessing import get_context
from statistics import median

import spacy
from spacy.util import minibatch

from spacy_tempboot import extract
from spacy_tempboot.files.documents import Document
from spacy_tempboot.pipeline.loading import COMPONENTS

from .harness import argument_parser, print_table, read_split

TOKENIZER, EXTRACT = "tokenizer alone", "`extract`, with no tokenizer"
NER, DATEPARSER = "en_core_web_sm, ner only", "dateparser"
# How many of the components each pipeline has.
PIPELINES = {TOKENIZER: 0, "+ hard rules": 1, "+ soft patterns": 2, "+ normaliser, with values read": 3}
TARGETS = {"+ normaliser, with values read": "50%", EXTRACT: "100%"}
_PEER_SHARE = 0.1
_TURN = 100
_START_UP = """
import sys, time
import catalogue, spacy
names = sys.argv[1:]
if not names:
    # `spacy.blank` imports every plugin's factories, so the baseline has to hide ours.
    listed = catalogue.Registry._get_entry_points
    catalogue.Registry._get_entry_points = lambda self: [p for p in listed(self) if "tempboot" not in p.value]
start = time.process_time()
nlp = spacy.blank("en")
for name in names:
    nlp.add_pipe(name)
nlp("We met on Friday.")
print(time.process_time() - start)
assert ("spacy_tempboot" in sys.modules) == bool(names)
"""


@cache
def _tagger(system: str) -> Callable[[list[Document]], object]:
    if system == DATEPARSER:
        from dateparser.search import search_dates

        return lambda documents: [search_dates(d.text, languages=["en"]) for d in documents]
    if system == NER:
        ner = spacy.load("en_core_web_sm", enable=["ner"])
        return lambda documents: sum(len(doc.ents) for doc in ner.pipe(d.text for d in documents))
    if system == EXTRACT:
        return lambda documents: extract([d.text for d in documents], [d.dct for d in documents])
    nlp = spacy.blank("en")
    for name in COMPONENTS[: PIPELINES[system]]:
        nlp.add_pipe(name)
    if len(nlp.pipe_names) < len(COMPONENTS):
        return lambda documents: sum(len(nlp(d.text)) for d in documents)

    def values(document: Document) -> list[str | None]:
        doc = nlp.make_doc(document.text)
        doc._.dct = document.dct
        return [span._.timex_value for span in nlp(doc).spans["timex"]]

    return lambda documents: list(map(values, documents))


def _seconds(system: str, documents: list[Document]) -> float:
    tag = _tagger(system)
    start = time.process_time()
    tag(documents)
    return time.process_time() - start


def measure(systems: Iterable[str], warm_up: list[Document], documents: list[Document]) -> dict[str, float]:
    """Words per CPU-second, each system in a new process, where no cache has seen the text.

    The systems take turns every few documents, so that a slow spell of the machine falls on all of them.
    """
    seconds = dict.fromkeys(systems, 0.0)
    with ExitStack() as stack:
        processes = {
            system: stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for system in seconds
        }
        for system, process in processes.items():
            process.submit(_seconds, system, warm_up).result()
        for turn in minibatch(documents, _TURN):
            for system, process in processes.items():
                seconds[system] += process.submit(_seconds, system, turn).result()
    words = sum(len(document.text.split()) for document in documents)
    return {system: words / spent for system, spent in seconds.items()}


def first_words(documents: list[Document], words: float) -> list[Document]:
    for count, document in enumerate(documents, 1):
        words -= len(document.text.split())
        if words <= 0:
            return documents[:count]
    return documents


def start_up_seconds(components: Iterable[str]) -> float:
    """The CPU-seconds after `import spacy` until a pipeline is made and has tagged a sentence."""
    return float(subprocess.check_output([sys.executable, "-c", _START_UP, *components], text=True))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--words", type=int, default=600_000, help="how much newswire to time")
    parser.add_argument("--repeats", type=int, default=5, help="the median of this many runs is reported")
    parser.add_argument("--no-peers", action="store_true", help="leave out en_core_web_sm and dateparser")
    args = parser.parse_args()
    warm_up = read_split(args.data, "news", "train")[:3]
    documents = first_words(read_split(args.data, "unlabelled", "newswire"), args.words)

    ours = [*PIPELINES, EXTRACT]
    runs = [measure(ours, warm_up, documents) for _ in range(args.repeats)]
    if not args.no_peers:
        peers = measure((NER, DATEPARSER), warm_up, first_words(documents, args.words * _PEER_SHARE))
        runs = [run | peers for run in runs]
    print_table(
        "Speed on unseen text",
        ["system", "words per CPU-second", "share of the tokenizer's", "target"],
        (
            [
                system,
                f"{median(run[system] for run in runs):,.0f}",
                f"{median(run[system] / run[TOKENIZER] for run in runs):.0%}",
                TARGETS.get(system, ""),
            ]
            for system in runs[0]
        ),
    )

    pairs = [(start_up_seconds(()), start_up_seconds(COMPONENTS)) for _ in range(args.repeats)]
    blank, whole = map(median, zip(*pairs))
    print_table(
        "Until a first sentence is tagged, in CPU-seconds",
        ['spacy.blank("en")', "with the three components", "more", "target"],
        [[f"{blank:.2f}", f"{whole:.2f}", f"{whole - blank:.2f}", "0.30"]],
    )


if __name__ == "__main__":
    main()
