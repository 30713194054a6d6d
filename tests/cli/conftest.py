import io
import sys
from typing import NamedTuple

import pytest

from spacy_tempboot.cli.app import main
from spacy_tempboot.runs import cache


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def tempboot(capsys, monkeypatch, tmp_path):
    """Runs the program in this process, in an empty folder and with a cache of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TEMPBOOT_CACHE", raising=False)
    monkeypatch.setattr(cache, "user_cache_path", lambda *names, **options: tmp_path / "cache")

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["tempboot", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capsys.readouterr()
        code = ended.value.code or 0
        return Run(1, out, err + code) if isinstance(code, str) else Run(code, out, err)

    return run
