import errno
import os
import stat

import pytest

from spacy_tempboot.errors import TempbootError
from spacy_tempboot.files.output_folders import MANIFEST
from spacy_tempboot.files.outputs import atomic_file, atomic_folder, check_not_input


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def fill(folder, **files):
    with atomic_folder(folder) as draft:
        for name, text in files.items():
            (draft / name).write_text(text)


def test_a_full_disk_leaves_earlier_outputs_whole(tmp_path, save, monkeypatch):
    save("file", "old")
    fill(tmp_path / "folder", a="old")

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(TempbootError, match="file: No space"), atomic_file(tmp_path / "file") as draft:
        draft.write_text("new")
    with pytest.raises(TempbootError, match="folder: No space"):
        fill(tmp_path / "folder", a="new")
    assert contents(tmp_path) == {"file": "old", "folder/a": "old"}


def test_a_foreign_folder_is_refused(tmp_path, save):
    save("thesis/config.cfg", "mine")
    with pytest.raises(TempbootError, match="not an earlier output"):
        fill(tmp_path / "thesis", a="new")
    with pytest.raises(TempbootError, match="is a file"):
        fill(tmp_path / "thesis" / "config.cfg" / "model", a="new")
    assert contents(tmp_path) == {"thesis/config.cfg": "mine"}


def test_our_files_are_replaced_and_the_users_stay(tmp_path, save):
    fill(tmp_path / "out", a="1", stale="1")
    save("out/notes/mine.txt", "mine")
    for version in "23":
        fill(tmp_path / "out", a=version)
        assert contents(tmp_path) == {"out/a": version, "out/notes/mine.txt": "mine"}


def test_an_output_set_aside_by_a_killed_run_comes_back(tmp_path):
    fill(tmp_path / "out", a="1")
    (tmp_path / "out").rename(tmp_path / ".out.tempboot-earlier")
    with pytest.raises(KeyboardInterrupt), atomic_folder(tmp_path / "out"):
        raise KeyboardInterrupt
    assert contents(tmp_path) == {"out/a": "1"}


def test_links_and_permissions_stay(tmp_path, save):
    save("real", "old").chmod(0o600)
    (tmp_path / "link").symlink_to("real")
    with atomic_file(tmp_path / "link") as draft:
        draft.write_text("new")
    assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_text() == "new"
    assert stat.S_IMODE((tmp_path / "real").stat().st_mode) == 0o600


def test_an_input_is_never_an_output(tmp_path, save):
    given = save("in/a.txt", "text")
    os.link(given, tmp_path / "alias")
    with pytest.raises(TempbootError, match="also an input"):
        check_not_input(tmp_path / "alias", [None, given])
    with pytest.raises(TempbootError, match="in the input folder"):
        check_not_input(tmp_path / "in" / "out.jsonl", [given.parent])


def test_a_repository_in_the_folder_keeps_its_empty_folders_links_and_permissions(tmp_path, save):
    out = tmp_path / "out"
    with atomic_folder(out) as draft:
        (draft / "dropped").mkdir()
        (draft / "dropped" / "a").write_text("ours")
    (out / ".git/refs/tags").mkdir(parents=True)
    save("out/.git/objects/ab", "blob").chmod(0o444)
    (out / "data").symlink_to("../elsewhere", target_is_directory=True)
    fill(out, a="new")
    assert (
        (out / ".git/refs/tags").is_dir() and (out / "data").is_symlink() and not (out / "dropped").exists()
    )
    assert stat.S_IMODE((out / ".git/objects/ab").stat().st_mode) == 0o444


def test_a_backup_made_of_hard_links_is_left_as_it_was(tmp_path):
    fill(tmp_path / "out", a="old")
    os.link(tmp_path / "out/a", tmp_path / "backup")
    fill(tmp_path / "out", a="new")
    assert contents(tmp_path) == {"backup": "old", "out/a": "new"}


@pytest.mark.parametrize(
    "file, kind, other", [("config.cfg", "pipeline", "splits"), ("dev.jsonl", "splits", "pipeline")]
)
def test_the_kind_of_a_folder_from_the_first_release_is_known(tmp_path, save, file, kind, other):
    save(f"out/{file}", "old")
    save(f"out/{MANIFEST}", f'["{file}"]')
    with pytest.raises(TempbootError, match=f"holds the {kind}"), atomic_folder(tmp_path / "out", other):
        pass
    with atomic_folder(tmp_path / "out", kind):
        pass
    assert contents(tmp_path) == {}
