"""The examples in the docs, and the project's commands, as a user runs them."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|sh)\n(.*?)^```$", re.DOTALL | re.MULTILINE)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    folder = tmp_path / "clone"
    left_out = shutil.ignore_patterns(
        ".*", "output", "packages", "sotu", "build", "*.egg-info", "*venv", "tutorial"
    )
    shutil.copytree(ROOT, folder, symlinks=True, ignore=left_out)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("TEMPBOOT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    return folder


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run(page, clone, request):
    namespace = {}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if "en_core_web_sm" in code or "--config poveda" in code or "--config xiao" in code:
            request.getfixturevalue("core_nlp")
        if language == "sh":
            run("bash", "-e", "-o", "pipefail", "-c", code)
        else:
            exec(compile(code, page.name, "exec"), namespace)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings], (
                path,
                anchor,
            )


def test_the_project_learns_and_its_wheels_work_outside_the_checkout(clone, tmp_path):
    Path("my text.txt").write_text("I wrote on the 12th ultimo.")
    project = (sys.executable, "-m", "spacy", "project", "run")
    assert "[the 12th ultimo]" in run(*project, "bootstrap", ".", "--vars.corpus", "my text.txt")
    run(*project, "package")
    wheels = map(str, clone.glob("packages/**/*.whl"))
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", str(tmp_path / "site"), *wheels)
    code = """if True:
        import spacy, spacy_tempboot
        from spacy_tempboot.cli.app import main
        doc = spacy.load("en_timex")("Come on Friday, not the 2nd ultimo.")
        print(spacy_tempboot.__file__, doc.spans["timex"])
        main()
    """
    bootstrap = (
        "bootstrap",
        "--seeds",
        str(clone / "assets/seeds.txt"),
        "--start",
        "scratch",
        "--output",
        "again",
    )
    elsewhere = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    printed = run(sys.executable, "-c", code, *bootstrap, cwd=tmp_path, env=elsewhere)
    assert printed.startswith(str(tmp_path / "site")) and "[Friday, the 2nd ultimo]" in printed
