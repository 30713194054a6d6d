"""Learn word forms and vetoes for bundled languages from raw text, and keep them in each one's `learned.txt`.

Read the files, strike out what is wrong, and then run `scripts/build_languages.py`, which needs no corpus.
"""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy.util import load_config

from benchmarks.harness import argument_parser
from scripts.build_languages import LANGUAGES, LEARNED
from spacy_tempboot.artifact import HARD_RULES, bundled_rules, read_rules
from spacy_tempboot.cli.app import program
from spacy_tempboot.lang.knowledge import language_folder
from spacy_tempboot.patterns.elements import meaning_of, phrase_text
from spacy_tempboot.patterns.rules import VETO, RuleSet, subtract_classes

DEFAULT_CONFIG = language_folder("en").parents[1] / "configs" / "default.cfg"
HEADER = "# Word forms and vetoes from raw text, by scripts/learn_from_text.py, less the wrong ones.\n"


def learned_rules(lang: str, corpus: Path, scratch: Path) -> RuleSet:
    """The seeds have done their work, so of the default recipe only the steps for raw text run."""
    config = load_config(DEFAULT_CONFIG)
    steps = config["seeds"]
    steps["repeat"], steps["finish"] = (
        {},
        {name: steps["finish"][name] for name in ("forms", "rivals", "negatives")},
    )
    config.to_disk(scratch / "config.cfg")
    options = [
        "--lang",
        lang,
        "--corpus",
        corpus,
        "--config",
        scratch / "config.cfg",
        "--output",
        scratch / lang,
    ]
    options += ["--negatives", language_folder(lang) / "negatives.txt"]
    program(["bootstrap"])(["bootstrap", *map(str, options)], standalone_mode=False)
    return read_rules(scratch / lang / HARD_RULES)


def new_lines(known: RuleSet, learned: RuleSet) -> list[str]:
    words = defaultdict(list)
    for name, members in subtract_classes(learned.classes, known.classes).items():
        for member in members:
            words[name, meaning_of(member)].append(phrase_text(member))
    lines = [
        f"<{name}> = {' | '.join(sorted(own))}" + f" => {meaning}" * bool(meaning)
        for (name, meaning), own in sorted(words.items())
    ]
    ids = {rule.id for rule in known.rules}
    return lines + [str(rule) for rule in learned.rules if rule.action == VETO and rule.id not in ids]


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("languages", nargs="*", default=LANGUAGES)
    arguments = parser.parse_args()
    for lang in arguments.languages:
        with TemporaryDirectory() as scratch:
            learned = learned_rules(lang, arguments.data / "languages" / lang / "raw.jsonl", Path(scratch))
        path = language_folder(lang) / LEARNED
        earlier = path.read_text("utf-8") if path.exists() else HEADER
        path.write_text(
            earlier + "".join(f"{line}\n" for line in new_lines(bundled_rules(lang), learned)), "utf-8"
        )


if __name__ == "__main__":
    main()
