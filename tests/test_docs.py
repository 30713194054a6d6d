"""The examples in the docs, and the project's commands, as a user runs them."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from weasel.cli.run import project_run

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|sh)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
# A call of the program that needs no shell, perhaps with something piped into it.
PLAIN_CALL = re.compile(
    r"""^(?:((?:echo|printf) .*) \| )?tempboot ((?:'[^']*'|"[^"$`]*"|\\\n|[^\n'"|<>;&$`*\\])*)$""",
    re.MULTILINE,
)
SHELL_STATE = re.compile(r"^(cd|export) |^\w+=", re.MULTILINE)


@pytest.fixture
def clone(tempboot, tmp_path, monkeypatch):
    folder = tmp_path / "Ann's clone"
    left_out = shutil.ignore_patterns(
        ".*", "__pycache__", "tests", "output", "packages", "sotu", "build", "*.egg-info", "*venv", "tutorial"
    )
    shutil.copytree(ROOT, folder, ignore=left_out)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    return folder


def shorten_the_demo_text():
    """CI learns from all of it."""
    for path in () if os.environ.get("CI") else Path("tutorial/texts").glob("*.txt"):
        path.write_text(path.read_text("utf-8")[:3000], "utf-8")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def bash(code):
    return run("bash", "-e", "-o", "pipefail", "-c", code) if code and code.strip() else ""


def run_shell_block(code, tempboot):
    """The program runs in this process where it can, as starting it takes longer than most examples do."""
    done = 0
    for call in PLAIN_CALL.finditer(code):
        if SHELL_STATE.search(code[: call.start()]):
            break
        bash(code[done : call.start()])
        arguments = shlex.split(call[2].replace("\\\n", ""), comments=True)
        result = tempboot(*arguments, stdin=bash(call[1]).encode())
        assert result.status == 0, f"{call[0]}\n{result.err}"
        done = call.end()
    bash(code[done:])


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run(page, clone, tempboot, request):
    namespace = {}
    for language, code in BLOCK.findall(page.read_text("utf-8")):
        if "en_core_web_sm" in code or "--config poveda" in code or "--config xiao" in code:
            request.getfixturevalue("core_nlp")
        if language == "sh":
            run_shell_block(code, tempboot)
            shorten_the_demo_text()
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


def test_every_dask_command_keeps_its_dashboard_on_this_machine():
    """Without the option it listens on every interface, whatever `--host` and `--no-dashboard` say."""
    text = "".join(page.read_text("utf-8") for page in PAGES).replace("\\\n", "")
    commands = re.findall(r"^\$? ?dask (?:scheduler|worker)\b.*", text, re.MULTILINE)
    assert commands
    for command in commands:
        assert "--host 127.0.0.1" in command and "--dashboard-address 127.0.0.1:" in command


def test_a_windows_clone_has_no_link_to_turn_into_a_text_file():
    assert not [
        path for path in (*ROOT.iterdir(), *(ROOT / "spacy_tempboot").rglob("*")) if path.is_symlink()
    ]


OVERRIDES = {"vars.corpus": "Ann's text.txt", "vars.output": "Ann's model"}


def test_the_project_learns_when_commands_are_split_as_on_windows(clone, monkeypatch):
    Path("Ann's text.txt").write_text("I wrote on the 12th ultimo.")
    monkeypatch.setattr("weasel.util.commands.is_windows", True)
    project_run(clone, "bootstrap", overrides=OVERRIDES, capture=True)
    assert "I wrote on" in Path("Ann's model-report.html").read_text("utf-8")


@pytest.mark.wheels
def test_the_projects_wheels_work_outside_the_checkout(clone, tmp_path):
    Path("Ann's text.txt").write_text("I wrote on the 12th ultimo.")
    for command in ("bootstrap", "package"):
        project_run(clone, command, overrides=OVERRIDES, capture=True)
    wheels = map(str, clone.glob("packages/**/*.whl"))
    run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", str(tmp_path / "site"), *wheels)
    code = """if True:
        import spacy, spacy_tempboot
        from spacy_tempboot.cli.app import main
        doc = spacy.load("en_timex")("Come on Friday, not the 2nd ultimo.")
        print(spacy_tempboot.__file__, doc.spans["timex"])
        main()
    """
    bootstrap = ("bootstrap", "--seeds", str(clone / "assets/seeds.txt"), "--start", "scratch", "-o", "again")
    elsewhere = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
    printed = run(sys.executable, "-c", code, *bootstrap, cwd=tmp_path, env=elsewhere)
    assert printed.startswith(str(tmp_path / "site")) and "[Friday, the 2nd ultimo]" in printed

    def package_files(folder):
        files = (folder / "spacy_tempboot").rglob("*")
        return {path.relative_to(folder) for path in files if path.is_file() and path.suffix != ".pyc"}

    assert package_files(tmp_path / "site") == package_files(clone)
