"""Work that ships ready done, as plain data. A file is used only with the rules that it was made from."""

import zlib
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import msgpack

_FOLDER = Path(__file__).parent / "ready"
_ENGLISH_GRAMMAR = Path(__file__).parent / "en" / "grammar"


class Precomputed(NamedTuple):
    name: str
    rule_folder: Path = _ENGLISH_GRAMMAR
    other_files: tuple[Path, ...] = ()

    def read(self) -> Any:
        """The data, with tuples for lists. None if there is none for the rules as they now are."""
        path = _FOLDER / f"{self.name}.msgpack"
        if not path.exists():
            return None
        made_from, packed = msgpack.unpackb(path.read_bytes())
        return msgpack.unpackb(zlib.decompress(packed), use_list=False) if made_from == self._hash() else None

    def delete(self) -> None:
        (_FOLDER / f"{self.name}.msgpack").unlink(missing_ok=True)

    def write(self, data: Any) -> None:
        packed = zlib.compress(msgpack.packb(data), 9)
        (_FOLDER / f"{self.name}.msgpack").write_bytes(msgpack.packb([self._hash(), packed]))

    def _hash(self) -> str:
        paths = [*sorted(self.rule_folder.glob("*.txt")), *self.other_files]
        texts = (path.read_text(encoding="utf-8") for path in paths)
        return sha256("\0".join(texts).encode()).hexdigest()
