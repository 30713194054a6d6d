"""The parts of the speed benchmark that time one short call: requests, commands and the server."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import httpx
import srsly
from dateparser import parse as dateparser_parse
from dateparser.search import search_dates

from spacy_tempboot import extract, load_pipeline, parse

from .harness import print_table, read_split

_DCT = "2024-03-15"
_LINE = "We met on Friday, and sign in two weeks."
_FIRST_RESULT = f"""
import psutil, spacy_tempboot
spacy_tempboot.extract({_LINE!r}, {_DCT!r})
print(psutil.Process().memory_info().rss)
"""
_COMMANDS = {
    "tag": ["line.txt"],
    "parse": ["next Friday at 3"],
    "explain": [_LINE],
    "evaluate": ["gold.jsonl"],
    "convert": ["gold.jsonl", "--output", "gold.csv"],
    "seeds": ["gold.jsonl"],
    "fix": ["It is due [two sleeps from now].", "in two days", "--model", "mine", "--dct", _DCT, "--yes"],
    "check": ["--model", "mine"],
    "diff": ["line.txt", "--new", "mine"],
    "review": ["line.txt", "--model", "mine", "--questions", "1"],
    "bootstrap": ["--corpus", "gold.jsonl", "--output", "learned"],
}
_TEMPBOOT = [sys.executable, "-m", "spacy_tempboot"]


def _medians(texts: list[str], *calls: Callable[[str], object]) -> list[float]:
    """Microseconds for each call. They take turns, and none has seen a text before."""
    times: list[list[float]] = [[] for _ in calls]
    for text in dict.fromkeys(texts):
        for call, taken in zip(calls, times):
            start = time.perf_counter()
            call(text)
            taken.append(time.perf_counter() - start)
    return [1e6 * median(taken) for taken in times]


def _requests(data: Path) -> Iterator[list[str]]:
    def row(name: str, against: str, times: list[float], target: str) -> list[str]:
        return [name, f"{times[0]:,.0f}", against, f"{times[0] / times[1]:.2f}", target]

    for lang in "de", "zh", "ja":
        texts = [document.text for document in read_split(data, f"languages/{lang}", "requests-test")]
        times = _medians(
            texts, partial(extract, dct=_DCT, lang=lang), partial(search_dates, languages=[lang])
        )
        yield row(f"`extract`, a request in {lang}", "dateparser's search", times, "0.2")
    phrases = [line["text"] for line in srsly.read_jsonl(data / "phrases" / "windows.jsonl")]
    times = _medians(phrases, partial(parse, dct=_DCT), partial(dateparser_parse, languages=["en"]))
    yield row("`parse`, a phrase", "`dateparser.parse`", times, "0.33")
    tweets = [document.text for document in read_split(data, "tweets", "dev", "test")]
    with TemporaryDirectory() as folder:
        load_pipeline().to_disk(folder)
        calls = partial(extract, dct=_DCT, model=folder), partial(extract, dct=_DCT)
        # The two share some caches, which would favour the second. So both have seen the texts.
        _medians(tweets, *calls)
        yield row("`extract` with `model=path`", "the bundled model", _medians(tweets, *calls), "1.2")
        command = [*_TEMPBOOT, "serve", "--model", "mine"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = httpx.URL(re.search(r"http://\S+", server.stdout.readline())[0])
                headers = {"Authorization": f"Bearer {url.params['token']}"}
                with httpx.Client(
                    base_url=url.copy_with(query=None), headers=headers, trust_env=False
                ) as client:
                    for call, texts in (extract, tweets), (parse, phrases):
                        post = partial(_post, client, call.__name__)
                        times = _medians(texts, post, partial(call, dct=_DCT))
                        yield row(f"`POST /{call.__name__}`", "the function", times, "")
            finally:
                server.terminate()


def _post(client: httpx.Client, name: str, text: str) -> None:
    client.post(f"/{name}", json={"text": text, "dct": _DCT}).raise_for_status()


def _processes(data: Path, repeats: int) -> Iterator[list[str]]:
    with TemporaryDirectory() as folder:
        Path(folder, "line.txt").write_text(_LINE)
        Path(folder, "gold.jsonl").write_bytes((data / "news" / "dev.jsonl").read_bytes())
        environment = {**os.environ, "XDG_CACHE_HOME": str(Path(folder, "cache"))}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)

        def run(*command: str) -> tuple[float, str]:
            start = time.perf_counter()
            done = subprocess.run(
                command, cwd=folder, env=environment, input="y\n", capture_output=True, text=True
            )
            assert not done.returncode, done.stderr
            return time.perf_counter() - start, done.stdout

        def row(name: str, command: list[str], target: str, repeats: int) -> list[str]:
            pairs = [(run(*command)[0], run(sys.executable, "-c", "import spacy")[0]) for _ in range(repeats)]
            ours, spacy = map(median, zip(*pairs))
            return [name, f"{ours:.2f}", f"{ours / spacy:.2f}", target]

        first = [sys.executable, "-c", _FIRST_RESULT]
        megabytes = int(run(*first)[1]) / 1e6
        first[-1] = _FIRST_RESULT.replace("psutil, ", "").partition("print")[0]
        yield row(f"`extract`, in {megabytes:.0f} MB", first, "0.4, in 60 MB", repeats)
        for name, arguments in _COMMANDS.items():
            target, runs = ("0.6", repeats) if name == "tag" else ("", 1)
            yield row(f"`tempboot {name}`", [*_TEMPBOOT, name, *arguments], target, runs)


def print_latencies(data: Path, repeats: int) -> None:
    print_table("A short text", ["call", "median µs", "against", "ratio", "target"], _requests(data))
    header = ["call", "seconds", "against `import spacy`", "target"]
    print_table("A new process, to its result", header, _processes(data, repeats))
