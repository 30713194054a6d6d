"""Progress bars, on standard error."""

import sys

from tqdm import tqdm

_SECONDS_BETWEEN_LOG_LINES = 30


def word_bar(description: str, total: int | None = None) -> tqdm:
    """A bar that counts words. In a log file it shows up only now and then, and never for a short job."""
    pause = 0.2 if sys.stderr.isatty() else _SECONDS_BETWEEN_LOG_LINES
    return tqdm(
        desc=description,
        total=total,
        unit=" words",
        unit_scale=True,
        leave=False,
        mininterval=pause,
        maxinterval=2 * _SECONDS_BETWEEN_LOG_LINES,
        delay=pause,
    )
