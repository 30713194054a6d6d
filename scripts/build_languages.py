"""Rebuild the bundled languages from their folders in `spacy_tempboot/lang/`, with `tempboot bootstrap`."""

import filecmp
import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_tempboot.artifact import BUNDLED, HARD_RULES
from spacy_tempboot.cli.app import program
from spacy_tempboot.errors import TempbootError
from spacy_tempboot.lang.knowledge import language_folder

LANGUAGES = sorted(path.parent.name for path in language_folder("en").parent.glob("*/seeds.txt"))
LEARNED = "learned.txt"
"""What raw text taught, as `scripts/learn_from_text.py` wrote it."""


def build(lang: str, output: Path) -> Path:
    """Returns the folder of the rules, which are all that a language ships."""
    sources = language_folder(lang)
    options = ["--start", "cldr", "--lang", lang, "--output", output]
    # The rules may use the classes of cues, so those come first.
    for name, option in {
        "seeds": "seeds",
        "negatives": "negatives",
        "cues": "rules",
        "rules": "rules",
    }.items():
        options += [f"--{option}", sources / f"{name}.txt"]
    if (sources / LEARNED).exists():
        options += ["--rules", sources / LEARNED]
    program(["bootstrap"])(["bootstrap", *map(str, options)], standalone_mode=False)
    return output / HARD_RULES


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", default=LANGUAGES, help=f"of {', '.join(LANGUAGES)}")
    parser.add_argument(
        "--check", action="store_true", help="only tell whether a rebuild would change anything"
    )
    arguments = parser.parse_args()
    stale = []
    for lang in arguments.languages:
        with TemporaryDirectory() as scratch:
            built, shipped = build(lang, Path(scratch) / lang), BUNDLED / lang / HARD_RULES
            names = [path.name for path in built.iterdir()]
            if not arguments.check:
                shutil.copytree(built, shipped, dirs_exist_ok=True)
            elif filecmp.cmpfiles(built, shipped, names, shallow=False)[0] != names:
                stale.append(lang)
    if stale:
        sys.exit(f"Out of date: {', '.join(stale)}")


if __name__ == "__main__":
    try:
        main()
    except TempbootError as error:
        sys.exit(f"Error: {error}")
