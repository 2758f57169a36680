import os
import sys
from types import SimpleNamespace

import pytest

from dy73.local.files import (
    UnreadableFile,
    make_private_folder,
    read_document,
    write_atomically,
    write_document,
)


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    path = tmp_path / "file"
    write_atomically(str(path), b"old")

    def full(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(str(path), b"new")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (b"old", [path])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_document_is_read_however_an_editor_saved_it(tmp_path, encoding):
    path = tmp_path / "file"
    write_document(str(path), 1, {"name": "李雷"})
    path.write_text(path.read_text(), encoding=encoding, newline="\r\n")
    assert read_document(str(path), 1) == {"version": 1, "name": "李雷"}


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"{\n]", "line 2"),
        (b"\xff\xff\xff", "not valid JSON"),
        (b"[" * 50_000, "not valid JSON"),
        (b"[]", "no version"),
        (b'{"version": 2}', "newer version"),
        (b" " * 70_000, "larger than 64 kB"),
    ],
    ids=range(6),
)
def test_a_bad_document_is_refused_with_the_reason(tmp_path, data, words):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(UnreadableFile, match=words):
        read_document(str(tmp_path / "file"), 1)


def test_a_file_whose_parts_stop_coming_leaves_no_draft(tmp_path):
    with pytest.raises(ZeroDivisionError):
        write_atomically(str(tmp_path / "file"), (b"%d" % (1 // n) for n in (1, 0)))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot flush a folder")
def test_a_file_and_every_new_folder_on_the_way_to_it_are_flushed(tmp_path, monkeypatch):
    flushed, fsync = [], os.fsync
    path = tmp_path / "home" / "players" / "token"

    def note(handle):
        fsync(handle)
        flushed.append((os.fstat(handle).st_ino, path.exists()))

    monkeypatch.setattr(os, "fsync", note)
    make_private_folder(str(path.parent))
    make_private_folder(str(path.parent))  # it is there, so nothing is flushed
    write_atomically(str(path), b"secret")
    before_it_has_its_name = [tmp_path / "home", tmp_path, path]
    assert flushed == [
        *((each.stat().st_ino, False) for each in before_it_has_its_name),
        (path.parent.stat().st_ino, True),
    ]


def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch):
    asked = []
    system = SimpleNamespace(fcntl=lambda _, request: asked.append(request), F_FULLFSYNC=51)
    monkeypatch.setitem(sys.modules, "fcntl", system)
    monkeypatch.setattr("dy73.local.files.sys", SimpleNamespace(platform="darwin"))
    write_atomically(str(tmp_path / "key"), b"secret")
    assert set(asked) == {system.F_FULLFSYNC}
