import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture
def serve(tmp_path):
    """Starts `tempboot serve` in a folder of its own, and gives the address that it prints."""
    with ExitStack() as stack:

        def start(*arguments):
            command = [sys.executable, "-m", "spacy_tempboot", "serve", "--model", "mine", *arguments]
            environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache")}
            process = subprocess.Popen(
                command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
            )
            stack.enter_context(process)
            stack.callback(process.terminate)
            return re.search(r"http://\S+", process.stdout.readline())[0]

        yield start


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_page(browser):
    """A test fails if its page logs an error of its own, or asks any other server for anything."""
    problems, context = [], browser.new_context(viewport={"width": 1360, "height": 860})
    context.set_default_timeout(30_000)

    def open_(address):
        page, origin = context.new_page(), address.partition("/?")[0]
        page.on("pageerror", problems.append)
        page.on("console", lambda entry: "Content Security" in entry.text and problems.append(entry.text))
        page.on("request", lambda sent: origin in sent.url or problems.append(sent.url))
        page.goto(address)
        return page

    yield open_
    context.close()
    assert problems == []
