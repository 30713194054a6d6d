"""Typed phrases: the accuracy and speed of `parse`, beside dateparser's."""

from collections.abc import Callable
from datetime import date, datetime
from statistics import median
from time import perf_counter
from typing import Any

import dateparser
import srsly
from dateparser.search import search_dates

from spacy_tempboot import parse

from .harness import argument_parser, print_table

Case = dict[str, Any]
Window = tuple[str | None, str | None]

TARGET_RATIO = 1 / 3


def ours(case: Case) -> Window:
    found = parse(case["text"], case["dct"], lang=case["lang"]) or {}
    return found.get("begins"), found.get("ends")


def _peer_options(case: Case) -> dict[str, Any]:
    settings = {
        "RELATIVE_BASE": datetime.fromisoformat(case["dct"]),
        "PREFER_DATES_FROM": "future",
        "PREFER_DAY_OF_MONTH": "first",
    }
    return {"languages": [case["lang"]], "settings": settings}


def peer(case: Case) -> Window:
    found = dateparser.parse(case["text"], **_peer_options(case))
    return found and found.isoformat(), None


def peer_with_search(case: Case) -> Window:
    """dateparser has no windows. The first and the last date that it finds in a sentence stand for one."""
    if (whole := peer(case))[0]:
        return whole
    found = [when.isoformat() for _, when in search_dates(case["text"], **_peer_options(case)) or ()]
    return (found[0], found[-1] if found[1:] else None) if found else (None, None)


def _is_near(wanted: str | None, found: str | None) -> bool:
    if wanted is None or found is None:
        return wanted == found
    return abs(date.fromisoformat(wanted[:10]) - date.fromisoformat(found[:10])).days <= 1


def is_right(case: Case, window: Window) -> bool:
    """Sources differ on whether a window's last day is inside it, so each end may be a day off."""
    begins, ends = window
    if "instant" in case:
        return (begins or "").startswith(case["instant"])
    first, last = case["window"]
    return _is_near(first, begins) and (
        _is_near(last, ends) or (last is None and _is_near(case["dct"], ends))
    )


def _seconds(system: Callable[[Case], Window], case: Case) -> float:
    start = perf_counter()
    system(case)
    return perf_counter() - start


def main() -> None:
    data = argument_parser(__doc__).parse_args().data / "phrases"
    cases = {name: list(srsly.read_jsonl(data / f"{name}.jsonl")) for name in ("windows", "travel", "short")}
    travel = cases.pop("travel")
    cases |= {f"travel, {lang}": [case for case in travel if case["lang"] == lang] for lang in ("de", "en")}
    # Each phrase is timed on its first call, and the two systems take turns.
    times = [(_seconds(ours, case), _seconds(peer, case)) for case in travel + cases["windows"]]
    own, other = (1000 * median(column) for column in zip(*times))
    print_table(
        "Median time for a phrase",
        ["parse (ms)", "dateparser.parse (ms)", "ratio", "target"],
        [[f"{number:.2f}" for number in (own, other, own / other, TARGET_RATIO)]],
    )
    print_table(
        "Phrases that get the right window (%)",
        ["set", "phrases", "parse", "dateparser"],
        (
            [
                name,
                len(each),
                *(
                    100 * sum(is_right(c, system(c)) for c in each) / len(each)
                    for system in (ours, peer_with_search)
                ),
            ]
            for name, each in cases.items()
        ),
    )


if __name__ == "__main__":
    main()
