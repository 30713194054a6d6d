"""Tagging speed on unseen text, as a share of the tokenizer's own, and the cost of importing the plugin."""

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

from spacy_tempboot.files.documents import Document
from spacy_tempboot.pipeline.loading import COMPONENTS

from .harness import argument_parser, print_table, read_split

TOKENIZER, NER, DATEPARSER = "tokenizer alone", "en_core_web_sm, ner only", "dateparser"
# How many of the components each system has, and its target as a share of the tokenizer's speed.
OURS = {
    TOKENIZER: (0, ""),
    "+ hard rules": (1, "70%, and 15 times ner"),
    "+ soft patterns": (2, "45%"),
    "+ normaliser": (3, "50%"),
}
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
start = time.perf_counter()
nlp = spacy.blank("en")
for name in names:
    nlp.add_pipe(name)
added = time.perf_counter()
nlp("We met on Friday.")
print(added - start, time.perf_counter() - start)
assert ("spacy_tempboot" in sys.modules) == bool(names)
"""


@cache
def _tagger(system: str) -> Callable[[list[Document]], int]:
    if system == DATEPARSER:
        from dateparser.search import search_dates

        return lambda documents: sum(len(search_dates(d.text, languages=["en"]) or ()) for d in documents)
    if system == NER:
        ner = spacy.load("en_core_web_sm", enable=["ner"])
        return lambda documents: sum(len(doc.ents) for doc in ner.pipe(d.text for d in documents))
    nlp = spacy.blank("en")
    for name in COMPONENTS[: OURS[system][0]]:
        nlp.add_pipe(name)
    dated = len(nlp.pipe_names) == len(COMPONENTS)

    def tag(documents: list[Document]) -> int:
        found = 0
        for document in documents:
            doc = nlp.make_doc(document.text)
            if dated:
                doc._.dct = document.dct
            found += len(nlp(doc).spans.get("timex", ()))
        return found

    return tag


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


def import_seconds(with_plugin: bool) -> list[float]:
    """The seconds after `import spacy` until the pipeline is made, and until it has tagged a sentence."""
    command = [sys.executable, "-c", _START_UP, *(COMPONENTS if with_plugin else ())]
    return list(map(float, subprocess.check_output(command, text=True).split()))


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--words", type=int, default=600_000, help="how much newswire to time")
    parser.add_argument("--repeats", type=int, default=5, help="the median of this many runs is reported")
    parser.add_argument("--no-peers", action="store_true", help="leave out en_core_web_sm and dateparser")
    args = parser.parse_args()
    warm_up = read_split(args.data, "news", "train")[:3]
    documents = first_words(read_split(args.data, "unlabelled", "newswire"), args.words)

    runs = [measure(OURS, warm_up, documents) for _ in range(args.repeats)]
    speeds = {system: median(run[system] for run in runs) for system in OURS}
    if not args.no_peers:
        speeds |= measure((NER, DATEPARSER), warm_up, first_words(documents, args.words * _PEER_SHARE))
    print_table(
        "Speed on unseen text",
        ["system", "words per CPU-second", "share of the tokenizer's", "times ner", "target"],
        (
            [
                system,
                f"{speed:,.0f}",
                f"{speed / speeds[TOKENIZER]:.0%}",
                speed / speeds[NER] if NER in speeds else "",
                OURS[system][1] if system in OURS else "",
            ]
            for system, speed in speeds.items()
        ),
    )

    pairs = [(import_seconds(False), import_seconds(True)) for _ in range(args.repeats)]
    rows = []
    for step, (name, target) in enumerate([("components added", "0.30"), ("first sentence tagged", "")]):
        blank, ours = (median(pair[side][step] for pair in pairs) for side in (0, 1))
        rows.append([name, f"{blank:.2f}", f"{ours:.2f}", f"{ours - blank:.2f}", target])
    print_table(
        "Start-up, in seconds", ["until", 'spacy.blank("en")', "with the plugin", "more", "target"], rows
    )


if __name__ == "__main__":
    main()
