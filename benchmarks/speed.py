"""Speed through each interface, on text that nothing was tuned to. Every figure is a ratio within one run."""

import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from datetime import datetime, timedelta
from functools import cache
from itertools import chain
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas
import spacy
import srsly
from spacy.util import minibatch

from spacy_tempboot import extract
from spacy_tempboot.evaluation.scoring import score
from spacy_tempboot.files.documents import Document
from spacy_tempboot.pipeline.loading import COMPONENTS

from . import chrono
from .harness import argument_parser, print_table, read_split

TOKENIZER, EXTRACT, SPANS, COLUMN = "the tokenizer alone", "`extract`", "`values=False`", "a pandas column"
PIPELINE, NER, DATEPARSER, CHRONO = "three components", "en_core_web_sm, `ner` only", "dateparser", "chrono"
TARGETS = {EXTRACT: "1.0", SPANS: "2.0", COLUMN: "", PIPELINE: "0.45"}
_PEER_SHARE = 0.1
_TURN = 100
_LONG_TEXT = 350_000
"""In words."""
_WARM_UP = [Document("warm-up", "We met on 3 May 2020, for 2 hours.", "2020-06-01")]


@cache
def _tagger(system: str, lang: str) -> Callable[[list[Document]], object]:
    if system == DATEPARSER:
        from dateparser.search import search_dates

        return lambda documents: [search_dates(d.text, languages=[lang]) for d in documents]
    if system == NER:
        ner = spacy.load("en_core_web_sm", enable=["ner"])
        return lambda documents: sum(len(doc.ents) for doc in ner.pipe(d.text for d in documents))
    if system in (EXTRACT, SPANS):
        return lambda documents: extract(
            [d.text for d in documents], [d.dct for d in documents], lang=lang, values=system == EXTRACT
        )
    if system == COLUMN:

        def table(documents: list[Document]) -> pandas.DataFrame:
            frame = pandas.DataFrame([(d.text, d.dct) for d in documents], columns=["text", "date"])
            return pandas.DataFrame(extract(frame.text, frame.date, lang=lang))

        return table
    nlp = spacy.blank(lang)
    if system == TOKENIZER:
        return lambda documents: sum(len(nlp(d.text)) for d in documents)
    for name in COMPONENTS:
        nlp.add_pipe(name)

    def values(document: Document) -> list[str | None]:
        doc = nlp.make_doc(document.text)
        doc._.dct = document.dct
        return [span._.timex_value for span in nlp(doc).spans["timex"]]

    return lambda documents: list(map(values, documents))


def _seconds(system: str, lang: str, documents: list[Document]) -> float:
    if system == CHRONO:
        return chrono.tag(documents)[0]
    tag = _tagger(system, lang)
    start = time.process_time()
    tag(documents)
    return time.process_time() - start


def measure(systems: Iterable[str], lang: str, documents: list[Document]) -> dict[str, float]:
    """Characters per CPU-second, each system in a new process, where no cache has seen the text.

    The systems take turns every few documents, so that a slow spell of the machine falls on all of them.
    """
    seconds = dict.fromkeys(systems, 0.0)
    with ExitStack() as stack:
        processes = {
            system: stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for system in seconds
        }
        for system, process in processes.items():
            process.submit(_seconds, system, lang, _WARM_UP).result()
        for turn in minibatch(documents, _TURN):
            for system, process in processes.items():
                seconds[system] += process.submit(_seconds, system, lang, turn).result()
    size = sum(len(document.text) for document in documents)
    return {system: size / spent for system, spent in seconds.items()}


def first_words(documents: list[Document], words: float) -> list[Document]:
    for count, document in enumerate(documents, 1):
        words -= len(document.text.split())
        if words <= 0:
            return documents[:count]
    return documents


