"""`tempboot serve`"""

import os
import secrets
import socket
import sys
import webbrowser
from dataclasses import replace
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from threading import Thread
from typing import Annotated

import typer

from ..core.regions import with_region
from ..errors import TempbootError
from ..files.documents import Document
from ..files.outputs import beside, check_not_input
from ..files.readers import read_documents
from ..fixing.folder import ModelFolder
from . import options as shared

MAX_CHARACTERS = 200_000_000
"""Of all the documents, which are held in memory."""


def serve(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files or folders. You can also paste text.")
    ] = None,
    model: Annotated[
        Path,
        typer.Option(
            "--model", "-m", help="The pipeline to show and correct. A new one starts as the bundled model."
        ),
    ] = Path("tempboot-model"),
    seeds: Annotated[
        Path | None,
        typer.Option(help="The file of seeds that the page edits.", show_default="MODEL-seeds.txt"),
    ] = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port on this machine. 0 takes a free one.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page, when run in a terminal.")] = True,
    lang: shared.Lang = None,
    dct: shared.Dct = None,
    anchors: shared.Anchors = None,
    mode: shared.Anchoring = None,
    fiscal_year_end: shared.FiscalYearEnd = None,
    country: shared.Country = None,
    timezone: shared.Timezone = None,
    format: shared.Format = None,
    encoding: shared.Encoding = "utf-8",
    text_column: shared.TextColumn = "text",
    id_column: shared.IdColumn = None,
    date_column: shared.DateColumn = None,
    anchor_columns: shared.AnchorColumns = None,
    date_order: shared.DateOrder = None,
    skip_bad: shared.SkipBad = False,
) -> None:
    """Show your text in a browser, to see its times and mend mistakes. It also answers JSON calls."""
    if not (find_spec("fastapi") and find_spec("uvicorn")):
        raise TempbootError('The page needs the `web` extra. In a clone, run: pip install ".[web]"')
    import uvicorn

    from ..web.app import build_app
    from ..web.learning import Learning
    from ..web.workspace import Workspace

    folder = ModelFolder(model, lang)
    if not folder.exists:
        check_not_input(model, paths or ())
    _, settings = with_region(lang, shared.settings_of(mode, date_order, fiscal_year_end, country, timezone))
    code = folder.model.with_settings(settings).locale.code
    with shared.reading(
        format, encoding, text_column, id_column, date_column, date_order, skip_bad, anchor_columns, code
    ) as options:
        files = chain.from_iterable(
            read_documents(path, replace(options, labels=False)) for path in paths or ()
        )
        documents, size = [], 0
        for document in shared.dated(files, dct, options, anchors):
            documents.append(document)
            if (size := size + len(document.text)) > MAX_CHARACTERS:
                raise TempbootError(
                    f"The page takes at most {MAX_CHARACTERS:,} characters. Give it fewer files."
                )
        (blank,) = shared.dated([Document(0, "")], dct, options)
        learning, token = Learning(folder, seeds or beside(model, "seeds.txt")), secrets.token_urlsafe(24)
        try:
            listener = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise TempbootError(f"Cannot listen on port {port}: {os.strerror(error.errno or 0)}.") from None
        # Connections inherit this. Without it, each reply on a kept connection waits 40 ms for its body.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        app = build_app(Workspace(documents, folder, settings, blank.dct), learning, token, port)
        address = f"http://127.0.0.1:{port}/?token={token}"
        typer.echo(
            f"Open {address}\nDocuments: {len(documents):,}. Fixes are saved in {model}. Ctrl+C stops."
        )
        if browser and sys.stdout.isatty():
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        try:
            # A log of requests would hold the token.
            uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, ws="none")).run(
                [listener]
            )
        except KeyboardInterrupt:
            pass
        finally:
            learning.stop()
