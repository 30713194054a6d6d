"""Lists of seeds or negatives, as people type them or save them from a spreadsheet.

- `->`, `→`, `⇒` and full-width arrows work too, with or without spaces.
- A line with nothing or `?` after its `=>`, as in a file of suggestions, is passed over.
- Semicolons and tabs also separate phrases, but commas do not.
- Quotes around a phrase, bullets, numbers that count the lines, and headings that end in a colon are
  dropped.
- In a table, put `phrase` or `seed` above the phrases, and `meaning` above any meanings. A title above them
  is fine.
- `--seeds-encoding` is for seeds and negatives whose encoding is not that of the corpus.
"""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from ..errors import TempbootError
from ..patterns.matcher import MAX_MATCH_PIECES
from ..text.pieces import split_phrase
from .fields import plain_name
from .formats.tables import DELIMITERS, split_row
from .sources import ReadOptions, Source, text_encoding

MAX_PHRASE_CHARS = 200
_PHRASE_HEADERS = {"seed", "seeds", "negatives", "phrase", "phrases", "expression", "expressions", "text"}
_MEANING_HEADERS = {"meaning", "meanings"}
_HEADER_WITHIN_LINES = 5
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0\x1a\xad\u200b\u200e\u200f\u2060\ufeff]")
_REMARK = re.compile(r'"?[#＃](?!\w)|sep=.$|```|[\W_]*$')
_TRAILING_REMARK = re.compile(r"\s+[#＃]\s+[^\d\s][^;\t]*$")
_JSON = re.compile(r'\s*(\[\s*["{]|\{\s*")')
_COMMA_CELL = re.compile(r",(?:[^\W\d]|\d{1,2}$)")
_LIST_NUMBER = re.compile(r"^\s*(\d{1,4})[.)]\s+")
_BULLET = re.compile(r"^(?:[-*•–]\s+|・)")
_QUOTED = re.compile(r"""(["'`])(.*)\1|[“‘„«「](.*)[”’“»」]""")
_DOUBLE_ARROW = re.compile(r"[=＝]{1,2} ?[>＞》]|[⇒⟹⇨]")
_SINGLE_ARROW = re.compile(r"[-－–—]{1,2}[>＞》]|[→⟶➔➜➡]\ufe0f?")
# People line arrows up with tabs, and a spreadsheet may give them a column of their own.
_PADDED_ARROW = re.compile(rf"(?<![\s;,])[\s;,]*({_DOUBLE_ARROW.pattern}|{_SINGLE_ARROW.pattern})[;,]?\s*")

_UNFILLED = re.compile(rf"""(?:{_DOUBLE_ARROW.pattern})\s*(?:[?？]|[\s;,"]*$)""")


class Seed(NamedTuple):
    phrase: str
    meaning: str = ""
    """What the phrase means, in English. It is empty if none was given."""
    source: str = ""
    """The file and line, for messages."""


class _Entry(NamedTuple):
    line: int
    text: str
    meaning: str = ""
    """The cell in a table's column of meanings."""


def read_seeds(path: Path | str, encoding: str = "utf-8") -> list[Seed]:
    """The distinct seeds of a file, in order. A phrase that is given two meanings comes twice."""
    source = Source(Path(path), str(path), ReadOptions(encoding=encoding))
    text = source.text()
    given = _lines(source, text)
    lines = [line for line in given if not _UNFILLED.search(line.text)]
    entries = _table(source, lines)
    seeds: dict[tuple[str, str], Seed] = {}
    for entry in _list(source, lines) if entries is None else entries:
        seed = _seed(source, entry)
        is_header = seed.phrase.lower() in _PHRASE_HEADERS and seed.meaning.lower() in _MEANING_HEADERS
        if seed.phrase and not is_header:
            seeds.setdefault((seed.phrase, seed.meaning), seed)
    # A file of suggestions may have none, or none that is filled in. Its remarks name the option.
    if not seeds and lines == given and "--seeds" not in text:
        raise TempbootError(f"{path} holds no phrases. Put one on each line.")
    explained = {phrase for phrase, meaning in seeds if meaning}
    return [seed for seed in seeds.values() if seed.meaning or seed.phrase not in explained]


def read_phrases(path: Path | str, encoding: str = "utf-8") -> list[str]:
    """The distinct phrases of a file that must have no meanings, such as a list of negatives."""
    seeds = read_seeds(path, encoding)
    for seed in seeds:
        if seed.meaning:
            raise TempbootError(
                f'{seed.source}: "{seed.phrase}" has the meaning "{seed.meaning}", and only seeds take one.'
            )
    return [seed.phrase for seed in seeds]


def _lines(source: Source, text: str) -> list[_Entry]:
    _check_encoding(source, text)
    numbered = enumerate(_INVISIBLE.sub("", text).splitlines(), 1)
    lines = [
        _Entry(number, _TRAILING_REMARK.sub("", line))
        for number, line in numbered
        if not _REMARK.match(line.strip())
    ]
    if lines and _JSON.match(lines[0].text) or text.lstrip().startswith(("[\n", "[\r", "{\n", "{\r")):
        raise source.error(
            "this looks like JSON. Put one phrase on each line, or run `tempboot seeds` on it."
        )
    return lines