def made_up_logs(lines: int) -> list[Document]:
    """Files of a hundred lines. Each line has a time stamp of its own."""
    chance, moment, written = random.Random(0), datetime(2023, 3, 1), []
    for _ in range(lines):
        moment += timedelta(seconds=chance.randrange(1, 900))
        job, size = chance.randrange(10**5), chance.randrange(1, 60)
        told = (f"job {job} finished with status 0", f"lost worker {job}, retrying in {size} seconds")
        written.append(f"{moment} {chance.choice(('INFO', 'WARN'))} {chance.choice(told)}")
    return [Document("log", "\n".join(part), "2023-03-01") for part in minibatch(written, 100)]


def _long_text(documents: list[Document]) -> Iterator[list[str]]:
    parts = first_words(documents, _LONG_TEXT)
    whole = Document("whole", "\n\n".join(part.text for part in parts), parts[0].dct)
    one_by_one, at_once = (measure([EXTRACT], "en", each)[EXTRACT] for each in (parts, [whole]))
    yield [f"one text of {_LONG_TEXT:,} words", f"{at_once / one_by_one:.2f}", "0.8"]
    with TemporaryDirectory() as folder:
        srsly.write_jsonl(
            path := Path(folder, "parts.jsonl"), ({"text": d.text, "dct": d.dct} for d in parts)
        )
        start = time.perf_counter()
        command = [sys.executable, "-m", "spacy_tempboot", "tag", path, "--cache", Path(folder, "cache")]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
        speed = len(whole.text) / (time.perf_counter() - start)
    yield ["`tempboot tag` on them, with start-up", f"{speed / one_by_one:.2f}", ""]


def _accuracy(documents: list[Document]) -> Iterator[list[object]]:
    ours = [extract(document.text, document.dct) for document in documents]
    for system, spans in (EXTRACT, ours), (CHRONO, chrono.tag(documents)[1]):
        scores = score(documents, spans)
        yield [system, *(scores[measure]["f"] for measure in ("strict", "relaxed", "value"))]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("--words", type=int, default=600_000, help="how much newswire to time")
    parser.add_argument("--repeats", type=int, default=3, help="the median of this many runs is reported")
    parser.add_argument(
        "--no-peers", action="store_true", help="leave out other systems' reading of documents"
    )
    args = parser.parse_args()
    news = first_words(read_split(args.data, "unlabelled", "newswire"), args.words)
    texts = {
        "newswire": ("en", news),
        "contracts": ("en", read_split(args.data, "unlabelled", "contracts")),
        "made-up logs": ("en", made_up_logs(10_000)),
        "Spanish clinical": ("es", read_split(args.data, "unlabelled", "spanish")),
        "Chinese, test": ("zh", read_split(args.data, "languages/zh", "test")),
    }

    def shares(systems: list[str], lang: str, documents: list[Document], repeats: int) -> list[str]:
        runs = [measure([TOKENIZER, *systems], lang, documents) for _ in range(repeats)]
        return [f"{median(run[system] / run[TOKENIZER] for run in runs):.2f}" for system in systems]

    rows = ([name, *shares([*TARGETS], *text, args.repeats)] for name, text in texts.items())
    print_table(
        "Speed against the tokenizer's", ["text", *TARGETS], chain(rows, [["target", *TARGETS.values()]])
    )
    print_table(
        "Against `extract` on the documents one by one", ["call", "speed", "target"], _long_text(news)
    )
    if not args.no_peers:
        peers, tenth = [NER, DATEPARSER], first_words(news, args.words * _PEER_SHARE)
        found = [*zip(peers, shares(peers, "en", tenth, 1))]
        if chrono.is_available():
            found += zip((EXTRACT, CHRONO), shares([EXTRACT, CHRONO], "en", news, 1))
            header = ["system", "strict", "relaxed", "value"]
            print_table("F1 on news test", header, _accuracy(read_split(args.data, "news", "test")))
        print_table("Peers on newswire", ["system", "speed against the tokenizer's"], found)
    # The processes that are timed import this module, and must not hold what that one imports.
    from .latency import print_latencies

    print_latencies(args.data, 2 * args.repeats + 1)


if __name__ == "__main__":
    main()
