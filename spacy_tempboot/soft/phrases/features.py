"""The features of a span of any label: its content, context, line, syntax and other mentions."""

from collections import defaultdict
from itertools import groupby

from ...text.cache import Memo
from ...text.spans import Extent
from .layout import Layout
from .suggesters import whole_runs
from .syntax_features import Syntax
from .units import LEFT, RIGHT, Units

_NEWLINE = "¶"
_KEY_PIECES = 3
_BAG_PIECES = 6
_MAX_MENTIONS = 8


def _collapsed(shapes: list[str]) -> str:
    return " ".join(shape for shape, _ in groupby(shapes))


class PhraseFeatures:
    def __init__(self, layout: Layout, window: int) -> None:
        self.layout = layout
        self.window = window
        self.units = Units(layout)
        self.syntax = Syntax(layout)
        self._left: Memo[int, list[str]] = Memo(lambda start: self._side(start, LEFT) + self._opening(start))
        self._right: Memo[int, list[str]] = Memo(lambda end: self._side(end, RIGHT) + self._closing(end))
        self._run_at = {at: run for run in whole_runs(layout) for at in range(*run)}
        self._keys = self._line_keys()
        self._entity_at = {at: label for extent, label in layout.entities.items() for at in range(*extent)}
        margin = [(_NEWLINE, _NEWLINE)] * _BAG_PIECES
        self._stream, self._stream_index = list(margin), []
        for piece, form_and_shape in enumerate(zip(layout.forms, layout.shapes)):
            self._stream += margin[: self._after_newline(piece)]
            self._stream_index.append(len(self._stream))
            self._stream.append(form_and_shape)
        self._stream += margin

    def __call__(self, extents: list[Extent]) -> list[list[str]]:
        places: dict[tuple[str, ...], list[Extent]] = defaultdict(list)
        texts = [tuple(piece.lower for piece in self.layout.all[start:end]) for start, end in extents]
        for text, extent in zip(texts, extents):
            places[text].append(extent)
        return [
            self._left[start]
            + self._right[end]
            + self._inside(start, end)
            + self.syntax.features(start, end)
            + self._elsewhere((start, end), places[text])
            for (start, end), text in zip(extents, texts)
        ]

    def _neighbours(self, edge: int, side: int) -> list[tuple[str, str]]:
        """The forms and shapes outwards from a boundary. A line break counts as a piece."""
        at = self._stream_index[edge]
        if side == LEFT:
            return self._stream[at - _BAG_PIECES : at][::-1]
        at -= self._after_newline(edge)
        return self._stream[at : at + _BAG_PIECES]

    def _after_newline(self, piece: int) -> bool:
        layout = self.layout
        return layout.starts_line[piece] and not layout.is_break(piece) and not layout.is_break(piece - 1)

    def _side(self, edge: int, side: int) -> list[str]:
        layout, sign = self.layout, "-" if side == LEFT else "+"
        forms, shapes = zip(*self._neighbours(edge, side))
        tags, _ = self.units.substituted(edge, side, self.window)
        piece = edge - (side == LEFT)
        names = [
            f"adjacent: {sign}1 {forms[0]}",
            f"window: {sign}2 {forms[1]}",
            f"window: {sign}3 {forms[2]}",
            f"adjacent: {sign}1,2 {forms[0]} {forms[1]}",
            f"edge: {sign}1 shape {shapes[0]}",
            f"frame: {sign}1,2 shapes {shapes[0]} {shapes[1]}",
            f"frame: {sign}1,2,3 shapes {shapes[0]} {shapes[1]} {shapes[2]}",
            f"adjacent: {sign}1,2 units {' '.join(tags[:2])}",
            f"adjacent: {sign}1 unit {tags[0]}",
            *[f"window: {sign}{number} unit {tag}" for number, tag in enumerate(tags[1:], 2)],
            *[
                f"window: {sign} near {form}"
                for form, shape in dict.fromkeys(zip(forms, shapes))
                if shape[0] in "xX"
            ],
        ]
        if forms[0] != _NEWLINE:
            names += [
                f"adjacent: {sign}1 <{c}>" for c in layout.word_classes.of_piece[layout.pieces.spaced[piece]]
            ]
            if (token := layout.token_at[piece]) is not None:
                names.append(f"adjacent: {sign}1 pos {layout.tokens[token].pos}")
        if "glued" in layout.all[edge].shapes:
            names.append(f"edge: {sign} glued to {shapes[0]}")
        return names

    def _line_keys(self) -> dict[int, tuple[str, bool]]:
        """By a line's start, the `Key:` that it begins with or, if indented under one, that it continues."""
        layout, keys = self.layout, {}
        key = ""
        for start, end in dict.fromkeys(layout.lines):
            opening = layout.forms[start : min(end, start + _KEY_PIECES + 1)]
            if ":" in opening[1:]:
                key = opening[opening.index(":", 1) - 1]
                keys[start] = key, True
            elif (
                key and not layout.is_break(start) and layout.pieces.spaced[start].strip("\r\n")[0].isspace()
            ):
                keys[start] = key, False
            else:
                key = ""
        return keys

    def _key(self, start: int) -> str:
        key, own = self._keys.get(self.layout.lines[start][0], ("none", True))
        return key if own else f"under {key}"

    def _opening(self, start: int) -> list[str]:
        layout = self.layout
        first = layout.lines[start][0]
        above = layout.lines[first - 1]
        return [
            f"key: {self._key(start)}",
            f"line: begins {layout.forms[first]}",
            f"line: above {_collapsed(layout.shapes[above[0] : min(above[1], above[0] + 6)])}",
            f"place: position {start.bit_length()}",
            f"word: first {layout.forms[start]}",
            f"shape: first shape {layout.shapes[start]}",
        ]

    def _closing(self, end: int) -> list[str]:
        layout = self.layout
        below = layout.lines[layout.lines[end - 1][1]]
        words = [form for form in layout.forms[below[0] : min(below[1], below[0] + 6)] if form.isalpha()]
        names = [f"word: last {layout.forms[end - 1]}", f"shape: last shape {layout.shapes[end - 1]}"]
        if layout.starts_line[end]:
            names += [f"line: below holds {word}" for word in dict.fromkeys(words)]
        return names

    def _inside(self, start: int, end: int) -> list[str]:
        layout = self.layout
        forms, shapes = layout.forms[start:end], layout.shapes[start:end]
        classes = layout.word_classes.of_piece
        outline = _collapsed(shapes)
        before = _NEWLINE if layout.starts_line[start] else layout.shapes[start - 1]
        after = _NEWLINE if layout.starts_line[end] else layout.shapes[end]
        kinds = [f"<{name}>" for name in layout.class_matches.get((start, end), ())]
        if (start, end) in layout.entities:
            kinds.append(layout.entities[start, end])
        if (start, end) in layout.chunks:
            kinds.append("chunk")
        opens = self._run_at.get(start, (start, end))[0] == start
        closes = self._run_at.get(end - 1, (start, end))[1] == end
        joined = len({self._run_at[at] for at in range(start, end) if at in self._run_at})
        names = [
            f"edge: run {'opens' if opens else 'began earlier'}",
            f"edge: run {'closes' if closes else 'goes on'}",
            f"edge: run {'whole' if opens and closes else 'cut'}",
            f"edge: run count {joined}",
            f"word: text {' '.join(forms)}",
            f"shape: shapes {' '.join(shapes)}",
            f"shape: outline {outline}",
            f"shape: length {min(end - start, 8)}",
            f"edge: between {before} {after}",
            f"frame: {before} [{outline}] {after}",
            f"key: {self._key(start)}, between {before} {after}",
            *[f"type: is {kind}" for kind in kinds],
            *[f"frame: is {kind}, -1 {layout.forms[start - 1]}" for kind in kinds],
            *[f"word: holds {form}" for form in forms],
            *[f"shape: holds shape {shape}" for shape in shapes],
            *[
                f"type: holds <{name}>"
                for spaced in layout.pieces.spaced[start:end]
                for name in classes[spaced]
            ],
            *[f"type: holds {self._entity_at[at]}" for at in range(start, end) if at in self._entity_at],
        ]
        if opens and closes:
            names += [f"word: whole holds {form}" for form in forms]
            names += [f"shape: whole has shape {shape}" for shape in shapes]
            names += [
                f"type: whole has {self._entity_at[at]}" for at in range(start, end) if at in self._entity_at
            ]
            names += [f"key: whole key {self._key(start)}", f"key: whole -2 {layout.forms[start - 2]}"]
        if end - 1 in self._entity_at:
            names.append(f"type: ends in {self._entity_at[end - 1]}")
        if any(layout.starts_line[start + 1 : end]):
            names.append("edge: holds a line break")
        return list(dict.fromkeys(names))

    def _elsewhere(self, extent: Extent, places: list[Extent]) -> list[str]:
        others = [start for start, end in places[:_MAX_MENTIONS] if (start, end) != extent]
        names = [f"place: mentions {min(len(places), 3)}, {'first' if places[0] == extent else 'later'}"]
        return names + list(dict.fromkeys(f"key: elsewhere {self._key(start)}" for start in others))