def _check_encoding(source: Source, text: str) -> None:
    """Any bytes are valid cp1252, so typed seeds beside an old export would turn to nonsense unnoticed."""
    codec = text_encoding(source.options.encoding)
    if not text.isascii() and not codec.startswith("utf"):
        try:
            text.encode(codec).decode("utf-8")
        except UnicodeError:
            return
        raise source.error(f"this is UTF-8, not {source.options.encoding}. Add --seeds-encoding utf-8.")


def _table(source: Source, lines: list[_Entry]) -> list[_Entry] | None:
    """The cells under a header such as "seed", if there is one. What stands above it is a title."""
    for index, header in enumerate(lines[:_HEADER_WITHIN_LINES]):
        for delimiter in DELIMITERS:
            names = [plain_name(name) for name in split_row(header.text, delimiter)]
            named = [at for at, name in enumerate(names) if name]
            meaning = next((at for at in named if names[at] in _MEANING_HEADERS), None)
            phrase = next((at for at in named if names[at] in _PHRASE_HEADERS), None)
            if phrase is None and meaning is not None and len(named) == 2:
                (phrase,) = set(named) - {meaning}
            if phrase is None and meaning is not None and len(named) > 2:
                raise source.error('put the header "phrase" above the column to read.', header.line)
            if phrase is None:
                continue
            rows = [row for row in lines[index + 1 :] if row.text != header.text]
            if named == [0]:
                return [_Entry(row.line, cell) for row in rows for cell in _cells(row.text)]
            entries = []
            for row in rows:
                cells = split_row(row.text, delimiter)
                if meaning is not None and "".join(cells[len(names) :]).strip():
                    problem = (
                        f'the row has more cells than the header. Put a cell with "{delimiter}" in quotes.'
                    )
                    raise source.error(problem, row.line)
                cells += [""] * len(names)
                entries.append(_Entry(row.line, cells[phrase], "" if meaning is None else cells[meaning]))
            return entries
    return None


def _list(source: Source, lines: list[_Entry]) -> list[_Entry]:
    # A line such as "Dates:" is a heading.
    lines = [line for line in lines if not line.text.rstrip().endswith((":", "："))]
    rows = [(line.line, cells) for line in lines if (cells := _cells(line.text))]
    entries = [_Entry(number, cell) for number, cells in rows for cell in cells]
    if len(rows) > 1 and not all(_arrow(entry.text) for entry in entries):
        widths = {len(cells) for _, cells in rows}
        if all(_COMMA_CELL.search(cells[0]) for _, cells in rows) or len(widths) == 1 and widths != {1}:
            problem = (
                'this looks like a table. Put the headers "phrase" and "meaning" above the columns to read.'
            )
            raise source.error(problem, rows[0][0])
        if all("=" in entry.text and not _arrow(entry.text) for entry in entries):
            raise source.error('put "=>", not "=", between a phrase and its meaning.', rows[0][0])
    numbers = [_LIST_NUMBER.match(entry.text) for entry in entries]
    unnumbered = [entry._replace(text=_LIST_NUMBER.sub("", entry.text)) for entry in entries]
    # A German date starts with such a number, so only numbers that count the lines are dropped.
    counted = len(entries) > 2 and all(n and int(n[1]) == place for place, n in enumerate(numbers, 1))
    return unnumbered if counted and len({_seed(source, e).phrase for e in unnumbered}) > 1 else entries


def _cells(line: str) -> list[str]:
    """Semicolons and tabs separate phrases. A comma does not: dates have them."""
    line = _PADDED_ARROW.sub(r" \1 ", line).replace("；", ";").strip().strip(",")
    return [cell for cell in split_row(line, "\t" if "\t" in line else ";") if cell.strip()]


def _arrow(text: str) -> re.Pattern[str] | None:
    """The kind of arrow before the meaning. Beside "=>", a single arrow is a part of the phrase."""
    return next((arrow for arrow in (_DOUBLE_ARROW, _SINGLE_ARROW) if arrow.search(text)), None)


def _seed(source: Source, entry: _Entry) -> Seed:
    phrase, meaning = entry.text, entry.meaning
    if not meaning.strip() and (arrow := _arrow(phrase)):
        phrase, meaning, *others = arrow.split(_tidy(phrase) if _is_one_quotation(phrase) else phrase)
        if others:
            raise source.error("there are two arrows. Put one seed on each line.", entry.line)
    phrase, meaning = _tidy(phrase), _tidy(unicodedata.normalize("NFKC", meaning))
    if meaning and not phrase:
        raise source.error(f'the meaning "{meaning[:MAX_PHRASE_CHARS]}" has no phrase before it.', entry.line)
    if any(len(s) > MAX_PHRASE_CHARS or len(split_phrase(s)) > MAX_MATCH_PIECES for s in (phrase, meaning)):
        limits = f"{MAX_PHRASE_CHARS} characters, or {MAX_MATCH_PIECES} words, numbers and marks"
        raise source.error(f"a phrase may have up to {limits}. Put one on each line.", entry.line)
    return Seed(phrase, meaning, source.place(entry.line))


def _is_one_quotation(text: str) -> bool:
    """Whether the only quotes stand around the phrase and its meaning together."""
    return sum(map(text.count, '"`“”„«»「」')) == 2


def _tidy(cell: str) -> str:
    phrase = _BULLET.sub("", " ".join(unicodedata.normalize("NFC", cell).split()))
    quoted = _QUOTED.fullmatch(phrase)
    return (quoted[2] or quoted[3] or "").strip() if quoted else phrase
