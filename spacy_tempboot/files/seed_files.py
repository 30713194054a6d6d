"""Lists of seeds or negatives, as people type them or save them from a spreadsheet."""

import re
import unicodedata
from pathlib import Path

from ..errors import TempbootError
from ..patterns.matcher import MAX_MATCH_PIECES
from ..text.pieces import split_phrase
from .fields import plain_name
from .formats.tables import DELIMITERS, split_row
from .sources import ReadOptions, Source, text_encoding

MAX_PHRASE_CHARS = 200
_HEADER_NAMES = {"seed", "seeds", "negatives", "phrase", "phrases", "expression", "expressions", "text"}
_HEADER_WITHIN_LINES = 5
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\0\x1a\xad\u200b\u200e\u200f\u2060\ufeff]")
_REMARK = re.compile(r'"?#(?!\w)|sep=.$|```|[\W_]*$')
_TRAILING_REMARK = re.compile(r"\s+#\s+[^\d\s][^;\t]*$")
_JSON = re.compile(r'\s*(\[\s*["{]|\{\s*")')
_COMMA_CELL = re.compile(r",(?:[^\W\d]|\d{1,2}$)")
_LIST_NUMBER = re.compile(r"^\s*(\d{1,4})[.)]\s+")
_BULLET = re.compile(r"[-*•–]\s+")
_QUOTED = re.compile(r"""(["'])(.*)\1|[“‘](.*)[”’]""")

Line = tuple[int, str]


def read_phrases(path: Path | str, encoding: str = "utf-8") -> list[str]:
    """The distinct phrases of a file, in order: one on each line, or in a column under a header."""
    source = Source(Path(path), str(path), ReadOptions(encoding=encoding))
    text = source.text()
    _check_encoding(source, text)
    numbered = enumerate(_INVISIBLE.sub("", text).splitlines(), 1)
    lines = [(n, _TRAILING_REMARK.sub("", line)) for n, line in numbered if not _REMARK.match(line.strip())]
    if lines and _JSON.match(lines[0][1]) or text.lstrip().startswith(("[\n", "[\r", "{\n", "{\r")):
        raise source.error(
            "this looks like JSON. Put one phrase on each line, or run `tempboot seeds` on it."
        )
    cells = _column(lines)
    phrases: dict[str, None] = {}
    for number, cell in _list(source, lines) if cells is None else cells:
        phrase = _tidy(cell)
        if len(phrase) > MAX_PHRASE_CHARS or len(split_phrase(phrase)) > MAX_MATCH_PIECES:
            limits = f"{MAX_PHRASE_CHARS} characters, or {MAX_MATCH_PIECES} words, numbers and marks"
            raise source.error(f"a phrase may have up to {limits}. Put one on each line.", number)
        if phrase:
            phrases[phrase] = None
    if not phrases:
        raise TempbootError(f"{path} holds no phrases. Put one on each line.")
    return list(phrases)


def _check_encoding(source: Source, text: str) -> None:
    """Any bytes are valid cp1252, so typed seeds beside an old export would turn to nonsense unnoticed."""
    codec = text_encoding(source.options.encoding)
    if not text.isascii() and not codec.startswith("utf"):
        try:
            text.encode(codec).decode("utf-8")
        except UnicodeError:
            return
        raise source.error(f"this is UTF-8, not {source.options.encoding}. Add --seeds-encoding utf-8.")


def _column(lines: list[Line]) -> list[Line] | None:
    """The cells under a header such as "seed", if there is one. What stands above it is a title."""
    for index, (_, line) in enumerate(lines[:_HEADER_WITHIN_LINES]):
        for delimiter in DELIMITERS:
            names = [plain_name(name) for name in split_row(line, delimiter)]
            column = next((at for at, name in enumerate(names) if name in _HEADER_NAMES), None)
            if column is None:
                continue
            below = [(number, row) for number, row in lines[index + 1 :] if row != line]
            if sum(map(bool, names)) == 1 and column == 0:
                return [(number, cell) for number, row in below for cell in _cells(row)]
            return [
                (number, "".join(split_row(row, delimiter)[column : column + 1])) for number, row in below
            ]
    return None


def _list(source: Source, lines: list[Line]) -> list[Line]:
    # A line such as "Dates:" is a heading.
    rows = [(number, _cells(line)) for number, line in lines if not line.rstrip().endswith(":")]
    widths = {len(cells) for _, cells in rows}
    commas = all(_COMMA_CELL.search(cells[0]) for _, cells in rows if cells)
    if len(rows) > 1 and (commas or len(widths) == 1 and widths != {1}):
        problem = 'this looks like a table. Put the header "phrase" above the column to read.'
        raise source.error(problem, rows[0][0])
    cells = [(number, cell) for number, row in rows for cell in row]
    numbered = [_LIST_NUMBER.match(cell) for _, cell in cells]
    # "3. Mai" is a date, so only numbers that count the lines are dropped.
    if len(cells) > 2 and all(n and int(n[1]) == place for place, n in enumerate(numbered, 1)):
        return [(number, _LIST_NUMBER.sub("", cell)) for number, cell in cells]
    return cells


def _cells(line: str) -> list[str]:
    """Semicolons and tabs separate phrases. A comma does not: dates have them."""
    line = line.strip().strip(",")
    return [cell for cell in split_row(line, "\t" if "\t" in line else ";") if cell.strip()]


def _tidy(cell: str) -> str:
    phrase = " ".join(unicodedata.normalize("NFC", cell).split())
    if bullet := _BULLET.match(phrase):
        phrase = phrase[bullet.end() :]
    quoted = _QUOTED.fullmatch(phrase)
    return (quoted[2] or quoted[3] or "").strip() if quoted else phrase
